"""What every model is to its consumers: words, a matrix, and a way to compare its rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np

from dmhr.core.arrays import row_ranges
from dmhr.core.files import StrPath
from dmhr.core.spill import release_pages
from dmhr.core.storage import Stored, writing

_ENTRIES_AT_ONCE = 4_000_000
# Each block of a sparse model's similarities reads all the columns' entries, so it is larger.
_DENSE_AT_ONCE, _SPARSE_AT_ONCE = 8_000_000, 40_000_000
# To compare one word with more than this share of all words, it is cheaper to take them all.
_LARGE_SHARE = 0.2


@dataclass
class Model:
    """`similarity` is cosine, lin, or frequency, which scores a word by its first column alone."""

    words: list[str]
    matrix: Any  # a dense array, or a scipy CSR array
    norms: np.ndarray  # each row's length for cosine, its sum for Lin
    similarity: str = "cosine"
    column: str = "word"  # of the token table: the papers' `word`, or the `headword`

    @classmethod
    def of(cls, words: list[str], matrix: Any, similarity: str = "cosine") -> "Model":
        """A word with an all-zero row is not modelled."""
        matrix = matrix.astype(np.float32, copy=False)
        if similarity == "lin":
            norms = _row_sums(matrix, power=1)
        else:
            norms = np.sqrt(_row_sums(matrix, power=2))
        if not np.isfinite(norms).all():
            raise ValueError("a model's vectors must be finite")
        kept = np.flatnonzero(norms)
        if len(kept) < len(words):
            words, norms = [words[row] for row in kept], norms[kept]
            matrix = _without_empty_rows(matrix, kept)
        return cls(list(words), matrix, norms, similarity)

    @property
    def is_dense(self) -> bool:
        return isinstance(self.matrix, np.ndarray)

    @cached_property
    def index(self) -> dict[str, int]:
        """Each word's row."""
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def pos(self) -> np.ndarray:
        """Each row's part of speech."""
        return np.array([word[-1] for word in self.words])

    def rows(self, words: Any) -> np.ndarray:
        """Each word's row, or -1."""
        listed = words.tolist() if hasattr(words, "tolist") else words  # pandas iterates slowly
        return np.fromiter(map(self.index.get, listed, repeat(-1)), np.int64)

    def vectors_of(self, words: Any) -> np.ndarray:
        """A dense model's vector for each word, with zeros for a word that it lacks."""
        rows = self.rows(words)
        vectors = self.matrix[rows]
        vectors[rows < 0] = 0
        return vectors

    def compare(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """The similarity of each of `rows` to each of `columns`."""
        if self.similarity == "frequency":
            return np.tile(np.log(self.matrix[columns, 0], dtype=np.float64), (len(rows), 1))
        if self.is_dense and len(rows) == 1 and len(columns) > _LARGE_SHARE * len(self.words):
            shared = (self.matrix @ self.matrix[rows[0]])[None, columns]  # copies no rows
        elif self.is_dense:
            shared = self.matrix[rows] @ self.matrix[columns].T
        else:
            shared = self._overlaps(rows, columns)
        return self._scaled(shared, self.norms[rows, None], self.norms[columns])

    def compare_each(self, rows: np.ndarray, columns: np.ndarray) -> Iterator[np.ndarray]:
        """The lines of `compare`, one at a time, for any number of rows. Do not change them."""
        if self.similarity == "frequency":
            yield from repeat(self.compare(rows[:1], columns)[0], len(rows))
            return
        at_once = _DENSE_AT_ONCE if self.is_dense else _SPARSE_AT_ONCE
        vectors = self.matrix[columns] if self.is_dense else None
        column_norms = self.norms[columns]
        for block in np.array_split(rows, min(len(rows) * len(columns) // at_once + 1, len(rows))):
            if vectors is None:
                shared = self._overlaps(block, columns)
            else:
                shared = self.matrix[block] @ vectors.T
            # Line by line, the scaling stays in the cache.
            for number, norm in enumerate(self.norms[block]):
                yield self._scaled(shared[number], norm, column_norms)
            del shared

    def _overlaps(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        # Not at the top, since numba would slow down every look-up in a dense model.
        from dmhr.models.overlap import overlaps

        return overlaps(self.matrix, rows, columns, self.similarity == "lin")

    def _scaled(self, shared: np.ndarray, row_norms: Any, column_norms: np.ndarray) -> np.ndarray:
        scale = row_norms + column_norms if self.similarity == "lin" else row_norms * column_norms
        return np.divide(shared, scale, out=scale)

    def save(self, path: StrPath) -> None:
        with writing(path, "model") as out:
            out.strings("words", self.words)
            out.array("norms", self.norms)
            if self.is_dense:
                out.array("vectors", np.ascontiguousarray(self.matrix))
            else:
                out.array("data", self.matrix.data)
                out.array("indices", self.matrix.indices)
                out.array("indptr", self.matrix.indptr)
            out.facts = {
                "similarity": self.similarity,
                "dimensions": int(self.matrix.shape[1]),
                "column": self.column,
            }

    @classmethod
    def load(cls, path: StrPath) -> "Model":
        stored = Stored(path, "model")
        words = stored.strings("words")
        if stored.has("vectors"):
            matrix = stored.array("vectors")
        else:
            shape = (len(words), stored.facts["dimensions"])
            matrix = _sparse(
                stored.array("data"), stored.array("indices"), stored.array("indptr"), shape
            )
        column = stored.facts.get("column", "word")  # earlier releases had no other
        return cls(words, matrix, stored.array("norms"), stored.facts["similarity"], column)


def _sparse(
    data: np.ndarray, indices: np.ndarray, indptr: np.ndarray, shape: tuple[int, int]
) -> Any:
    import scipy.sparse as sp  # not at the top, where a look-up in a dense model would wait for it

    return sp.csr_array((data, indices, indptr), shape=shape, copy=False)


def _row_sums(matrix: Any, power: int) -> np.ndarray:
    """The sum of each row's entries to this power, in double precision."""
    is_sparse = not isinstance(matrix, np.ndarray)
    indptr = matrix.indptr if is_sparse else np.arange(len(matrix) + 1) * matrix.shape[1]
    sums = np.zeros(matrix.shape[0])
    for first, last in row_ranges(indptr, _ENTRIES_AT_ONCE):
        if is_sparse:
            entries = matrix.data[indptr[first] : indptr[last]].astype(np.float64)
            entries **= power
            filled = first + np.flatnonzero(np.diff(indptr[first : last + 1]))
            sums[filled] = np.add.reduceat(entries, indptr[filled] - indptr[first])
        else:
            sums[first:last] = (matrix[first:last].astype(np.float64) ** power).sum(axis=1)
        release_pages()
    return sums


def _without_empty_rows(matrix: Any, kept: np.ndarray) -> Any:
    if isinstance(matrix, np.ndarray) or np.diff(matrix.indptr)[kept].sum() < matrix.nnz:
        return matrix[kept]
    # Only the row pointers change, which saves a copy of gigabytes.
    indptr = np.append(matrix.indptr[kept], matrix.indptr[-1])
    return _sparse(matrix.data, matrix.indices, indptr, (len(kept), matrix.shape[1]))
