"""Imported once by the process that local jobs are forked from. See `workers.py`."""

import gc
import os
from importlib import import_module

_MODULES = (
    "pandas",
    "pyarrow.compute",
    "pyarrow.dataset",
    "pyarrow.parquet",
    "scipy.linalg",
    "scipy.sparse",
    "scipy.special",
    "dmhr.config.settings",
    "dmhr.core.download",
    "dmhr.runner.job",
    "dmhr.runner.workers",
    "snakemake.io",
    "snakemake.iocontainers",
    "snakemake.logging",
)

gc.set_threshold(100_000)  # imports and jobs make millions of objects, and hardly any cycles
# A thread does not survive a fork, so no library may start any here.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
for module in _MODULES:
    import_module(module)
import_module("dmhr.kernels.compiling").warm_up()

gc.freeze()  # or each job's first collection would copy all these pages
