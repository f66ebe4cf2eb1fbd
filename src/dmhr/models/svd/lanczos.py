"""CountBatch Lanczos on A·Aᵀ, with full reorthogonalisation, stopped by the measured residual."""

from concurrent.futures import Executor

import numpy as np
import scipy.linalg

from dmhr.core.progress import Progress, log
from dmhr.kernels.gram import WIDTH
from dmhr.models.svd.gram import Gram

# What single precision can resolve, relative to the largest eigenvalue.
NOISE = 2e-6


class _Basis:
    """Orthonormal columns, kept in fixed slabs of words that threads share out."""

    def __init__(self, words: int, capacity: int, pool: Executor) -> None:
        bounds = np.linspace(0, words, 2 * -(-words // 16_384) + 1).astype(int)
        self.slabs = [slice(a, b) for a, b in zip(bounds, bounds[1:], strict=False)]
        # Untouched pages cost nothing, so only the part in use takes memory.
        self.parts = [np.empty((capacity, s.stop - s.start), np.float32) for s in self.slabs]
        self.words, self.size, self.pool = words, 0, pool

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
        alive = squares > 1e-12 * max(squares[-1], 1e-30)
        lengths = np.sqrt(np.where(alive, squares, 1))
        turn, unit = (directions / lengths).astype(np.float32), np.empty_like(block)
        list(self.pool.map(lambda slab: np.matmul(block[slab], turn, out=unit[slab]), self.slabs))
        if not alive.all():
            fresh = random.standard_normal((self.words, int((~alive).sum())))
            unit[:, ~alive] = fresh / np.sqrt(self.words)
        return unit, (directions * lengths * alive).T

    def combine(self, coefficients: np.ndarray) -> np.ndarray:
        out = np.empty((self.words, coefficients.shape[1]), np.float32)

        def multiply(part: np.ndarray, slab: slice) -> None:
            np.matmul(part[: self.size].T, coefficients, out=out[slab])

        list(self.pool.map(multiply, self.parts, self.slabs))
        return out


def top_eigenpairs(
    gram: Gram, rank: int, tolerance: float, random: np.random.Generator, pool: Executor
) -> tuple[np.ndarray, np.ndarray]:
    """Eigenvalues, largest first, and vectors, each with ‖A·Aᵀ·u − λ·u‖ ≤ tolerance · λ."""
    capacity = min(gram.words - WIDTH, 12 * rank + 2048) // WIDTH * WIDTH
    basis = _Basis(gram.words, capacity, pool)
    projected = np.zeros((capacity + WIDTH, capacity + WIDTH), np.float32)
    start = random.standard_normal((gram.words, WIDTH), np.float32) * gram.used[:, None]
    block = basis.normalise(start, random)[0]
    progress = Progress("Lanczos", "basis vectors", 3 * rank)
    next_check = 2.4 * rank + 2 * WIDTH
    while basis.size < capacity:
        basis.append(block)
        size = basis.size
        block = gram.multiply(block, pool)
        diagonal = basis.project_out(block, max(size - 2 * WIDTH, 0))[-WIDTH:]
        block, coupling = _orthonormalise(block, basis, random)
        projected[size - WIDTH : size + WIDTH, size - WIDTH : size] = np.vstack(
            [diagonal, coupling]
        )
        progress.advance(WIDTH)
        if size < min(next_check, capacity):
            continue
        values, vectors = scipy.linalg.eigh(
            projected[:size, :size], driver="evd", check_finite=False
        )
        values, vectors = values[::-1][:rank], np.ascontiguousarray(vectors[:, ::-1][:, :rank])
        residuals = np.linalg.norm(coupling @ vectors[-WIDTH:], axis=0)
        excess = (residuals / (tolerance * np.abs(values) + NOISE * values[0])).max()
        log.info("Lanczos: %d basis vectors, residual %.2g times the tolerance", size, excess)
        if excess <= 1:
            return values.astype(np.float64), basis.combine(vectors)
        # The residual falls about exponentially, so the next check goes where it should pass.
        next_check = progress.total = size + rank * min(0.1 + 0.4 * np.log(excess), 1)
    raise ArithmeticError(f"the SVD did not converge in {capacity} vectors: raise `svd.tolerance`")


def _orthonormalise(
    block: np.ndarray, basis: _Basis, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    block, coupling = basis.normalise(block, random)
    for _ in range(4):
        basis.project_out(block, 0)
        block, correction = basis.normalise(block, random)
        coupling = correction @ coupling
        # One pass is enough unless it removed most of some direction.
        if np.linalg.norm(correction, axis=1).min() > 0.7:
            break
    return block, coupling
