"""Add up the drop counts of all parts."""

from dmhr.core.tables import write_table
from dmhr.corpus.catalogue import copies_in, count_copy
from dmhr.corpus.drops import Drops
from dmhr.corpus.summary import summarise
from dmhr.runner.job import start

settings = start(snakemake)
parts = list(zip(settings["sources"], map(Drops.load, snakemake.input.drops), strict=True))
of_source = dict(parts)  # any one part of a source can carry its copies
for copy in copies_in(snakemake.input.documents):
    count_copy(of_source[copy["source"]], copy)
for source, files in settings["skipped"].items():
    skipped = Drops()
    for file in files:
        skipped.skip_file(file)
    parts.append((source, skipped))
counts, examples = summarise(parts, settings["has_parsed_text"])
write_table(counts, snakemake.output.counts)
write_table(examples, snakemake.output.examples)
