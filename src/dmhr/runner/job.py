"""What every workflow script does first: set up its log, and record its inputs and its cost."""

import atexit
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Any

from dmhr.config.fingerprints import digest
from dmhr.core.files import write_json
from dmhr.core.machine import peak_memory_mb
from dmhr.core.provenance import Provenance
from dmhr.runner.logs import log_failure, start_log

STAMP = "stamp"
# What is left to do when the script has ended, by name.
_last_steps: dict[str, Callable[[], None]] = {}


def recipe_of(code: Any, settings: Any) -> str:
    return digest([code, settings], 32)


def start(job: Any) -> Any:
    """Take the script's `snakemake` object, and return the rule's settings."""
    log_file = Path(job.log[0])
    start_log(job.rule, log_file)
    sys.excepthook = _fail
    usage_file = log_file.with_suffix(".usage.json")
    _last_steps["usage"] = partial(_record_usage, job, usage_file, time.monotonic())
    atexit.register(finish)
    # The stamp is not one of the script's own inputs. See `stamps.py`.
    if job.input and job.input[-1].endswith(f".{STAMP}"):
        _keep_provenance(job, Path(job.input.pop()))
    return job.params.get("settings")


def finish() -> None:
    while _last_steps:
        _, step = _last_steps.popitem()
        step()


def _keep_provenance(job: Any, stamp: Path) -> None:
    """Outputs have no records until the job has ended well."""
    os.utime(stamp, (0, 0))
    provenance = Provenance(Path(*stamp.parts[:2]))  # results/<experiment>
    recipe = recipe_of(job.params.code, job.params.get("settings"))
    inputs = {path: provenance.version(path) for path in job.input if provenance.holds(path)}
    for path in job.output:
        provenance.forget(path)

    def write_records() -> None:
        for path in job.output:
            provenance.write(path, recipe, inputs)

    _last_steps["records"] = write_records


def _fail(kind: type, error: BaseException, trace: TracebackType | None) -> None:
    _last_steps.pop("records", None)
    log_failure(kind, error, trace)


def _record_usage(job: Any, path: Path, started: float) -> None:
    times = os.times()
    usage = {
        "rule": job.rule,
        "seconds": time.monotonic() - started,
        "cpu_seconds": times.user + times.system + times.children_user + times.children_system,
        "peak_mb": peak_memory_mb(),
        "mem_mb": job.resources.get("mem_mb"),
        "threads": job.threads,
    }
    write_json(path, usage)
