"""Products with a fixed weight matrix, which is laid out once for the processor's registers.

BLAS lays it out again on every call, and cannot read overlapping rows. Here a row's result is
also the same whatever rows are beside it, so it may be cached.
"""

from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

from dmhr.kernels.simd import broadcast

# Six rows of this many sums fill three quarters of the vector registers.
_ROWS, _COLUMNS = 6, 64 if binding.get_host_cpu_features().get("avx512f") else 16
_ALIGNMENT = 64


class PackedMatrix:
    def __init__(self, matrix: np.ndarray) -> None:
        inputs, outputs = matrix.shape
        padded = np.pad(matrix, ((0, 0), (0, -outputs % _COLUMNS)), "edge")
        panels = padded.reshape(inputs, -1, _COLUMNS).swapaxes(0, 1)
        memory = np.empty(panels.size + _ALIGNMENT, np.float32)
        start = -memory.ctypes.data % _ALIGNMENT // memory.itemsize
        self._panels = memory[start : start + panels.size].reshape(panels.shape)
        self._panels[:] = panels

    def times(self, rows: np.ndarray) -> np.ndarray:
        """An input longer than a row runs on into the next. The last output may be repeated."""
        count, inputs, width = self._panels.shape
        out = np.empty((len(rows) - inputs // rows.shape[1] + 1, count * width), np.float32)
        _multiply(np.ascontiguousarray(rows, np.float32), self._panels, out)
        return out


@intrinsic
def _tile(typing: Any, rows: Any, first: Any, panel: Any, out: Any, column: Any) -> Any:
    """`out[first:][:_ROWS, column:][:, :_COLUMNS] = rows[first:][:_ROWS] @ panel`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        rows, panel, out = (
            context.make_array(signature.args[n])(context, builder, arguments[n]) for n in (0, 2, 3)
        )
        first, column = arguments[1], arguments[4]
        vector = ir.VectorType(ir.FloatType(), _COLUMNS)
        last = builder.sub(builder.extract_value(out.shape, 0), first.type(1))
        # Past the end, the last row is computed again.
        wanted = [builder.add(first, first.type(n)) for n in range(_ROWS)]
        wanted = [builder.select(builder.icmp_signed("<", n, last), n, last) for n in wanted]

        def starts(array: Any) -> list[Any]:
            width = builder.extract_value(array.shape, 1)
            return [builder.gep(array.data, [builder.mul(n, width)]) for n in wanted]

        sums = [cgutils.alloca_once_value(builder, vector(None)) for _ in wanted]
        sources, weights = starts(rows), builder.bitcast(panel.data, vector.as_pointer())
        with cgutils.for_range(builder, builder.extract_value(panel.shape, 0)) as loop:
            weight = builder.load(builder.gep(weights, [loop.index]), align=4)
            for source, total in zip(sources, sums, strict=True):
                value = broadcast(
                    builder, builder.load(builder.gep(source, [loop.index])), _COLUMNS
                )
                term = builder.fmul(value, weight, flags=["contract"])
                builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
        for target, total in zip(starts(out), sums, strict=True):
            place = builder.bitcast(builder.gep(target, [column]), vector.as_pointer())
            builder.store(builder.load(total), place, align=4)
        return context.get_dummy_value()

    return types.void(rows, types.intp, panel, out, types.intp), generate


@njit(cache=True, nogil=True)
def _multiply(rows: np.ndarray, panels: np.ndarray, out: np.ndarray) -> None:
    for start in range(0, len(out), 16 * _ROWS):  # which stay in the cache from panel to panel
        for number in range(len(panels)):
            for first in range(start, min(start + 16 * _ROWS, len(out)), _ROWS):
                _tile(rows, first, panels[number], out, number * _COLUMNS)  # type: ignore[call-arg]
