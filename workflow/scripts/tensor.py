"""Score the counted tuples and add their inverses."""

from dmhr.job import start
from dmhr.storage import skippable
from dmhr.tensor.counts import TupleCounts
from dmhr.tensor.memory import Tensor

start(snakemake)
with skippable(snakemake.output[0]):
    Tensor.from_counts(TupleCounts.load(snakemake.input[0])).save(snakemake.output[0])
