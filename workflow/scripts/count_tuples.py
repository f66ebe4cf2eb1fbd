"""Count the tuples of one shard."""

from dmhr.runner.job import start
from dmhr.tensor.links.count import count_tuples

start(snakemake)
column = "headword" if snakemake.wildcards.column else "word"
count_tuples(snakemake.input[0], snakemake.output[0], column)
