"""Count the tuples of one shard."""

from dmhr.runner.job import start
from dmhr.tensor.links.count import count_tuples

start(snakemake)
paths = dict(snakemake.output.items())
if "either" in paths:
    paths = {"headword" if snakemake.wildcards.column else "word": paths["either"]}
count_tuples(snakemake.input[0], paths)
