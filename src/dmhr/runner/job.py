"""What every workflow script does first: set up its log, and record its inputs and its cost."""

import atexit
import logging
import os
import re
import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Any

from dmhr.config.fingerprints import digest
from dmhr.core.files import write_json
from dmhr.core.progress import log
from dmhr.core.provenance import Provenance
from dmhr.errors import InputError

STAMP = "stamp"
_last_steps: dict[str, Callable[[], None]] = {}


class _Lines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record.note = "Note: " * (record.levelno == logging.WARNING)
        return super().format(record)


def recipe_of(code: Any, settings: Any) -> str:
    return digest([code, settings], 32)


def start(job: Any) -> Any:
    """Take the script's `snakemake` object, and return the rule's settings."""
    log_file = Path(job.log[0])
    log.setLevel(logging.INFO)
    # Jobs of one rule share the terminal, so each line names its model or shard too.
    name = " ".join(dict.fromkeys([job.rule, log_file.stem]))
    form = _Lines("%(asctime)s %(job)s: %(note)s%(message)s", "%H:%M:%S", defaults={"job": name})
    for handler in (logging.FileHandler(log_file, "w", "utf-8"), logging.StreamHandler()):
        handler.setFormatter(form)
        log.addHandler(handler)
    sys.excepthook = _log_failure
    usage = log_file.with_suffix(".usage.json")
    _last_steps["usage"] = partial(_record_usage, job, usage, time.monotonic())
    atexit.register(finish)
    if job.input and job.input[-1].endswith(f".{STAMP}"):
        _keep_provenance(job, Path(job.input.pop()))
    return job.params.get("settings")


def finish() -> None:
    while _last_steps:
        _last_steps.popitem()[1]()


def _keep_provenance(job: Any, stamp: Path) -> None:
    """Outputs have no records until the job has ended well."""
    os.utime(stamp, (0, 0))
    provenance = Provenance(Path(*stamp.parts[:2]))
    recipe = recipe_of(job.params.code, job.params.get("settings"))
    inputs = {path: provenance.version(path) for path in job.input if provenance.holds(path)}
    for path in job.output:
        provenance.forget(path)

    def write_records() -> None:
        for path in job.output:
            provenance.write(path, recipe, inputs)

    _last_steps["records"] = write_records


def _log_failure(kind: type, error: BaseException, trace: TracebackType | None) -> None:
    _last_steps.pop("records", None)
    if isinstance(error, InputError | OSError):
        log.error("Error: %s", error)
    else:
        log.error("Failed", exc_info=(kind, error, trace))


def peak_memory_mb() -> float:
    """The highest resident memory of this process or of any child."""
    # For this process, getrusage would carry over the peak of the one that started it.
    (own,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return max(int(own), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss) / 1024


def _record_usage(job: Any, path: Path, started: float) -> None:
    usage = {
        "rule": job.rule,
        "seconds": time.monotonic() - started,
        "cpu_seconds": sum(os.times()[:4]),
        "peak_mb": peak_memory_mb(),
        "mem_mb": job.resources.get("mem_mb"),
        "threads": job.threads,
    }
    write_json(path, usage)
