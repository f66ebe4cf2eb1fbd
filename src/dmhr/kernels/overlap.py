"""The inner loops of `models/overlap.py`.

Over the contexts that two words share, they sum the products of the words' weights. With `lin`,
they sum both weights wherever both are positive.
"""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from dmhr.kernels.compiling import HAS_AVX512, compiled
from dmhr.kernels.simd import (
    FLOAT_BYTES,
    FUSED,
    INT64,
    LINE_BYTES,
    array_argument,
    broadcast,
    intrinsic,
    load_item,
    prefetch_item,
)

TILE_ROWS = 64 if HAS_AVX512 else 32  # left rows whose sums fit in the registers
# So many places of a tile stay in the second-level cache.
_PLACES_AT_ONCE = 1024
_ENTRIES_AHEAD, _ENTRIES_OF_NEXT = 12, 48  # asked for early
_SINGLES = ir.VectorType(ir.FloatType(), TILE_ROWS)
_DOUBLES = ir.VectorType(ir.DoubleType(), TILE_ROWS)
_DOUBLE_BYTES = 8


class SparseArrays(NamedTuple):
    """A sparse matrix by rows or by columns, as scipy stores it."""

    indptr: np.ndarray
    indices: np.ndarray
    values: np.ndarray


@compiled(fastmath={"reassoc", "contract"})
def overlaps_of_one_row(
    left: np.ndarray, right: SparseArrays, columns: np.ndarray, lin: bool
) -> np.ndarray:
    """A look-up has one row on the left, which is quickest as a dense vector."""
    indptr, contexts, values = right
    sums = np.zeros(len(columns))
    for column, word in enumerate(columns):
        total = 0.0
        for entry in range(indptr[word], indptr[word + 1]):
            weight = np.float64(left[contexts[entry]])
            value = np.float64(values[entry])
            # Multiplying by the test keeps the loop free of branches, and so in vectors.
            total += (weight + value) * (weight * value > 0) if lin else weight * value
        sums[column] = total
    return sums


@compiled()
def fill_tiles(tiles: np.ndarray, left: SparseArrays, crowded: np.ndarray) -> None:
    """Write the crowded contexts' weights by tile, place and row in the tile."""
    starts, owners, weights = left
    for place, context in enumerate(crowded):
        for entry in range(starts[context], starts[context + 1]):
            tiles[owners[entry] // TILE_ROWS, place, owners[entry] % TILE_ROWS] = weights[entry]


@compiled()
def add_uncrowded(
    sums: np.ndarray,
    left: SparseArrays,
    crowd: int,
    places: np.ndarray,
    right: SparseArrays,
    columns: np.ndarray,
    entries: int,
    lin: bool,
) -> SparseArrays:
    """Add the uncrowded contexts, and return the crowded ones as sparse rows over their places."""
    starts, owners, weights = left
    indptr, contexts, values = right
    bounds = np.zeros(len(columns) + 1, np.int64)
    kept_places = np.empty(entries, np.uint32)
    kept_values = np.empty(entries, np.float32)
    kept = 0
    for column, word in enumerate(columns):
        row = sums[column]
        last_entry: Any = np.int64(indptr[word + 1]) - 1
        for entry in range(np.int64(indptr[word]), last_entry + 1):
            # The contexts lie far apart, so their starts and then their lists are asked for early.
            prefetch_item(starts, contexts[min(entry + 2 * _ENTRIES_AHEAD, last_entry)])
            coming = contexts[min(entry + _ENTRIES_AHEAD, last_entry)]
            start, end = starts[coming], starts[coming + np.uint8(1)]
            if end - start < crowd:
                for left_entry in range(start, end, LINE_BYTES // FLOAT_BYTES):
                    prefetch_item(owners, left_entry)
                    prefetch_item(weights, left_entry)
            context, value = contexts[entry], np.float64(values[entry])
            start, end = starts[context], starts[context + np.uint8(1)]
            if end - start >= crowd:
                kept_places[kept], kept_values[kept] = places[context], value
                kept += 1
            elif lin:
                for left_entry in range(start, end):
                    if weights[left_entry] > 0 and value > 0:
                        row[owners[left_entry]] += weights[left_entry] + value
            else:
                for left_entry in range(start, end):
                    row[owners[left_entry]] += weights[left_entry] * value
        bounds[column + 1] = kept
    return SparseArrays(bounds, kept_places, kept_values)


@compiled()
def add_crowded(sums: np.ndarray, tiles: np.ndarray, crowded: SparseArrays, lin: bool) -> None:
    bounds, places, values = crowded
    all_sums, width = sums.ravel(), sums.shape[1]
    ends = bounds.copy()
    for first_place in range(0, tiles.shape[1], _PLACES_AT_ONCE):
        starts = ends.copy()
        for column in range(len(sums)):
            end = starts[column]
            while end < bounds[column + 1] and places[end] < first_place + _PLACES_AT_ONCE:
                end += 1
            ends[column] = end
        for number, tile in enumerate(tiles):
            for column in range(len(sums)):
                start, end = starts[column], ends[column]
                first_sum = column * width + number * TILE_ROWS
                # The next column's sums and entries arrive while this one's are added.
                for offset in range(0, TILE_ROWS, LINE_BYTES // _DOUBLE_BYTES):
                    prefetch_item(all_sums, first_sum + width + offset)
                for offset in range(0, _ENTRIES_OF_NEXT, LINE_BYTES // FLOAT_BYTES):
                    prefetch_item(places, starts[column + 1] + offset)
                    prefetch_item(values, starts[column + 1] + offset)
                if lin:
                    _add_weights(all_sums, first_sum, tile, places, values, start, end)
                else:
                    _add_products(all_sums, first_sum, tile, places, values, start, end)


def _tile_adder(lin: bool) -> Any:
    """`sums[first:][:TILE_ROWS] += values[start:end] @ tile[places[start:end]]`, or Lin's form."""

    @intrinsic
    def add_tile(
        typing: Any,
        sums: Any,
        first: Any,
        tile: Any,
        places: Any,
        values: Any,
        start: Any,
        end: Any,
    ) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            array_at = partial(array_argument, context, builder, signature, arguments)
            sums, tile, places, values = array_at(0), array_at(2), array_at(3), array_at(4)
            first, start, end = arguments[1], arguments[5], arguments[6]
            out = builder.bitcast(builder.gep(sums.data, [first]), _DOUBLES.as_pointer())
            tile_rows = builder.bitcast(tile.data, _SINGLES.as_pointer())
            total = cgutils.alloca_once_value(builder, builder.load(out, align=_DOUBLE_BYTES))
            with cgutils.for_range_slice(builder, start, end, INT64(1)) as (entry, _):
                place = builder.zext(load_item(builder, places.data, entry), INT64)
                singles = builder.load(builder.gep(tile_rows, [place]), align=FLOAT_BYTES)
                left = builder.fpext(singles, _DOUBLES)
                value = builder.fpext(load_item(builder, values.data, entry), ir.DoubleType())
                right = broadcast(builder, value, TILE_ROWS)
                # A product of two singles is exact as a double, so fusing changes no bit.
                term = builder.fmul(left, right, flags=FUSED)
                if lin:
                    both_positive = builder.fcmp_ordered(">", term, _DOUBLES(None))
                    term = builder.select(both_positive, builder.fadd(left, right), _DOUBLES(None))
                builder.store(builder.fadd(builder.load(total), term, flags=FUSED), total)
            builder.store(builder.load(total), out, align=_DOUBLE_BYTES)
            return context.get_dummy_value()

        return types.void(
            sums, types.int64, tile, places, values, types.int64, types.int64
        ), generate

    return add_tile


_add_products = _tile_adder(lin=False)
_add_weights = _tile_adder(lin=True)
