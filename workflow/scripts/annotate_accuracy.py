"""Score the annotated test sets."""

from pathlib import Path

from dmhr.annotate.accuracy import Annotations, annotation_table
from dmhr.annotate.conllu import parse_sentences
from dmhr.core.tables import write_table
from dmhr.runner.job import start

settings = start(snakemake)
files = snakemake.input.gold, snakemake.input.predicted, snakemake.input.gold_tags
test_sets = {
    name: Annotations(*(parse_sentences(Path(path).read_text("utf-8")) for path in paths))
    for name, *paths in zip(settings.pop("test_sets"), *files, strict=True)
}
write_table(annotation_table(test_sets=test_sets, **settings), snakemake.output[0])
