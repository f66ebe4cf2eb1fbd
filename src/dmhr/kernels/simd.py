"""Shared by the kernels that are written in LLVM's vector instructions.

Such a kernel is a numba intrinsic. It is called with the types of its arguments, and returns its
signature and a function `generate`, which is given their values and emits the instructions.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

# Untyped, since numba's annotations count the typing context as an argument of each call.
intrinsic: Any = extending.intrinsic

LINE_BYTES = 64  # of a cache line
FLOAT_BYTES = 4
INT32 = ir.IntType(32)
INT64 = ir.IntType(64)
# How near to the processor `prefetch_line` brings its data.
FIRST_LEVEL = 3
SECOND_LEVEL = 2
# Lets LLVM fuse a multiplication and an addition into one instruction.
FUSED = ["contract"]


def aligned_zeros(size: int) -> np.ndarray:
    """Single-precision zeros that start at the start of a cache line."""
    memory = np.zeros(size + LINE_BYTES // FLOAT_BYTES, np.float32)
    skipped = (-memory.ctypes.data % LINE_BYTES) // FLOAT_BYTES
    return memory[skipped : skipped + size]


def array_argument(context: Any, builder: Any, signature: Any, arguments: Any, place: int) -> Any:
    """An intrinsic's argument as an array, which has `data`, `shape` and `nitems`."""
    return context.make_array(signature.args[place])(context, builder, arguments[place])


def load_item(builder: Any, pointer: Any, index: Any) -> Any:
    return builder.load(builder.gep(pointer, [index]))


def smaller(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.icmp_signed("<", first, second), first, second)


def broadcast(builder: Any, value: Any, lanes: int) -> Any:
    """A vector that has the value in every lane."""
    empty = ir.VectorType(value.type, lanes)(None)
    first_lane = builder.insert_element(empty, value, INT32(0))
    return builder.shuffle_vector(first_lane, empty, ir.VectorType(INT32, lanes)(None))


def multiply_add(builder: Any, total: Any, left: Any, right: Any) -> Any:
    """`total + left * right`"""
    return builder.fadd(total, builder.fmul(left, right, flags=FUSED), flags=FUSED)


def prefetch_line(builder: Any, pointer: Any, level: int) -> None:
    """Ask for the cache line at `pointer`, without waiting for it."""
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, INT32, INT32, INT32])
    prefetch = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], kind)
    for_reading, as_data = INT32(0), INT32(1)
    address = builder.bitcast(pointer, cgutils.voidptr_t)
    builder.call(prefetch, [address, for_reading, INT32(level), as_data])


@intrinsic
def prefetch_item(typing: Any, array: Any, index: Any) -> Any:
    """Start bringing `array[index]` into the cache. An index out of bounds does no harm."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        items = array_argument(context, builder, signature, arguments, 0)
        prefetch_line(builder, builder.gep(items.data, [arguments[1]]), FIRST_LEVEL)

    return types.void(array, types.int64), generate
