"""Products with a fixed weight matrix, which is laid out once for the processor's registers.

BLAS lays it out again on every call, and cannot read overlapping rows. Here a row's result is
also the same whatever rows are beside it, so it may be cached.
"""

from functools import partial
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from dmhr.kernels.compiling import HAS_AVX512, compiled
from dmhr.kernels.simd import (
    FLOAT_BYTES,
    aligned_zeros,
    array_argument,
    broadcast,
    intrinsic,
    load_item,
    multiply_add,
    smaller,
)

# The sums of one tile fill three quarters of the vector registers.
_TILE_ROWS = 6
_TILE_COLUMNS = 64 if HAS_AVX512 else 16
# This many rows stay in the cache from one panel to the next.
_BLOCK_ROWS = 16 * _TILE_ROWS
_SUMS = ir.VectorType(ir.FloatType(), _TILE_COLUMNS)


class PackedMatrix:
    """A matrix stored as panels, each as wide as a tile."""

    def __init__(self, matrix: np.ndarray) -> None:
        inputs, outputs = matrix.shape
        padded = np.pad(matrix, ((0, 0), (0, -outputs % _TILE_COLUMNS)), "edge")
        panels = padded.reshape(inputs, -1, _TILE_COLUMNS).swapaxes(0, 1)
        self._panels = aligned_zeros(panels.size).reshape(panels.shape)
        self._panels[:] = panels

    def times(self, rows: np.ndarray) -> np.ndarray:
        """`rows @ matrix`, whose last column is repeated to fill the last panel.

        A matrix with more inputs than a row has reads on into the next rows, as a convolution.
        """
        panels, inputs, width = self._panels.shape
        rows_per_input = inputs // rows.shape[1]
        out = np.empty((len(rows) - rows_per_input + 1, panels * width), np.float32)
        _multiply(np.ascontiguousarray(rows, np.float32), self._panels, out)
        return out


@compiled()
def _multiply(rows: np.ndarray, panels: np.ndarray, out: np.ndarray) -> None:
    for block in range(0, len(out), _BLOCK_ROWS):
        for number in range(len(panels)):
            for first_row in range(block, min(block + _BLOCK_ROWS, len(out)), _TILE_ROWS):
                _tile(rows, panels[number], out, first_row, number * _TILE_COLUMNS)


@intrinsic
def _tile(typing: Any, rows: Any, panel: Any, out: Any, first_row: Any, first_column: Any) -> Any:
    """Write `rows[first_row:][:_TILE_ROWS] @ panel` to `out`, at that row and column."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array_at = partial(array_argument, context, builder, signature, arguments)
        rows, panel, out = array_at(0), array_at(1), array_at(2)
        first_row, first_column = arguments[3:]
        last_row = builder.sub(builder.extract_value(out.shape, 0), first_row.type(1))
        # Past the end, the last row is computed again.
        tile_rows = [
            smaller(builder, builder.add(first_row, first_row.type(step)), last_row)
            for step in range(_TILE_ROWS)
        ]

        def row_starts(array: Any) -> list[Any]:
            width = builder.extract_value(array.shape, 1)
            return [builder.gep(array.data, [builder.mul(row, width)]) for row in tile_rows]

        sums = [cgutils.alloca_once_value(builder, _SUMS(None)) for _ in tile_rows]
        sources = row_starts(rows)
        panel_rows = builder.bitcast(panel.data, _SUMS.as_pointer())
        with cgutils.for_range(builder, builder.extract_value(panel.shape, 0)) as loop:
            weights = builder.load(builder.gep(panel_rows, [loop.index]), align=FLOAT_BYTES)
            for source, total in zip(sources, sums, strict=True):
                value = broadcast(builder, load_item(builder, source, loop.index), _TILE_COLUMNS)
                builder.store(multiply_add(builder, builder.load(total), value, weights), total)
        for target, total in zip(row_starts(out), sums, strict=True):
            place = builder.bitcast(builder.gep(target, [first_column]), _SUMS.as_pointer())
            builder.store(builder.load(total), place, align=FLOAT_BYTES)
        return context.get_dummy_value()

    return types.void(rows, panel, out, types.intp, types.intp), generate
