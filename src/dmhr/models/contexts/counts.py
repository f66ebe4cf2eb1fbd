"""A contexts × words matrix on disk, written and read a batch of contexts at a time."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from dmhr.core.arrays import offsets, row_ranges
from dmhr.core.columns import Columns, ColumnWriter
from dmhr.core.files import StrPath
from dmhr.core.progress import Progress
from dmhr.core.storage import Stored, writing
from dmhr.errors import InputError

BATCH_ENTRIES = 4_000_000
_ENTRIES = "entries.parquet"


class CountBatch(NamedTuple):
    """Consecutive contexts, as compressed sparse rows."""

    ids: np.ndarray  # stable 64-bit names of the contexts
    indptr: np.ndarray
    words: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, ids: np.ndarray, matrix: sp.csr_array) -> "CountBatch":
        return cls(ids, matrix.indptr.astype(np.int64), matrix.indices, matrix.data)

    def matrix(self, size: int) -> sp.csr_array:
        """Contexts × words, for a vocabulary of this size."""
        indptr = self.indptr.astype(np.int32)
        return sp.csr_array((self.values, self.words, indptr), shape=(len(self.ids), size))

    def spread(self, per_context: np.ndarray) -> np.ndarray:
        """For each entry, the value of its context."""
        return np.repeat(per_context, np.diff(self.indptr))

    def select(self, wanted: np.ndarray) -> "CountBatch":
        """Only the wanted entries; a context may be left empty."""
        indptr = offsets(wanted)[self.indptr]
        return CountBatch(self.ids, indptr, self.words[wanted], self.values[wanted])


def write_counts(batches: Iterable[CountBatch], path: StrPath, size: int) -> None:
    """Store the non-empty contexts: whole numbers as uint32, scores as float32."""
    ids, lengths = [np.zeros(0, np.uint64)], [np.zeros(0, np.int32)]
    word_totals = np.zeros(size)
    entries = None  # opened at the first batch, which shows the type of the values
    with writing(path, "count matrix") as out:
        for batch in batches:
            dtype = "f4" if batch.values.dtype.kind == "f" else "u4"
            if dtype == "u4" and batch.values.max(initial=0) > np.iinfo(np.uint32).max:
                raise OverflowError(f"{path}: a count does not fit in 32 bits")
            entries = entries or ColumnWriter(out.folder / _ENTRIES, word="i4", value=dtype)
            entries.append(batch.words, batch.values)
            length = np.diff(batch.indptr).astype(np.int32)
            ids.append(batch.ids[length > 0])
            lengths.append(length[length > 0])
            word_totals += np.bincount(batch.words, batch.values, size)
        if entries:
            entries.close()
        out.array("ids", np.concatenate(ids))
        out.array("indptr", offsets(np.concatenate(lengths)))
        out.array("word_totals", word_totals)


class Counts:
    """A stored count matrix. Its entries stay on disk until their batch is read."""

    def __init__(self, path: StrPath) -> None:
        self._stored = Stored(path, "count matrix")
        self.ids = self._stored.array("ids")
        self.indptr = self._stored.array("indptr")
        self.word_totals = self._stored.array("word_totals")

    def batches(self) -> Iterator[CountBatch]:
        name = self._stored.folder.name
        progress = Progress(f"Reading {name}", "non-zeros", int(self.indptr[-1]))
        for first, last in row_ranges(self.indptr, BATCH_ENTRIES):
            start, end = int(self.indptr[first]), int(self.indptr[last])
            indptr = self.indptr[first : last + 1] - start
            words, values = self._entries.read(start, end)
            yield CountBatch(self.ids[first:last], indptr, words, values)
            progress.advance(end - start)

    @cached_property
    def _entries(self) -> Columns:
        folder = self._stored.folder
        if _ENTRIES not in self._stored.files:
            raise InputError(f"{folder} is from an earlier release. Run the experiment again")
        return Columns(folder / _ENTRIES)

    def context_totals(self) -> np.ndarray:
        totals = [
            np.add.reduceat(batch.values, batch.indptr[:-1], dtype=np.float64)
            for batch in self.batches()
        ]
        return np.concatenate([np.zeros(0), *totals])
