"""Running one contender in a process of its own, so that its peak memory is its own."""

import logging
import multiprocessing
import os
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple

from dmhr.core.machine import peak_memory_mb, processor_name, vector_instructions
from dmhr.core.progress import log
from dmhr.errors import Unavailable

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
    contender: Contender,
    *arguments: Any,
    repeats: int = 1,
    cores: int | None = None,
    clock: Callable[[], float] = time.perf_counter,
) -> Measured:
    """The best time of `repeats`. The peak includes the interpreter and the loaded input."""
    if cores and not hasattr(os, "sched_setaffinity"):
        raise Unavailable("This benchmark limits the cores of a process, which needs Linux.")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        result = pool.submit(_run, contender, arguments, repeats, cores, clock).result()
    log.info("%s: %.2f s, %.0f MB", contender.__name__.strip("_"), result.seconds, result.peak_mb)
    return result


def _run(
    contender: Contender,
    arguments: tuple,
    repeats: int,
    cores: int | None,
    clock: Callable[[], float],
) -> Measured:
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    if cores:
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])
    work, times = contender(*arguments), []
    for _ in range(repeats):
        answer = None  # the last repeat's would count towards the peak
        started = clock()
        answer = work()
        times.append(clock() - started)
    return Measured(min(times), peak_memory_mb(), answer)


def cpu_seconds() -> float:
    """Of this process, and of the programs that it has run."""
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def hardware() -> str:
    return f"{processor_name()} ({' '.join(vector_instructions())}), {all_cores()} cores"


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
