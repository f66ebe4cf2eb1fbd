"""The leading left singular vectors and values. One decomposition serves every smaller rank."""

import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import scipy.sparse as sp
from threadpoolctl import threadpool_limits

from dmhr.core.hashing import generator
from dmhr.models.contexts.counts import CountBatch
from dmhr.models.svd.gram import Gram
from dmhr.models.svd.lanczos import NOISE, TINY, largest_pairs, top_eigenpairs
from dmhr.models.svd.stored import Decomposition

# A matrix is decomposed exactly if one side is within this size, or this many times the rank.
_SMALL_SIDE, _SMALL_MULTIPLE = 1000, 4
# What double precision can resolve, relative to the largest eigenvalue.
_EXACT_NOISE = 1e-12


def decompose(
    batches: Iterable[CountBatch],
    words: int,
    rank: int,
    *,
    tolerance: float,
    seed: int,
    scratch: Path,
    threads: int = 1,
) -> Decomposition:
    """At most `rank` pairs: fewer if the matrix has no more."""
    scratch.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(prefix=".spill", dir=scratch) as spill,
        ThreadPoolExecutor(threads) as pool,
        # BLAS's own threads would round differently with each number of cores.
        threadpool_limits(1),
    ):
        gram = Gram(batches, words, Path(spill))
        if not gram.entries:
            return Decomposition(np.zeros((words, 0), np.float32), np.zeros(0), 0)
        shorter_side = min(int(np.count_nonzero(gram.used)), gram.contexts)
        if shorter_side <= max(_SMALL_MULTIPLE * rank, _SMALL_SIDE):
            values, vectors = _exact_eigenpairs(gram, rank)
            noise = _EXACT_NOISE
        else:
            values, vectors = top_eigenpairs(gram, rank, tolerance, generator(seed, "svd"), pool)
            noise = NOISE
    values = values[values > noise * values[0]]
    vectors = vectors[:, : len(values)]
    vectors[~gram.used] = 0
    return Decomposition(vectors.astype(np.float32, copy=False), np.sqrt(values), gram.contexts)


def _exact_eigenpairs(gram: Gram, rank: int) -> tuple[np.ndarray, np.ndarray]:
    """When one side is small, its whole Gram matrix is cheaper than iterating."""
    used = np.flatnonzero(gram.used)
    by_word = len(used) <= gram.contexts
    if by_word:
        square = np.zeros((len(used), len(used)))
        for piece in _matrices(gram, used):
            square += (piece.T @ piece).toarray()
    else:
        matrix = sp.vstack(list(_matrices(gram, used)))
        square = (matrix @ matrix.T).toarray()
    values, directions = np.linalg.eigh(square)
    values, directions = largest_pairs(values, directions, rank)
    vectors = np.zeros((gram.words, len(values)))
    if by_word:
        vectors[used] = directions
    else:  # they are the right singular vectors V, and U = A·V / Σ
        vectors[used] = matrix.T @ directions / np.sqrt(np.maximum(values, TINY))
    return values, vectors


def _matrices(gram: Gram, used: np.ndarray) -> Iterator[sp.csr_array]:
    """The pieces as matrices of contexts × used words, in double precision."""
    for indptr, words, values in gram.pieces():
        span = slice(indptr[0], indptr[-1])
        shape = (len(indptr) - 1, gram.words)
        precise = values[span].astype(np.float64)
        yield sp.csr_array((precise, words[span], indptr - indptr[0]), shape)[:, used]
