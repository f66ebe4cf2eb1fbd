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
from dmhr.models.svd.lanczos import NOISE, top_eigenpairs
from dmhr.models.svd.stored import Decomposition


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
        if min(int(gram.used.sum()), gram.contexts) <= max(4 * rank, 1000):
            values, vectors = _exact_eigenpairs(gram, rank)
            real = values > 1e-12 * values[0]
        else:
            values, vectors = top_eigenpairs(gram, rank, tolerance, generator(seed, "svd"), pool)
            real = values > NOISE * values[0]
    vectors = vectors[:, : real.sum()]
    vectors[~gram.used] = 0
    return Decomposition(
        vectors.astype(np.float32, copy=False), np.sqrt(values[real]), gram.contexts
    )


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
    values, small = np.linalg.eigh(square)
    values, small = values[::-1][:rank], small[:, ::-1][:, :rank]
    vectors = np.zeros((gram.words, len(values)))
    vectors[used] = small if by_word else matrix.T @ small / np.sqrt(np.maximum(values, 1e-30))
    return values, vectors


def _matrices(gram: Gram, used: np.ndarray) -> Iterator[sp.csr_array]:
    for indptr, words, values in gram.pieces():
        span = slice(indptr[0], indptr[-1])
        parts = values[span].astype(np.float64), words[span], indptr - indptr[0]
        yield sp.csr_array(parts, (len(indptr) - 1, gram.words))[:, used]
