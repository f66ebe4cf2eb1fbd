"""Numbers for strings that arrive in batches."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


class Numbering(dict[str, int]):
    """In the order of arrival."""

    def __missing__(self, text: str) -> int:
        self[text] = number = len(self)
        return number

    def of(self, texts: pa.Array) -> np.ndarray:
        return np.fromiter(map(self.__getitem__, texts.to_pylist()), np.int32, len(texts))

    def finished(self) -> tuple[pa.Array, np.ndarray]:
        """The strings in sorted order, and the place there of each number. Empties this."""
        texts = pa.array(list(self), pa.large_string())
        self.clear()
        order = pc.sort_indices(texts).to_numpy()
        places = np.empty(len(order), np.int32)
        places[order] = np.arange(len(order))
        return texts.take(order), places
