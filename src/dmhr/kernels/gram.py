"""The inner loop of A·Aᵀ·X, written in LLVM vectors so that a context's sum stays in registers."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

from dmhr.kernels.simd import broadcast

WIDTH = 32  # columns of X
_AHEAD = 48


@intrinsic
def _gather_scatter(
    typing: Any, start: Any, end: Any, words: Any, values: Any, x: Any, y: Any
) -> Any:
    """With a = one context's entries: y[words] += outer(a, a @ x[words])."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(ir.FloatType(), WIDTH)
        word_data, value_data, x_data, y_data = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip(signature.args[2:], arguments[2:], strict=True)
        )
        zero, step = ir.Constant(vector, None), context.get_constant(types.int64, 1)

        def row_and_value(data: Any, entry: Any) -> tuple[Any, Any]:
            word = builder.zext(builder.load(builder.gep(word_data, [entry])), ir.IntType(64))
            value = builder.load(builder.gep(value_data, [entry]))
            row = builder.gep(builder.bitcast(data, vector.as_pointer()), [word])
            return row, broadcast(builder, value, vector.count)

        def add_product(target: Any, left: Any, right: Any) -> None:
            product = builder.fmul(left, right, flags=["contract"])
            total = builder.fadd(builder.load(target, align=4), product, flags=["contract"])
            builder.store(total, target, align=4)

        def prefetch(row: Any) -> None:
            byte, i32 = ir.IntType(8).as_pointer(), ir.IntType(32)
            kind = ir.FunctionType(ir.VoidType(), [byte, i32, i32, i32])
            fetch = builder.module.declare_intrinsic("llvm.prefetch", [byte], kind)
            for offset in range(0, 4 * WIDTH, 64):
                line = builder.gep(builder.bitcast(row, byte), [i32(offset)])
                builder.call(fetch, [line, i32(0), i32(2), i32(1)])

        last = builder.sub(
            context.make_array(signature.args[2])(context, builder, arguments[2]).nitems, step
        )
        total = cgutils.alloca_once_value(builder, zero)
        with cgutils.for_range_slice(builder, arguments[0], arguments[1], step) as (entry, _):
            # A large vocabulary's rows are out of cache, so they are asked for well ahead.
            ahead = builder.add(entry, ir.IntType(64)(_AHEAD))
            ahead = builder.select(builder.icmp_signed("<", ahead, last), ahead, last)
            prefetch(row_and_value(x_data, ahead)[0])
            prefetch(row_and_value(y_data, entry)[0])
            row, value = row_and_value(x_data, entry)
            add_product(total, value, builder.load(row, align=4))
        gathered = builder.load(total)
        with cgutils.for_range_slice(builder, arguments[0], arguments[1], step) as (entry, _):
            row, value = row_and_value(y_data, entry)
            add_product(row, value, gathered)
        return context.get_dummy_value()

    return types.void(types.int64, types.int64, words, values, x, y), generate


@njit(cache=True, nogil=True)
def add_gram_product(
    indptr: np.ndarray, words: np.ndarray, values: np.ndarray, x: np.ndarray, y: np.ndarray
) -> None:
    """y += A·Aᵀ·x for these contexts. All is contiguous: int32 words, and the rest float32."""
    for context in range(len(indptr) - 1):
        _gather_scatter(indptr[context], indptr[context + 1], words, values, x, y)  # type: ignore[call-arg]
