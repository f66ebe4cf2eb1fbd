"""Count the tuples of one shard."""

from dmhr.job import start
from dmhr.links.count import count_tuples

start(snakemake)
count_tuples(snakemake.input[0], snakemake.output[0])
