"""Arrays that may outgrow memory: written in pieces, sorted through files, and read mapped."""

import mmap
import os
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import IO, Any

import numpy as np

from dmhr.core.arrays import offsets, stable_order
from dmhr.core.files import StrPath
from dmhr.core.machine import allow_open_files

# Rows that are worked on at once.
STEP = 4_000_000
# Every system lets a process open this many files, and two sets of buckets must fit.
_OPEN_FILES = 1024
_MOST_BUCKETS = 400
_mappings: "weakref.WeakSet[mmap.mmap]" = weakref.WeakSet()


def watched(array: np.memmap) -> np.ndarray:
    """The mapped array as a plain one, whose pages `release_pages` gives back."""
    if isinstance(array.base, mmap.mmap):
        _mappings.add(array.base)
    return np.asarray(array)


def release_pages() -> None:
    """What a process has read of mapped files counts as its memory until it calls this."""
    for mapping in list(_mappings):
        mapping.madvise(mmap.MADV_DONTNEED)


def mapped(file: IO[bytes], dtype: Any) -> np.ndarray:
    if file.seek(0, os.SEEK_END) == 0:  # an empty file cannot be mapped
        return np.zeros(0, dtype)
    return watched(np.memmap(file, dtype, "r"))


class Growing:
    """An array in a file without a name, which is gone once nothing uses it."""

    def __init__(self, dtype: Any, folder: StrPath | None) -> None:
        self._dtype = np.dtype(dtype)
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115

    def append(self, values: np.ndarray) -> None:
        self._file.write(np.ascontiguousarray(values, self._dtype).view(np.uint8).data)

    def finished(self) -> np.ndarray:
        with self._file:
            return mapped(self._file, self._dtype)


class Buckets:
    """Rows dealt into numbered files, each small enough to be worked on in memory."""

    def __init__(self, count: int, folder: StrPath | None, **columns: Any) -> None:
        allow_open_files(_OPEN_FILES)
        self._row = np.dtype(list(columns.items()))
        self._names = list(columns)
        self._files = [Growing(self._row, folder) for _ in range(count)]

    @classmethod
    def for_rows(cls, rows: int, folder: StrPath | None, **columns: Any) -> "Buckets":
        return cls(min(rows // STEP + 1, _MOST_BUCKETS), folder, **columns)

    def __len__(self) -> int:
        return len(self._files)

    def by_ranges(self, sizes: np.ndarray) -> np.ndarray:
        """A bucket for each key, given its rows, such that the keys stay in order."""
        rows_before = offsets(sizes)[:-1]
        return (rows_before * len(self) // (sizes.sum() + 1)).astype(np.uint16)

    def add(self, bucket: np.ndarray, *columns: np.ndarray) -> None:
        rows = self._rows(columns).take(stable_order(bucket))
        self._deal(offsets(np.bincount(bucket, minlength=len(self))), rows)

    def add_sorted(self, bounds: np.ndarray, *columns: np.ndarray) -> None:
        """Rows in the order of their buckets. `bounds` has each bucket's first row, and the end."""
        self._deal(bounds, self._rows(columns))

    def _rows(self, columns: Sequence[np.ndarray]) -> np.ndarray:
        rows = np.empty(len(columns[0]), self._row)
        for name, column in zip(self._names, columns, strict=True):
            rows[name] = column
        return rows

    def _deal(self, bounds: np.ndarray, rows: np.ndarray) -> None:
        for file, (start, end) in zip(self._files, pairwise(bounds.tolist()), strict=True):
            if start < end:
                file.append(rows[start:end])

    def drain(self) -> Iterator[list[np.ndarray]]:
        """The columns of each bucket that has rows, in the order in which they were added."""
        for file in self._files:
            if len(rows := file.finished()):
                columns = [rows[name].copy() for name in self._names]
                del rows
                yield columns
