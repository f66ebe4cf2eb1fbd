"""Random Indexing: a word is the weighted sum of its contexts' sparse random vectors."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from dmhr.config.models import CountsDefinition
from dmhr.core.hashing import mix
from dmhr.errors import Unavailable
from dmhr.kernels.random_indexing import add_contexts, group_by_dimension
from dmhr.models.contexts.counts import CountBatch
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model

_HALF_BITS = np.uint64(32)
_SHARES_PER_THREAD = 4


def build(definition: CountsDefinition, inputs: ModelInputs) -> Model:
    weighted = inputs.weighted(definition)
    dimensions = definition.dimensions
    if weighted.contexts < dimensions:
        raise Unavailable(f"{dimensions} dimensions asked of {weighted.contexts} contexts")
    shape = weighted.words, dimensions
    vectors = project(weighted.batches(), shape, definition.nonzeros, inputs.seed, inputs.threads)
    return Model.of(inputs.vocabulary.words, vectors)


def index_positions(ids: np.ndarray, dimensions: int, nonzeros: int, seed: int) -> np.ndarray:
    """Each context's distinct positions, from its id alone: even columns are +1, odd ones -1."""
    positions = np.empty((len(ids), nonzeros), np.int32)
    state = mix(ids, seed)
    for column in range(nonzeros):
        pending = np.arange(len(ids))
        while len(pending):
            state[pending] = mix(state[pending])
            # The state's upper half, read as a fraction, picks one of the dimensions.
            drawn = ((state[pending] >> _HALF_BITS) * np.uint64(dimensions)) >> _HALF_BITS
            positions[pending, column] = drawn
            is_taken = np.zeros(len(pending), bool)
            for earlier in range(column):
                is_taken |= positions[pending, earlier] == drawn
            pending = pending[is_taken]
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
    shares = np.array_split(np.arange(dimensions), _SHARES_PER_THREAD * threads)
    with ThreadPoolExecutor(threads) as pool:
        for batch in batches:
            positions = index_positions(batch.ids, dimensions, nonzeros, seed)
            grouped = group_by_dimension(positions, batch.indptr, dimensions)
            entry_words = batch.words.astype(np.int32, copy=False).view(np.uint32)
            tasks = [
                pool.submit(add_contexts, sums, share, grouped, entry_words, batch.values)
                for share in shares
            ]
            for task in tasks:
                task.result()
    return sums.astype(np.float32).T
