"""Parse one shard of CoNLL into columns of numbers."""

from dmhr.runner.job import start
from dmhr.runner.shard_job import shard_of
from dmhr.tokens.scanning import write_scan

settings = start(snakemake)
with shard_of(snakemake, settings) as shard:
    write_scan(shard, snakemake.output[0])
