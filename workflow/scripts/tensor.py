"""Score the counted tuples and add their inverses."""

from dmhr.core.storage import skippable
from dmhr.runner.job import start
from dmhr.tensor.counts import TupleCounts
from dmhr.tensor.tensor import Tensor

start(snakemake)
with skippable(snakemake.output[0]):
    Tensor.from_counts(TupleCounts.load(snakemake.input[0])).save(snakemake.output[0])
