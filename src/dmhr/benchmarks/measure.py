"""Running one contender in a process of its own, so that its peak memory is its own."""

import logging
import multiprocessing
import os
import platform
import re
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from dmhr.core.machine import peak_memory_mb, vector_instructions
from dmhr.core.progress import log

# Loads its input, and returns the work to be timed.
Contender = Callable[..., Callable[[], Any]]


class Measured(NamedTuple):
    seconds: float
    peak_mb: float
    answer: Any


class PeerRow(NamedTuple):
    """A row of `benchmarks.tsv`."""

    stage: str
    peer: str
    ratio: float  # how many times as long the peer takes
    ours_s: float
    peer_s: float
    ours_mb: int
    peer_mb: int
    agreement: str
    input: str


def measure(
    contender: Contender, *arguments: Any, repeats: int = 1, cores: int | None = None
) -> Measured:
    """The best time of `repeats`. The peak includes the interpreter and the loaded input."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        result = pool.submit(_run, contender, arguments, repeats, cores).result()
    log.info("%s: %.2f s, %.0f MB", contender.__name__.strip("_"), result.seconds, result.peak_mb)
    return result


def _run(contender: Contender, arguments: tuple, repeats: int, cores: int | None) -> Measured:
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    if cores:
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])
    work, times = contender(*arguments), []
    for _ in range(repeats):
        answer = None  # the last repeat's would count towards the peak
        started = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - started)
    return Measured(min(times), peak_memory_mb(), answer)


def all_cores() -> int:
    return len(os.sched_getaffinity(0))


def hardware() -> str:
    names = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = names[0] if names else platform.machine()
    return f"{processor} ({' '.join(vector_instructions())}), {all_cores()} cores"


def row(
    stage: str, peer: str, ours: Measured, theirs: Measured, agreement: str, workload: str
) -> PeerRow:
    return PeerRow(
        stage=stage,
        peer=peer,
        ratio=theirs.seconds / ours.seconds,
        ours_s=ours.seconds,
        peer_s=theirs.seconds,
        ours_mb=round(ours.peak_mb),
        peer_mb=round(theirs.peak_mb),
        agreement=agreement,
        input=workload,
    )
