"""Shared by the kernels that are written in LLVM's vector instructions."""

from typing import Any

from llvmlite import ir


def broadcast(builder: Any, value: Any, lanes: int) -> Any:
    """A vector that has the value in every lane."""
    empty = ir.VectorType(value.type, lanes)(None)
    first_lane = builder.insert_element(empty, value, ir.IntType(32)(0))
    return builder.shuffle_vector(first_lane, empty, ir.VectorType(ir.IntType(32), lanes)(None))
