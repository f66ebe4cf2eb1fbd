"""Divide one file's paragraphs into buckets by URL."""

from dmhr.corpus.drops import Drops
from dmhr.corpus.filter_files import read_files
from dmhr.corpus.regroup import scatter
from dmhr.runner.job import start

settings = start(snakemake)
drops = Drops()
passages = read_files(
    snakemake.input, settings["labels"], settings["source"], settings["reading"], drops
)
scatter(passages, settings["buckets"], snakemake.output.data, snakemake.output.frames)
drops.save(snakemake.output.drops)
