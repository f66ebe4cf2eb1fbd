"""A·Aᵀ as an operator, over a words × contexts matrix held in memory or spilled to disk."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from pathlib import Path

import numpy as np

from dmhr.core.arrays import row_ranges
from dmhr.kernels.gram import WIDTH, add_gram_product
from dmhr.kernels.rows import aligned
from dmhr.models.contexts.counts import CountBatch

IN_MEMORY_ENTRIES = 128_000_000


class Gram:
    def __init__(self, batches: Iterable[CountBatch], words: int, spill: Path) -> None:
        self.words, self.contexts, self.entries = words, 0, 0
        self.used = np.zeros(words, bool)
        self._pieces: list[tuple[np.ndarray, ...] | Path] = []
        for batch in batches:
            self._keep(batch, spill)
        # The data decides how the sums are split, so any number of threads gives the same bits.
        lanes = 2 ** int(np.clip(np.log2(max(self.entries / (100 * words), 1)), 1, 4))
        self._sums = [aligned(words, WIDTH) for _ in range(lanes)]
        self._x = aligned(words, WIDTH)

    def _keep(self, batch: CountBatch, spill: Path) -> None:
        indptr = np.unique(batch.indptr).astype(np.int64)
        words = np.ascontiguousarray(batch.words, np.int32)
        piece: tuple[np.ndarray, ...] = (
            indptr,
            words,
            np.ascontiguousarray(batch.values, np.float32),
        )
        self.used[words] = True
        self.contexts += len(indptr) - 1
        self.entries += len(words)
        if self.entries <= IN_MEMORY_ENTRIES:
            for first, last in row_ranges(indptr, 250_000):
                self._pieces.append((indptr[first : last + 1], *piece[1:]))
            return
        folder = spill / str(len(self._pieces))
        folder.mkdir()
        for number, array in enumerate(piece):
            np.save(folder / f"{number}.npy", array)
        self._pieces.append(folder)

    def pieces(self, lane: int = 0, lanes: int = 1) -> Iterator[tuple[np.ndarray, ...]]:
        """Groups of contexts as (indptr, words, values); indptr need not start at 0."""
        for piece in self._pieces[lane::lanes]:
            if isinstance(piece, Path):
                yield tuple(np.asarray(np.load(piece / f"{n}.npy", "r")) for n in range(3))
            else:
                yield piece

    def multiply(self, x: np.ndarray, pool: Executor) -> np.ndarray:
        def work(lane: int) -> None:
            self._sums[lane].fill(0)
            for indptr, words, values in self.pieces(lane, len(self._sums)):
                add_gram_product(indptr, words, values, self._x, self._sums[lane])

        self._x[:] = x
        list(pool.map(work, range(len(self._sums))))
        total = self._sums[0] + self._sums[1]
        for part in self._sums[2:]:
            total += part
        return total
