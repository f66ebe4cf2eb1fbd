"""The inner loops of Random Indexing, which add contexts to one dimension at a time."""

from typing import NamedTuple

import numpy as np

from dmhr.kernels.compiling import compiled

_SIGNS = 2  # plus, then minus


class SpansByDimension(NamedTuple):
    """The contexts that touch each dimension, in a group for each sign."""

    starts: np.ndarray  # where each group begins in `spans`
    spans: np.ndarray  # a row for each context: where its entries start and end


@compiled()
def group_by_dimension(
    positions: np.ndarray, indptr: np.ndarray, dimensions: int
) -> SpansByDimension:
    """`positions` has a row for each context. Its even columns are +1, and its odd ones -1."""
    sizes = np.zeros(_SIGNS * dimensions + 1, np.int64)
    for context in range(len(positions)):
        for column in range(positions.shape[1]):
            group = _SIGNS * positions[context, column] + column % _SIGNS
            sizes[group + 1] += 1
    starts = np.cumsum(sizes)
    spans = np.empty((positions.size, 2), np.uint32)
    next_free = starts.copy()
    for context in range(len(positions)):
        for column in range(positions.shape[1]):
            group = _SIGNS * positions[context, column] + column % _SIGNS
            spans[next_free[group], 0] = indptr[context]
            spans[next_free[group], 1] = indptr[context + 1]
            next_free[group] += 1
    return SpansByDimension(starts, spans)


@compiled()
def add_contexts(
    sums: np.ndarray,
    dimensions: np.ndarray,
    grouped: SpansByDimension,
    words: np.ndarray,
    values: np.ndarray,
) -> None:
    """Add the entries to these rows of `sums`, which has a column for each word."""
    starts, spans = grouped
    for dimension in dimensions:
        row = sums[dimension]
        for side in range(_SIGNS):
            sign = 1.0 if side == 0 else -1.0
            group = _SIGNS * dimension + side
            for span in range(starts[group], starts[group + 1]):
                for entry in range(spans[span, 0], spans[span, 1]):
                    # Unsigned, to spare the check for a negative index.
                    row[words[np.uint64(entry)]] += sign * values[np.uint64(entry)]
