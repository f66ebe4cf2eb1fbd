"""The weighted matrix itself, unreduced: BOW and DM."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from dmhr.config.models import CountsDefinition
from dmhr.core import spill
from dmhr.core.arrays import row_ranges
from dmhr.core.files import StrPath
from dmhr.core.spill import Growing, release_pages
from dmhr.models.contexts.counts import CountBatch
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model


class _Piece(NamedTuple):
    """A batch of contexts that was turned to have a row for each word, and put in scratch files."""

    start: int  # of its entries in those files
    indptr: np.ndarray
    contexts: int


def build(definition: CountsDefinition, inputs: ModelInputs) -> Model:
    weighted = inputs.weighted(definition)
    matrix = assemble(weighted.batches(), weighted.words, weighted.max_entries, inputs.scratch)
    return Model.of(inputs.vocabulary.words, matrix, definition.similarity)


def assemble(
    batches: Iterable[CountBatch], words: int, max_entries: int, scratch: StrPath | None = None
) -> sp.csr_array:
    """Batches of contexts as one words × contexts matrix, mapped from files in `scratch`."""
    index_type = np.int32 if max_entries <= np.iinfo(np.int32).max else np.int64
    pieces, piece_values, piece_indices = _turned(batches, words, scratch)
    indptr = np.zeros(words + 1, np.int64)
    for piece in pieces:
        indptr += piece.indptr

    def rows_of(piece: _Piece, first: int, last: int) -> sp.csr_array:
        bounds = piece.indptr[first : last + 1]
        span = slice(piece.start + int(bounds[0]), piece.start + int(bounds[-1]))
        arrays = piece_values[span], piece_indices[span], bounds - bounds[0]
        return sp.csr_array(arrays, (last - first, piece.contexts))

    values, indices = Growing("f4", scratch), Growing(index_type, scratch)
    for first, last in row_ranges(indptr, spill.STEP) if pieces else []:
        rows = sp.hstack([rows_of(piece, first, last) for piece in pieces], "csr")
        values.append(rows.data)
        indices.append(rows.indices)
        release_pages()
    arrays = values.finished(), indices.finished(), indptr.astype(index_type)
    return sp.csr_array(arrays, (words, sum(piece.contexts for piece in pieces)), copy=False)


def _turned(
    batches: Iterable[CountBatch], words: int, scratch: StrPath | None
) -> tuple[list[_Piece], np.ndarray, np.ndarray]:
    """The pieces, and the values and column numbers of all of them."""
    pieces, start = [], 0
    values, indices = Growing("f4", scratch), Growing("i4", scratch)
    for batch in batches:
        is_used = np.diff(batch.indptr) > 0  # an empty context gets no column
        used = CountBatch(
            ids=batch.ids[is_used],
            indptr=batch.indptr[np.append(True, is_used)],
            words=batch.words.astype(np.int32, copy=False),
            values=batch.values.astype(np.float32, copy=False),
        )
        by_word = used.matrix(words).tocsc()
        by_word.sum_duplicates()
        values.append(by_word.data)
        indices.append(by_word.indices)
        pieces.append(_Piece(start, by_word.indptr, len(used.ids)))
        start += by_word.nnz
    return pieces, values.finished(), indices.finished()
