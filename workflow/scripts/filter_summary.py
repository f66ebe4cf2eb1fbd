"""Add up the drop counts of all parts."""

from dmhr.core.tables import write_table
from dmhr.corpus.drops import Drops
from dmhr.corpus.summary import summarise
from dmhr.runner.job import start

settings = start(snakemake)
parts = zip(settings["sources"], map(Drops.load, snakemake.input), strict=True)
counts, examples = summarise(parts, settings["has_parsed_text"])
write_table(counts, snakemake.output.counts)
write_table(examples, snakemake.output.examples)
