"""What every workflow script does first: set up its log, and record what it costs."""

import atexit
import logging
import os
import re
import resource
import sys
import time
from pathlib import Path
from types import TracebackType
from typing import Any

from dmhr.core.files import write_json
from dmhr.core.progress import log
from dmhr.errors import InputError


def start(job: Any) -> Any:
    """Take the script's `snakemake` object, and return the rule's settings."""
    log_file = Path(job.log[0])
    log.setLevel(logging.INFO)
    # Jobs of one rule share the terminal, so each line names its model or shard too.
    name = " ".join(dict.fromkeys([job.rule, log_file.stem]))
    form = logging.Formatter("%(asctime)s %(job)s: %(message)s", "%H:%M:%S", defaults={"job": name})
    for handler in (logging.FileHandler(log_file, "w", "utf-8"), logging.StreamHandler()):
        handler.setFormatter(form)
        log.addHandler(handler)
    sys.excepthook = _log_failure
    atexit.register(_record_usage, job, log_file.with_suffix(".usage.json"), time.monotonic())
    return job.params.get("settings")


def _log_failure(kind: type, error: BaseException, trace: TracebackType | None) -> None:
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
