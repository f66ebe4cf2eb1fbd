"""The inner loop of A·Aᵀ·X, written in LLVM vectors so that a context's sum stays in registers."""

from functools import partial
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from dmhr.kernels.compiling import compiled
from dmhr.kernels.simd import (
    FLOAT_BYTES,
    INT32,
    INT64,
    LINE_BYTES,
    SECOND_LEVEL,
    array_argument,
    broadcast,
    intrinsic,
    load_item,
    multiply_add,
    prefetch_line,
    smaller,
)

WIDTH = 32  # columns of X
_ROW = ir.VectorType(ir.FloatType(), WIDTH)
# A large vocabulary's rows are out of cache, so they are asked for this many entries early.
_ENTRIES_AHEAD = 48


@compiled()
def add_gram_product(
    indptr: np.ndarray, words: np.ndarray, values: np.ndarray, x: np.ndarray, y: np.ndarray
) -> None:
    """y += A·Aᵀ·x for these contexts. All is contiguous: int32 words, and the rest float32."""
    for context in range(len(indptr) - 1):
        _gather_scatter(indptr[context], indptr[context + 1], words, values, x, y)


@intrinsic
def _gather_scatter(
    typing: Any, start: Any, end: Any, words: Any, values: Any, x: Any, y: Any
) -> Any:
    """With a = one context's entries: y[words] += outer(a, a @ x[words])."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array_at = partial(array_argument, context, builder, signature, arguments)
        start, end = arguments[:2]
        words, values, x, y = array_at(2), array_at(3), array_at(4), array_at(5)
        last_entry = builder.sub(words.nitems, INT64(1))

        def row_of(matrix: Any, entry: Any) -> Any:
            word = builder.zext(load_item(builder, words.data, entry), INT64)
            return builder.gep(builder.bitcast(matrix.data, _ROW.as_pointer()), [word])

        def add_scaled(target: Any, entry: Any, row: Any) -> None:
            value = broadcast(builder, load_item(builder, values.data, entry), WIDTH)
            before = builder.load(target, align=FLOAT_BYTES)
            builder.store(multiply_add(builder, before, value, row), target, align=FLOAT_BYTES)

        def prefetch_coming(matrix: Any, entry: Any) -> None:
            coming = smaller(builder, builder.add(entry, INT64(_ENTRIES_AHEAD)), last_entry)
            _prefetch_row(builder, row_of(matrix, coming))

        total = cgutils.alloca_once_value(builder, _ROW(None))
        with cgutils.for_range_slice(builder, start, end, INT64(1)) as (entry, _):
            prefetch_coming(x, entry)
            add_scaled(total, entry, builder.load(row_of(x, entry), align=FLOAT_BYTES))
        gathered = builder.load(total)
        with cgutils.for_range_slice(builder, start, end, INT64(1)) as (entry, _):
            prefetch_coming(y, entry)
            add_scaled(row_of(y, entry), entry, gathered)
        return context.get_dummy_value()

    return types.void(types.int64, types.int64, words, values, x, y), generate


def _prefetch_row(builder: Any, row: Any) -> None:
    first_byte = builder.bitcast(row, cgutils.voidptr_t)
    for offset in range(0, WIDTH * FLOAT_BYTES, LINE_BYTES):
        prefetch_line(builder, builder.gep(first_byte, [INT32(offset)]), SECOND_LEVEL)
