"""Whole rows of single-precision matrices as LLVM vectors, for use in compiled functions.

Each operation takes `width_of(matrix)`, whose type has the width compiled in.
"""

import math
from functools import partial
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from dmhr.kernels.simd import (
    FIRST_LEVEL,
    FLOAT_BYTES,
    INT32,
    INT64,
    LINE_BYTES,
    aligned_zeros,
    array_argument,
    broadcast,
    intrinsic,
    load_item,
    multiply_add,
    prefetch_line,
)

_LANES = LINE_BYTES // FLOAT_BYTES
_LINE = ir.VectorType(ir.FloatType(), _LANES)
# Where the operations have their matrices, after the width. Each is followed by a row's number.
_FIRST_MATRIX = 1
_SECOND_MATRIX = 3


def aligned(rows: int, columns: int) -> np.ndarray:
    """Zeros, with the rows padded to whole cache lines."""
    width = math.ceil(columns / _LANES) * _LANES
    return aligned_zeros(rows * width).reshape(rows, width)


def width_of(matrix: np.ndarray) -> tuple[int, ...]:
    """An item for each cache line of a row. A tuple's length is part of its type in numba."""
    return (0,) * (matrix.shape[1] // _LANES)


def _lines(context: Any, builder: Any, signature: Any, arguments: Any, place: int) -> list[Any]:
    """Pointers to the cache lines of a row, whose matrix is the argument at `place`."""
    matrix = array_argument(context, builder, signature, arguments, place)
    row = context.cast(builder, arguments[place + 1], signature.args[place + 1], types.int64)
    return _lines_of_row(builder, matrix, row, lines_per_row=signature.args[0].count)


def _lines_of_row(builder: Any, matrix: Any, row: Any, lines_per_row: int) -> list[Any]:
    all_lines = builder.bitcast(matrix.data, _LINE.as_pointer())
    first_line = builder.gep(all_lines, [builder.mul(row, row.type(lines_per_row))])
    return [builder.gep(first_line, [row.type(line)]) for line in range(lines_per_row)]


def _sum_of_lanes(builder: Any, vector: Any) -> Any:
    """Halving in a fixed order gives the same sum at any width of register."""
    while vector.type.count > 1:
        half = vector.type.count // 2
        lanes = ir.VectorType(INT32, half)
        lower = builder.shuffle_vector(vector, vector, lanes(list(range(half))))
        upper = builder.shuffle_vector(vector, vector, lanes(list(range(half, 2 * half))))
        vector = builder.fadd(lower, upper)
    return builder.extract_element(vector, INT32(0))


@intrinsic
def clear(typing: Any, width: Any, matrix: Any, row: Any) -> Any:
    """`matrix[row] = 0`"""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        for line in _lines(context, builder, signature, arguments, _FIRST_MATRIX):
            builder.store(_LINE(None), line, align=FLOAT_BYTES)

    return types.void(width, matrix, row), generate


@intrinsic
def prefetch(typing: Any, width: Any, matrix: Any, row: Any) -> Any:
    """Start bringing `matrix[row]` into the cache."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        for line in _lines(context, builder, signature, arguments, _FIRST_MATRIX):
            prefetch_line(builder, line, FIRST_LEVEL)

    return types.void(width, matrix, row), generate


@intrinsic
def add(typing: Any, width: Any, to: Any, to_row: Any, matrix: Any, row: Any, factor: Any) -> Any:
    """`to[to_row] += factor * matrix[row]`"""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        targets = _lines(context, builder, signature, arguments, _FIRST_MATRIX)
        sources = _lines(context, builder, signature, arguments, _SECOND_MATRIX)
        single_factor = context.cast(builder, arguments[-1], factor, types.float32)
        factors = broadcast(builder, single_factor, _LANES)
        for target, source in zip(targets, sources, strict=True):
            values = builder.load(source, align=FLOAT_BYTES)
            before = builder.load(target, align=FLOAT_BYTES)
            builder.store(multiply_add(builder, before, values, factors), target, align=FLOAT_BYTES)

    return types.void(width, to, to_row, matrix, row, factor), generate


@intrinsic
def dot(typing: Any, width: Any, first: Any, first_row: Any, second: Any, second_row: Any) -> Any:
    """`first[first_row] @ second[second_row]`"""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first_lines = _lines(context, builder, signature, arguments, _FIRST_MATRIX)
        second_lines = _lines(context, builder, signature, arguments, _SECOND_MATRIX)
        total = _LINE(None)
        for first_line, second_line in zip(first_lines, second_lines, strict=True):
            left = builder.load(first_line, align=FLOAT_BYTES)
            right = builder.load(second_line, align=FLOAT_BYTES)
            total = multiply_add(builder, total, left, right)
        return _sum_of_lanes(builder, total)

    return types.float32(width, first, first_row, second, second_row), generate


@intrinsic
def exchange(
    typing: Any,
    width: Any,
    work: Any,
    source: Any,
    to: Any,
    to_row: Any,
    matrix: Any,
    rows: Any,
    factors: Any,
) -> Any:
    """`to[to_row] = 0`, and then for each of the rows and its factor, in this order:

    `to[to_row] += factor * matrix[row]` and `matrix[row] += factor * work[source]`.
    The two rows that every step needs stay in registers, which calls of `add` cannot arrange.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array_at = partial(array_argument, context, builder, signature, arguments)
        lines_at = partial(_lines, context, builder, signature, arguments)
        matrix, rows, factors = array_at(5), array_at(6), array_at(7)
        sources = [builder.load(line, align=FLOAT_BYTES) for line in lines_at(_FIRST_MATRIX)]
        sums = [cgutils.alloca_once_value(builder, _LINE(None)) for _ in sources]
        with cgutils.for_range(builder, rows.nitems) as loop:
            row = builder.sext(load_item(builder, rows.data, loop.index), INT64)
            factor = broadcast(builder, load_item(builder, factors.data, loop.index), _LANES)
            lines = _lines_of_row(builder, matrix, row, len(sources))
            for line, source, total in zip(lines, sources, sums, strict=True):
                values = builder.load(line, align=FLOAT_BYTES)
                builder.store(multiply_add(builder, builder.load(total), values, factor), total)
                changed = multiply_add(builder, values, source, factor)
                builder.store(changed, line, align=FLOAT_BYTES)
        for line, total in zip(lines_at(_SECOND_MATRIX), sums, strict=True):
            builder.store(builder.load(total), line, align=FLOAT_BYTES)

    return types.void(width, work, source, to, to_row, matrix, rows, factors), generate
