"""Link-word pairs as contexts, with raw counts, for weightings other than the tensor's."""

from collections.abc import Iterator

import numpy as np

from dmhr.models.contexts.counts import CountBatch
from dmhr.models.contexts.inputs import ContextInputs
from dmhr.models.contexts.tensor import matricise
from dmhr.tensor.counts import TupleCounts
from dmhr.tensor.tensor import Tensor


def count(inputs: ContextInputs, min_count: int = 1) -> Iterator[CountBatch]:
    """Contexts that occur fewer than `min_count` times are left out."""
    tensor = Tensor.with_inverses(TupleCounts.load(inputs.tuples), inputs.scratch)
    for batch in matricise(tensor, inputs.vocabulary.rows(tensor.words)):
        running = np.concatenate([[0], np.cumsum(batch.values)])
        context_totals = np.diff(running[batch.indptr])
        yield batch.select(batch.spread(context_totals >= min_count))
