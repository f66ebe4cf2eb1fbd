"""Imported once by the process that local jobs are forked from. See `workers.py`."""

import gc
import os
from importlib import import_module

# A thread does not survive a fork, so no library may start any here.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

for name in (
    *("pandas", "pyarrow.compute", "pyarrow.dataset", "pyarrow.parquet"),
    *("scipy.linalg", "scipy.sparse", "scipy.special", "dmhr.runner.workers"),
    *("snakemake.iocontainers", "snakemake.logging"),
):
    import_module(name)


@import_module("numba").njit(cache=True)
def _start_numba() -> None:
    """The first compiled function of a process takes a quarter of a second to load."""


_start_numba()
gc.set_threshold(100_000)  # jobs make millions of small objects, and hardly any cycles
gc.freeze()  # or each job's first collection would copy all these pages
