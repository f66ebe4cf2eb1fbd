"""Count the tuples of one shard."""

from dmhr.runner.job import start
from dmhr.tensor.links.count import count_tuples

start(snakemake)
count_tuples(snakemake.input[0], snakemake.output.word, snakemake.output.headword)
