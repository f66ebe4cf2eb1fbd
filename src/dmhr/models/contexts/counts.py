"""A contexts × words matrix on disk, written and read a batch of contexts at a time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from dmhr.core.arrays import offsets, row_ranges
from dmhr.core.files import StrPath
from dmhr.core.progress import Progress
from dmhr.core.storage import Stored, writing

BATCH_ENTRIES = 4_000_000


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
        parts = self.values, self.words, self.indptr.astype(np.int32)
        return sp.csr_array(parts, shape=(len(self.ids), size))

    def spread(self, per_context: np.ndarray) -> np.ndarray:
        return np.repeat(per_context, np.diff(self.indptr))

    def select(self, wanted: np.ndarray) -> "CountBatch":
        """Only the wanted entries; a context may be left empty."""
        indptr = offsets(wanted)[self.indptr]
        return CountBatch(self.ids, indptr, self.words[wanted], self.values[wanted])


def write_counts(batches: Iterable[CountBatch], path: StrPath, size: int) -> None:
    """Store the non-empty contexts: whole numbers as uint32, scores as float32."""
    ids, lengths = [np.zeros(0, np.uint64)], [np.zeros(0, np.int32)]
    word_totals, dtype = np.zeros(size), "<u4"
    with writing(path, "count matrix") as out:
        with (
            (out.folder / "words.bin").open("wb") as words,
            (out.folder / "values.bin").open("wb") as values,
        ):
            for batch in batches:
                dtype = "<f4" if batch.values.dtype.kind == "f" else "<u4"
                if dtype == "<u4" and batch.values.max(initial=0) >= 2**32:
                    raise OverflowError(f"{path}: a count does not fit in 32 bits")
                words.write(np.ascontiguousarray(batch.words, "<i4").data)
                values.write(np.ascontiguousarray(batch.values, dtype).data)
                length = np.diff(batch.indptr).astype(np.int32)
                ids.append(batch.ids[length > 0])
                lengths.append(length[length > 0])
                word_totals += np.bincount(batch.words, batch.values, size)
        out.array("ids", np.concatenate(ids))
        out.array("indptr", offsets(np.concatenate(lengths)))
        out.array("word_totals", word_totals)
        out.facts["dtype"] = dtype


class Counts:
    def __init__(self, path: StrPath) -> None:
        self._stored = Stored(path, "count matrix")
        self.ids = self._stored.array("ids")
        self.indptr = self._stored.array("indptr")
        self.word_totals = self._stored.array("word_totals")

    def batches(self) -> Iterator[CountBatch]:
        folder, dtype = self._stored.folder, self._stored.facts["dtype"]
        progress = Progress(f"Reading {folder.name}", "non-zeros", int(self.indptr[-1]))
        for first, last in row_ranges(self.indptr, BATCH_ENTRIES):
            start, end = int(self.indptr[first]), int(self.indptr[last])
            yield CountBatch(
                self.ids[first:last],
                self.indptr[first : last + 1] - start,
                np.fromfile(folder / "words.bin", "<i4", end - start, offset=4 * start),
                np.fromfile(folder / "values.bin", dtype, end - start, offset=4 * start),
            )
            progress.advance(end - start)

    def context_totals(self) -> np.ndarray:
        totals = [
            np.add.reduceat(b.values, b.indptr[:-1], dtype=np.float64) for b in self.batches()
        ]
        return np.concatenate([np.zeros(0), *totals])
