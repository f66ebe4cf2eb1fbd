"""What sparse rows have in common: the numerators of the cosine and of Lin's similarity.

Only the rows on the left are indexed by context. The rest are read once where they lie, so a
memory-mapped model is never copied. A context that many of the left rows have is added as a
dense vector, and any other from its list of rows.
"""

from typing import Any

import numpy as np
import scipy.sparse as sp
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

from dmhr.core.arrays import offsets, row_ranges
from dmhr.kernels.simd import broadcast

_TILE = 32  # left rows whose sums fit in the registers
_CROWDED = 16  # dense from one left row in this many
_STEP = 500_000  # entries on the right, which stay in the cache from tile to tile


def overlaps(matrix: sp.csr_array, rows: np.ndarray, columns: np.ndarray, lin: bool) -> np.ndarray:
    """Over the contexts of both words, the sum of their weights' products, or for Lin, sums."""
    if len(rows) == 1:
        return _one_row(matrix[rows].toarray()[0], _arrays(matrix), columns, lin)[None]
    left = matrix[rows].tocsc()
    crowd = max(len(rows) // _CROWDED, 4)
    index, stored = _arrays(left), _arrays(matrix)
    places, tiles = _tiles(index, len(rows), crowd)
    out = np.empty((len(rows), len(columns)))
    sizes = np.diff(matrix.indptr)[columns]
    for first, last in row_ranges(offsets(sizes + len(rows)), _STEP):
        sums = np.zeros((last - first, len(tiles) * _TILE))
        right = stored, columns[first:last], sizes[first:last].sum()
        _add_tiles(sums, tiles, *_add_lists(sums, index, crowd, places, *right, lin), lin)
        out[:, first:last] = sums.T[: len(rows)]
    return out


def _arrays(matrix: sp.csr_array | sp.csc_array) -> tuple[np.ndarray, ...]:
    """Unsigned, to spare the checks for negative indices, and read-only, to compile just once."""
    indptr, indices = (a.view(f"u{a.itemsize}") for a in (matrix.indptr, matrix.indices))
    arrays = indptr, indices, matrix.data.view()
    for array in arrays:
        array.flags.writeable = False
    return arrays


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def _one_row(
    left: np.ndarray, right: tuple[np.ndarray, ...], columns: np.ndarray, lin: bool
) -> np.ndarray:
    """A look-up has one row on the left, which is quickest as a dense vector."""
    (indptr, contexts, values), sums = right, np.zeros(len(columns))
    for column, word in enumerate(columns):
        total = 0.0
        for entry in range(indptr[word], indptr[word + 1]):
            weight, value = np.float64(left[contexts[entry]]), np.float64(values[entry])
            total += (weight + value) * (weight * value > 0) if lin else weight * value
        sums[column] = total
    return sums


@njit(cache=True, nogil=True)
def _tiles(left: tuple[np.ndarray, ...], rows: int, crowd: int) -> tuple[np.ndarray, np.ndarray]:
    """Each crowded context's place, and their weights by tile, place and row in the tile."""
    starts, owners, weights = left
    crowded = [c for c in range(len(starts) - 1) if starts[c + 1] - starts[c] >= crowd]
    places = np.empty(len(starts), np.uint32)
    tiles = np.zeros((-(-rows // _TILE), len(crowded), _TILE), np.float32)
    for place, context in enumerate(crowded):
        places[context] = place
        for own in range(starts[context], starts[context + 1]):
            tiles[owners[own] // _TILE, place, owners[own] % _TILE] = weights[own]
    return places, tiles


@njit(cache=True, nogil=True)
def _add_lists(
    sums: np.ndarray,
    left: tuple[np.ndarray, ...],
    crowd: int,
    places: np.ndarray,
    right: tuple[np.ndarray, ...],
    columns: np.ndarray,
    entries: int,
    lin: bool,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Add the uncrowded contexts, and return the crowded ones as sparse rows over their places."""
    (starts, owners, weights), (indptr, contexts, values) = left, right
    bounds = np.zeros(len(columns) + 1, np.int64)
    kept_places, kept_values, kept = np.empty(entries, np.uint32), np.empty(entries), 0
    for column, word in enumerate(columns):
        for entry in range(indptr[word], indptr[word + 1]):
            context, value = contexts[entry], np.float64(values[entry])
            start, end = starts[context], starts[context + np.uint8(1)]
            if end - start >= crowd:
                kept_places[kept], kept_values[kept] = places[context], value
                kept += 1
            elif lin:
                for own in range(start, end):
                    if weights[own] > 0 and value > 0:
                        sums[column, owners[own]] += weights[own] + value
            else:
                for own in range(start, end):
                    sums[column, owners[own]] += weights[own] * value
        bounds[column + 1] = kept
    return bounds, kept_places, kept_values


def _row_adder(lin: bool) -> Any:
    """`sums[:_TILE] += values @ tile[places]`, or Lin's form, in LLVM vectors."""

    @intrinsic
    def add_row(typing: Any, sums: Any, tile: Any, places: Any, values: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            sums, tile, places, values = (
                context.make_array(kind)(context, builder, array)
                for kind, array in zip(signature.args, arguments, strict=True)
            )
            single, double = (ir.VectorType(t, _TILE) for t in (ir.FloatType(), ir.DoubleType()))
            zero = double(None)
            out = builder.bitcast(sums.data, double.as_pointer())
            rows = builder.bitcast(tile.data, single.as_pointer())
            total = cgutils.alloca_once_value(builder, builder.load(out, align=8))
            with cgutils.for_range(builder, places.nitems) as loop:
                place, value = (
                    builder.load(builder.gep(array.data, [loop.index]))
                    for array in (places, values)
                )
                row = builder.gep(rows, [builder.zext(place, ir.IntType(64))])
                left = builder.fpext(builder.load(row, align=4), double)
                right = broadcast(builder, value, _TILE)
                # A product of two singles is exact as a double, so fusing changes no bit.
                term = builder.fmul(left, right, flags=["contract"])
                if lin:
                    both = builder.fcmp_ordered(">", term, zero)
                    term = builder.select(both, builder.fadd(left, right), zero)
                builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
            builder.store(builder.load(total), out, align=8)
            return context.get_dummy_value()

        return types.void(sums, tile, places, values), generate

    return add_row


_add_products, _add_both = _row_adder(lin=False), _row_adder(lin=True)


@njit(cache=True, nogil=True)
def _add_tiles(
    sums: np.ndarray,
    tiles: np.ndarray,
    bounds: np.ndarray,
    places: np.ndarray,
    values: np.ndarray,
    lin: bool,
) -> None:
    for number, tile in enumerate(tiles):
        for column in range(len(sums)):
            own = slice(bounds[column], bounds[column + 1])
            if lin:
                _add_both(sums[column, number * _TILE :], tile, places[own], values[own])
            else:
                _add_products(sums[column, number * _TILE :], tile, places[own], values[own])
