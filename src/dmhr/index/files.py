"""The files of `layout.py` while they are written. The arrays start empty and grow."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.feather as feather
from numpy.typing import ArrayLike

from dmhr.index.layout import ARRAYS, CODED, read_array

_ONE_CHUNK = 2**31 - 1


class IndexFiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        for name in (*ARRAYS, *CODED, "relation", "arc_shape"):
            self.path(name).touch()

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.bin"

    def append(self, **arrays: ArrayLike) -> None:
        for name, values in arrays.items():
            self.append_codes(name, np.asarray(values, ARRAYS[name]))

    def append_codes(self, name: str, codes: np.ndarray) -> None:
        """In the array's own type."""
        with self.path(name).open("ab") as file:
            file.write(codes.ravel().data)

    def read(self, name: str) -> np.ndarray:
        return read_array(self.folder, name)

    def write_strings(self, name: str, texts: pa.Array) -> None:
        file = self.folder / f"{name}.arrow"
        feather.write_feather(pa.table({"text": texts}), file, "uncompressed", chunksize=_ONE_CHUNK)
