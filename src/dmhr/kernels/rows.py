"""Whole rows of single-precision matrices as LLVM vectors, for use in numba's functions.

Each operation takes `width_of(matrix)`, whose type has the width compiled in.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from dmhr.kernels.simd import broadcast

intrinsic: Any = extending.intrinsic  # its own types count the typing context as an argument
_LINE = 16  # numbers in a cache line


def aligned(rows: int, columns: int) -> np.ndarray:
    """Zeros, with the rows padded to whole cache lines."""
    width = -(-columns // _LINE) * _LINE
    memory = np.zeros(rows * width + _LINE, np.float32)
    skipped = -memory.ctypes.data // 4 % _LINE
    return memory[skipped : skipped + rows * width].reshape(rows, width)


def width_of(matrix: np.ndarray) -> tuple[int, ...]:
    return (0,) * (matrix.shape[1] // _LINE)


def _lines(context: Any, builder: Any, signature: Any, arguments: Any, at: int) -> list[Any]:
    """Pointers to the cache lines of the row that is given by two arguments, from `at` on."""
    count, (matrix, row) = signature.args[0].count, signature.args[at : at + 2]
    data = context.make_array(matrix)(context, builder, arguments[at]).data
    start = builder.bitcast(data, ir.VectorType(ir.FloatType(), _LINE).as_pointer())
    number = context.cast(builder, arguments[at + 1], row, types.int64)
    first = builder.gep(start, [builder.mul(number, number.type(count))])
    return [builder.gep(first, [number.type(line)]) for line in range(count)]


@intrinsic
def clear(typing: Any, width: Any, matrix: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        for line in _lines(context, builder, signature, arguments, 1):
            builder.store(ir.VectorType(ir.FloatType(), _LINE)(None), line, align=4)

    return types.void(width, matrix, row), generate


@intrinsic
def prefetch(typing: Any, width: Any, matrix: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        number = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, number, number, number])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for line in _lines(context, builder, signature, arguments, 1):
            builder.call(fetch, [builder.bitcast(line, cgutils.voidptr_t), *map(number, (0, 3, 1))])

    return types.void(width, matrix, row), generate


@intrinsic
def add(typing: Any, width: Any, to: Any, to_row: Any, matrix: Any, row: Any, factor: Any) -> Any:
    """`to[to_row] += factor * matrix[row]`"""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        targets, sources = (_lines(context, builder, signature, arguments, at) for at in (1, 3))
        scale = broadcast(
            builder, context.cast(builder, arguments[5], factor, types.float32), _LINE
        )
        for target, source in zip(targets, sources, strict=True):
            term = builder.fmul(builder.load(source, align=4), scale, flags=["contract"])
            total = builder.fadd(builder.load(target, align=4), term, flags=["contract"])
            builder.store(total, target, align=4)

    return types.void(width, to, to_row, matrix, row, factor), generate


@intrinsic
def dot(typing: Any, width: Any, first: Any, first_row: Any, second: Any, second_row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        total = ir.VectorType(ir.FloatType(), _LINE)(None)
        for pair in zip(
            *(_lines(context, builder, signature, arguments, at) for at in (1, 3)), strict=True
        ):
            term = builder.fmul(*(builder.load(line, align=4) for line in pair), flags=["contract"])
            total = builder.fadd(total, term, flags=["contract"])
        # Halving in a fixed order gives the same sum at any width of register.
        while (half := total.type.count // 2) > 0:
            lanes = ir.VectorType(ir.IntType(32), half)
            halves = (lanes(list(range(start, start + half))) for start in (0, half))
            total = builder.fadd(*(builder.shuffle_vector(total, total, own) for own in halves))
        return builder.extract_element(total, ir.IntType(32)(0))

    return types.float32(width, first, first_row, second, second_row), generate
