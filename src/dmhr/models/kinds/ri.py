"""Random Indexing: a word is the weighted sum of its contexts' sparse random vectors."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numba import njit

from dmhr.core.hashing import mix
from dmhr.errors import Unavailable
from dmhr.models.contexts.counts import CountBatch
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model


def build(definition: dict[str, Any], given: ModelInputs) -> Model:
    weighted, dimensions = given.weighted(definition), definition["dimensions"]
    if weighted.contexts < dimensions:
        raise Unavailable(f"{dimensions} dimensions asked of {weighted.contexts} contexts")
    shape = weighted.words, dimensions
    vectors = project(weighted.batches(), shape, definition["nonzeros"], given.seed, given.threads)
    return Model.of(given.vocabulary.words, vectors)


def index_positions(ids: np.ndarray, dimensions: int, nonzeros: int, seed: int) -> np.ndarray:
    """Each context's distinct positions, from its id alone: even columns are +1, odd ones -1."""
    positions = np.empty((len(ids), nonzeros), np.int32)
    state = mix(ids, seed)
    for column in range(nonzeros):
        pending = np.arange(len(ids))
        while len(pending):
            state[pending] = drawn = mix(state[pending])
            drawn = ((drawn >> np.uint64(32)) * np.uint64(dimensions)) >> np.uint64(32)
            positions[pending, column] = drawn
            clash = np.zeros(len(pending), bool)
            for earlier in range(column):
                clash |= positions[pending, earlier] == drawn
            pending = pending[clash]
    return positions


def project(
    batches: Iterable[CountBatch],
    shape: tuple[int, int],
    nonzeros: int,
    seed: int,
    threads: int = 1,
) -> np.ndarray:
    words, dimensions = shape
    # One dimension at a time stays in cache, and threads never share one.
    sums = np.zeros((dimensions, words))
    shares = np.array_split(np.arange(dimensions), 4 * threads)
    with ThreadPoolExecutor(threads) as pool:
        for batch in batches:
            positions = index_positions(batch.ids, dimensions, nonzeros, seed)
            grouped = _by_dimension(positions, batch.indptr, dimensions)
            entries = batch.words.astype(np.int32, copy=False).view(np.uint32), batch.values
            for task in [pool.submit(_add, sums, share, *grouped, *entries) for share in shares]:
                task.result()
    return sums.astype(np.float32).T


@njit(cache=True, nogil=True)
def _by_dimension(
    positions: np.ndarray, indptr: np.ndarray, dimensions: int
) -> tuple[np.ndarray, np.ndarray]:
    """For each dimension and sign, the entry ranges of the contexts that touch it."""
    starts = np.zeros(2 * dimensions + 1, np.int64)
    for context in range(len(positions)):
        for column in range(positions.shape[1]):
            starts[2 * positions[context, column] + column % 2 + 1] += 1
    starts = np.cumsum(starts)
    spans, free = np.empty((positions.size, 2), np.uint32), starts.copy()
    for context in range(len(positions)):
        for column in range(positions.shape[1]):
            group = 2 * positions[context, column] + column % 2
            spans[free[group], 0], spans[free[group], 1] = indptr[context], indptr[context + 1]
            free[group] += 1
    return starts, spans


@njit(cache=True, nogil=True)
def _add(
    sums: np.ndarray,
    share: np.ndarray,
    starts: np.ndarray,
    spans: np.ndarray,
    words: np.ndarray,
    values: np.ndarray,
) -> None:
    for dimension in share:
        row = sums[dimension]
        for negative in range(2):
            sign, group = 1.0 - 2 * negative, 2 * dimension + negative
            for span in range(starts[group], starts[group + 1]):
                for entry in range(spans[span, 0], spans[span, 1]):
                    row[words[np.uint64(entry)]] += sign * values[np.uint64(entry)]
