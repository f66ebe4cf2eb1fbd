"""List the corpus's documents, and find the copies among them."""

from dmhr.corpus.catalogue import write_catalogue
from dmhr.runner.job import start

parts = start(snakemake)
write_catalogue(snakemake.input, parts, snakemake.output.table, snakemake.output.copies)
