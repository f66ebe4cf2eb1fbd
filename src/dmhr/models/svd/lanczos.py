"""Block Lanczos on A·Aᵀ, with full reorthogonalisation, stopped by the measured residual."""

import math
from concurrent.futures import Executor
from itertools import pairwise

import numpy as np
import scipy.linalg

from dmhr.core.progress import Progress, log
from dmhr.kernels.gram import WIDTH
from dmhr.models.svd.gram import Gram

# What single precision can resolve, relative to the largest eigenvalue.
NOISE = 2e-6
TINY = 1e-30  # stands in for zero, where that would be divided by
# A block's direction has run out below this share of the largest squared length.
_EXHAUSTED = 1e-12
_WORDS_PER_TWO_SLABS = 16_384
# The size of the basis, in multiples of the rank: at the first check, as expected, and at most.
_FIRST_CHECK, _EXPECTED_SIZE, _LARGEST_SIZE = 2.4, 3, 12
_SPARE_VECTORS = 2048  # beyond the largest size, for small ranks
_MOST_PASSES = 4
# One pass of orthogonalisation is enough, unless it left less than this of some direction.
_ENOUGH_LEFT = 0.7


class _Basis:
    """Orthonormal columns, kept in fixed slabs of words that threads share out."""

    def __init__(self, words: int, capacity: int, pool: Executor) -> None:
        slab_count = 2 * math.ceil(words / _WORDS_PER_TWO_SLABS)
        bounds = np.linspace(0, words, slab_count + 1).astype(int)
        self.slabs = [slice(start, end) for start, end in pairwise(bounds)]
        # Untouched pages cost nothing, so only the part in use takes memory.
        self.parts = [
            np.empty((capacity, slab.stop - slab.start), np.float32) for slab in self.slabs
        ]
        self.words, self.pool = words, pool
        self.size = 0  # the number of columns so far

    def append(self, block: np.ndarray) -> None:
        def copy(part: np.ndarray, slab: slice) -> None:
            part[self.size : self.size + WIDTH] = block[slab].T

        list(self.pool.map(copy, self.parts, self.slabs))
        self.size += WIDTH

    def project_out(self, block: np.ndarray, start: int) -> np.ndarray:
        """Remove the columns from `start` on from the block, and return their coefficients."""
        parts = [part[start : self.size] for part in self.parts]
        overlap = sum(self.pool.map(lambda part, slab: part @ block[slab], parts, self.slabs))

        def subtract(part: np.ndarray, slab: slice) -> None:
            block[slab] -= part.T @ overlap

        list(self.pool.map(subtract, parts, self.slabs))
        return np.asarray(overlap)

    def normalise(
        self, block: np.ndarray, random: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """Q and B with block = Q·B. A direction that has run out is replaced by a random one."""

        def gram(slab: slice) -> np.ndarray:
            precise = block[slab].astype(np.float64)
            return precise.T @ precise

        squares, directions = np.linalg.eigh(sum(self.pool.map(gram, self.slabs)))
        alive = squares > _EXHAUSTED * max(squares[-1], TINY)
        lengths = np.sqrt(np.where(alive, squares, 1))
        turn = (directions / lengths).astype(np.float32)
        unit = np.empty_like(block)
        list(self.pool.map(lambda slab: np.matmul(block[slab], turn, out=unit[slab]), self.slabs))
        if not alive.all():
            fresh = random.standard_normal((self.words, np.count_nonzero(~alive)))
            unit[:, ~alive] = fresh / np.sqrt(self.words)
        return unit, (directions * np.where(alive, lengths, 0)).T

    def combine(self, coefficients: np.ndarray) -> np.ndarray:
        """The basis times a matrix with a row for each of its columns."""
        out = np.empty((self.words, coefficients.shape[1]), np.float32)

        def multiply(part: np.ndarray, slab: slice) -> None:
            np.matmul(part[: self.size].T, coefficients, out=out[slab])

        list(self.pool.map(multiply, self.parts, self.slabs))
        return out


def top_eigenpairs(
    gram: Gram, rank: int, tolerance: float, random: np.random.Generator, pool: Executor
) -> tuple[np.ndarray, np.ndarray]:
    """Eigenvalues, largest first, and vectors, each with ‖A·Aᵀ·u − λ·u‖ ≤ tolerance · λ."""
    capacity = min(gram.words - WIDTH, _LARGEST_SIZE * rank + _SPARE_VECTORS)
    capacity -= capacity % WIDTH
    basis = _Basis(gram.words, capacity, pool)
    # A·Aᵀ in terms of the basis. It is block tridiagonal, and only its lower half is filled.
    projected = np.zeros((capacity + WIDTH, capacity + WIDTH), np.float32)
    start = random.standard_normal((gram.words, WIDTH), np.float32)
    start[~gram.used] = 0
    block, _ = basis.normalise(start, random)
    progress = Progress("Lanczos", "basis vectors", _EXPECTED_SIZE * rank)
    next_check = _FIRST_CHECK * rank + 2 * WIDTH
    while basis.size < capacity:
        basis.append(block)
        size = basis.size
        block = gram.multiply(block, pool)
        # In exact arithmetic, the product overlaps only the last two blocks of the basis.
        diagonal = basis.project_out(block, max(size - 2 * WIDTH, 0))[-WIDTH:]
        block, coupling = _orthonormalise(block, basis, random)
        newest = slice(size - WIDTH, size)
        projected[newest, newest] = diagonal
        projected[size : size + WIDTH, newest] = coupling
        progress.advance(WIDTH)
        if size < min(next_check, capacity):
            continue

        values, vectors = _ritz_pairs(projected[:size, :size], rank)
        residuals = np.linalg.norm(coupling @ vectors[-WIDTH:], axis=0)
        excess = (residuals / (tolerance * np.abs(values) + NOISE * values[0])).max()
        log.info("Lanczos: %d basis vectors, residual %.2g times the tolerance", size, excess)
        if excess <= 1:
            return values.astype(np.float64), basis.combine(vectors)
        next_check = progress.total = size + _vectors_still_needed(rank, excess)
    raise ArithmeticError(f"the SVD did not converge in {capacity} vectors: raise `svd.tolerance`")


def largest_pairs(
    values: np.ndarray, vectors: np.ndarray, rank: int
) -> tuple[np.ndarray, np.ndarray]:
    """From eigenpairs in ascending order, the `rank` largest, in descending order."""
    return values[::-1][:rank], vectors[:, ::-1][:, :rank]


def _ritz_pairs(projected: np.ndarray, rank: int) -> tuple[np.ndarray, np.ndarray]:
    """The best eigenpairs that the basis holds, with the vectors in terms of the basis."""
    values, vectors = scipy.linalg.eigh(projected, driver="evd", check_finite=False)
    values, vectors = largest_pairs(values, vectors, rank)
    return values, np.ascontiguousarray(vectors)


def _vectors_still_needed(rank: int, excess: float) -> float:
    """An estimate, of at most `rank`: the residual falls about exponentially as the basis grows."""
    return rank * min(0.1 + 0.4 * np.log(excess), 1)


def _orthonormalise(
    block: np.ndarray, basis: _Basis, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The block's new directions, orthonormal to the basis, and the block in terms of them."""
    block, coupling = basis.normalise(block, random)
    for _ in range(_MOST_PASSES):
        basis.project_out(block, 0)
        block, correction = basis.normalise(block, random)
        coupling = correction @ coupling
        if np.linalg.norm(correction, axis=1).min() > _ENOUGH_LEFT:
            break
    return block, coupling
