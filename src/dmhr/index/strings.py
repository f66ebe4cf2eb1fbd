"""A long list of strings on disk, read and searched without loading it."""

from bisect import bisect_left

import numpy as np
import pyarrow as pa

_LAST_CHARACTER = chr(0x10FFFF)


def lowered(text: str) -> str:
    """As Arrow lowers text, which differs from Python in two letters."""
    return text.replace("İ", "i").replace("Σ", "σ").lower()


class Strings:
    """`order` has the rows in the order of their lower-cased strings."""

    def __init__(self, array: pa.LargeStringArray, order: np.ndarray) -> None:
        self.array, self._order = array, order
        # Arrow takes microseconds to hand out one string, and a memory view a tenth of that.
        _, offsets, letters = array.buffers()
        self._offsets = memoryview(offsets).cast("q")
        self._letters = memoryview(letters or b"")

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, row: int) -> str:
        return str(self._letters[self._offsets[row] : self._offsets[row + 1]], "utf-8")

    def spelled(self, text: str) -> np.ndarray:
        """The rows that are this text in any capitals."""
        return self._between(lowered(text), lowered(text) + "\0")

    def starting(self, prefix: str) -> np.ndarray:
        """The rows that begin so in any capitals."""
        return self._between(lowered(prefix), lowered(prefix) + _LAST_CHARACTER)

    def _between(self, first: str, after_last: str) -> np.ndarray:
        def key(row: int) -> str:
            return lowered(self[row])

        order = self._order.data
        start = bisect_left(order, first, key=key)
        return self._order[start : bisect_left(order, after_last, start, key=key)]
