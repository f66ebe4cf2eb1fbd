"""Score the counted tuples and add their inverses."""

from pathlib import Path

from dmhr.core.storage import skippable
from dmhr.runner.job import start
from dmhr.tensor.counts import TupleCounts
from dmhr.tensor.tensor import Tensor

start(snakemake)
output = Path(snakemake.output[0])
with skippable(output):
    Tensor.from_counts(TupleCounts.load(snakemake.input[0]), output.parent).save(output)
