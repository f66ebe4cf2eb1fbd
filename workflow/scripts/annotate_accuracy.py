"""Score the annotated test sets."""

from pathlib import Path

from dmhr.annotate.accuracy import Annotations, annotation_table
from dmhr.annotate.conllu import parse_sentences
from dmhr.core.tables import write_table
from dmhr.runner.job import start


def sentences_in(path):
    return parse_sentences(Path(path).read_text("utf-8"))


settings = start(snakemake)
test_sets = {
    name: Annotations(
        gold=sentences_in(snakemake.input.gold[number]),
        predicted=sentences_in(snakemake.input.predicted[number]),
        gold_tags=sentences_in(snakemake.input.gold_tags[number]),
    )
    for number, name in enumerate(settings.pop("test_sets"))
}
write_table(annotation_table(test_sets=test_sets, **settings), snakemake.output[0])
