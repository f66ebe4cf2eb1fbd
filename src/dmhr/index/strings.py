"""A long list of strings on disk, read and searched without loading it."""

from bisect import bisect_left
from collections.abc import Collection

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
        self._prepared: dict[str, slice] = {}  # for a lower-cased text, its stretch of `order`

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, row: int) -> str:
        return str(self._letters[self._offsets[row] : self._offsets[row + 1]], "utf-8")

    def spelled(self, text: str) -> np.ndarray:
        """The rows that are this text in any capitals."""
        text = lowered(text)
        if text in self._prepared:
            return self._order[self._prepared[text]]
        return self._between(text, text + "\0")

    def prepare(self, texts: Collection[str]) -> None:
        """Find many lower-cased texts in one pass, so that `spelled` need not search for them."""
        import pyarrow.compute as pc  # a single look-up starts sooner without it

        in_order = pc.utf8_lower(self.array).take(self._order)
        is_wanted = pc.is_in(in_order, pa.array(list(texts), in_order.type))
        places = np.flatnonzero(is_wanted.to_numpy(zero_copy_only=False))
        found = dict.fromkeys(texts, slice(0, 0))
        for text, place in zip(in_order.take(places).to_pylist(), places.tolist(), strict=True):
            start = found[text].start if found[text].stop else place
            found[text] = slice(start, place + 1)
        self._prepared = found

    def starting(self, prefix: str) -> np.ndarray:
        """The rows that begin so in any capitals."""
        return self._between(lowered(prefix), lowered(prefix) + _LAST_CHARACTER)

    def _between(self, first: str, after_last: str) -> np.ndarray:
        def key(row: int) -> str:
            return lowered(self[row])

        order = self._order.data
        start = bisect_left(order, first, key=key)
        return self._order[start : bisect_left(order, after_last, start, key=key)]
