"""What sparse rows have in common: the numerators of the cosine and of Lin's similarity.

Only the rows on the left are indexed by context. The rest are read once where they lie, so a
memory-mapped model is never copied. A crowded context, which many of the left rows have, is added
as a dense vector, and any other from its list of rows.
"""

import math

import numpy as np
import scipy.sparse as sp

from dmhr.core.arrays import offsets, row_ranges
from dmhr.kernels.overlap import (
    TILE_ROWS,
    SparseArrays,
    add_crowded,
    add_uncrowded,
    fill_tiles,
    overlaps_of_one_row,
)
from dmhr.kernels.simd import aligned_zeros

_CROWDED_ONE_IN = 16  # of the left rows
_SMALLEST_CROWD = 4
_SPARE_SUMS = 8  # so that successive rows of sums do not compete for one set of the cache
_ENTRIES_AT_ONCE = 4_000_000  # on the right, for each time that the tiles are read


def overlaps(matrix: sp.csr_array, rows: np.ndarray, columns: np.ndarray, lin: bool) -> np.ndarray:
    """Over the contexts of both words, the sum of their weights' products, or for Lin, sums."""
    right = _arrays(matrix)
    if len(rows) == 1:
        return overlaps_of_one_row(matrix[rows].toarray()[0], right, columns, lin)[None]
    left = _arrays(matrix[rows].tocsc())
    crowd = max(len(rows) // _CROWDED_ONE_IN, _SMALLEST_CROWD)
    places, tiles = _dense_tiles(left, len(rows), crowd)
    out = np.empty((len(rows), len(columns)))
    sizes = np.diff(matrix.indptr)[columns]
    for first, last in row_ranges(offsets(sizes + len(rows)), _ENTRIES_AT_ONCE):
        sums = np.zeros((last - first, len(tiles) * TILE_ROWS + _SPARE_SUMS))
        entries = sizes[first:last].sum()
        crowded = add_uncrowded(sums, left, crowd, places, right, columns[first:last], entries, lin)
        add_crowded(sums, tiles, crowded, lin)
        out[:, first:last] = sums.T[: len(rows)]
    return out


def _dense_tiles(left: SparseArrays, rows: int, crowd: int) -> tuple[np.ndarray, np.ndarray]:
    """The place of each context that at least `crowd` of the left rows have, and their tiles."""
    crowded = np.flatnonzero(np.diff(left.indptr) >= crowd)
    places = np.empty(len(left.indptr), np.uint32)
    places[crowded] = np.arange(len(crowded))
    shape = math.ceil(rows / TILE_ROWS), len(crowded), TILE_ROWS
    tiles = aligned_zeros(math.prod(shape)).reshape(shape)
    fill_tiles(tiles, left, crowded)
    return places, tiles


def _arrays(matrix: sp.csr_array | sp.csc_array) -> SparseArrays:
    """Unsigned, to spare the checks for negative indices, and read-only, to compile just once."""
    arrays = SparseArrays(_unsigned(matrix.indptr), _unsigned(matrix.indices), matrix.data.view())
    for array in arrays:
        array.flags.writeable = False
    return arrays


def _unsigned(array: np.ndarray) -> np.ndarray:
    return array.view(f"u{array.itemsize}")
