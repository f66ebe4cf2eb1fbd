"""A·Aᵀ as an operator, over a words × contexts matrix held in memory or spilled to disk."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dmhr.core.arrays import row_ranges
from dmhr.kernels.gram import WIDTH, add_gram_product
from dmhr.kernels.rows import aligned
from dmhr.models.contexts.counts import CountBatch

IN_MEMORY_ENTRIES = 128_000_000
_PIECE_ENTRIES = 250_000
# A lane is a share of the pieces with a sum of its own. It pays only with many entries per word.
_ENTRIES_PER_WORD_AND_LANE = 100
_FEWEST_LANES, _MOST_LANES = 2, 16


class ContextGroup(NamedTuple):
    """Some contexts as compressed sparse rows. `indptr` need not start at 0."""

    indptr: np.ndarray
    words: np.ndarray
    values: np.ndarray

    def save(self, folder: Path) -> None:
        folder.mkdir()
        for name, array in self._asdict().items():
            np.save(folder / f"{name}.npy", array)

    @classmethod
    def mapped(cls, folder: Path) -> "ContextGroup":
        arrays = {name: np.asarray(np.load(folder / f"{name}.npy", "r")) for name in cls._fields}
        return cls(**arrays)


class Gram:
    def __init__(self, batches: Iterable[CountBatch], words: int, spill: Path) -> None:
        self.words = words
        self.contexts = self.entries = 0
        self.used = np.zeros(words, bool)  # whether each word has any entry
        self._pieces: list[ContextGroup | Path] = []
        for batch in batches:
            self._keep(batch, spill)
        # The data decides how the sums are split, so any number of threads gives the same bits.
        wanted_lanes = self.entries / (_ENTRIES_PER_WORD_AND_LANE * words)
        lanes = 2 ** int(np.log2(np.clip(wanted_lanes, _FEWEST_LANES, _MOST_LANES)))
        self._sums = [aligned(words, WIDTH) for _ in range(lanes)]
        self._block = aligned(words, WIDTH)

    def _keep(self, batch: CountBatch, spill: Path) -> None:
        group = ContextGroup(
            indptr=np.unique(batch.indptr).astype(np.int64),  # without the empty contexts
            words=np.ascontiguousarray(batch.words, np.int32),
            values=np.ascontiguousarray(batch.values, np.float32),
        )
        self.used[group.words] = True
        self.contexts += len(group.indptr) - 1
        self.entries += len(group.words)
        if self.entries <= IN_MEMORY_ENTRIES:
            for first, last in row_ranges(group.indptr, _PIECE_ENTRIES):
                self._pieces.append(group._replace(indptr=group.indptr[first : last + 1]))
        else:
            folder = spill / str(len(self._pieces))
            group.save(folder)
            self._pieces.append(folder)

    def pieces(self, lane: int = 0, lanes: int = 1) -> Iterator[ContextGroup]:
        for piece in self._pieces[lane::lanes]:
            yield ContextGroup.mapped(piece) if isinstance(piece, Path) else piece

    def multiply(self, block: np.ndarray, pool: Executor) -> np.ndarray:
        """A·Aᵀ times a block of `WIDTH` columns."""

        def sum_lane(lane: int) -> None:
            self._sums[lane].fill(0)
            for indptr, words, values in self.pieces(lane, len(self._sums)):
                add_gram_product(indptr, words, values, self._block, self._sums[lane])

        self._block[:] = block
        list(pool.map(sum_lane, range(len(self._sums))))
        total = self._sums[0] + self._sums[1]
        for lane_sum in self._sums[2:]:
            total += lane_sum
        return total
