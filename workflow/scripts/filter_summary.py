"""Add up the drop counts of all parts."""

from dmhr.corpus.drops import Drops
from dmhr.corpus.summary import summarise
from dmhr.job import start
from dmhr.tables import write_table

settings = start(snakemake)
parts = zip(settings["sources"], map(Drops.load, snakemake.input), strict=True)
counts, examples = summarise(parts, settings["has_parsed_text"])
write_table(counts, snakemake.output.counts)
write_table(examples, snakemake.output.examples)
