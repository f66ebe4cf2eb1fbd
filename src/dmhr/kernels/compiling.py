"""Compiling with numba, under one cache key for this whole folder.

numba's own cache watches only the file that defines a function. It misses an edit to a function,
an intrinsic or a constant that was compiled in from another file, and then runs the old code.
"""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from llvmlite import binding
from numba import njit

HAS_AVX512 = bool(binding.get_host_cpu_features().get("avx512f"))


def compiled(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """`numba.njit` with these options, cached on disk and free of the interpreter's lock."""

    def decorate(function: Callable[..., Any]) -> Any:
        # numba names a function's cache files by its qualified name.
        function.__qualname__ += f"_{_cache_key()}"
        try:
            return njit(function, cache=True, nogil=True, **options)
        except RuntimeError:
            # Neither the package nor the user's cache can be written, so each process compiles.
            return njit(function, nogil=True, **options)

    return decorate


@cache
def _cache_key() -> str:
    # Unlike machines may share one installation. numba would give their code the same file names,
    # and two that compile at the same time could then load each other's.
    processor = [binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()]
    key = hashlib.sha256(repr(processor).encode())
    for file in sorted(Path(__file__).parent.glob("[!.]*.py")):
        key.update(file.read_bytes())
    return key.hexdigest()[:12]


@compiled()
def warm_up() -> None:
    """The first compiled function of a process takes a quarter of a second to load."""
