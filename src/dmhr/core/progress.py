"""Progress lines for the logs of long jobs."""

import logging
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import timedelta
from typing import IO, TypeVar

log = logging.getLogger("dmhr")
T = TypeVar("T")
_MB = 2**20
# A reader calls this with its file on disk as soon as that is open.
Tell = Callable[[IO[bytes]], object]


class Progress:
    """Logs the amount done, the rate and, when the total is known, the time left."""

    def __init__(self, task: str, unit: str, total: float | None = None, every: float = 30) -> None:
        self.task = task
        self.unit = unit
        self.total = total
        self.every = every  # seconds between lines
        self.done = 0.0
        self.started = self.logged = time.monotonic()

    def advance(self, amount: float = 1) -> None:
        self.done += amount
        if time.monotonic() - self.logged >= self.every:
            self.report()

    def report(self) -> None:
        self.logged = time.monotonic()
        rate = self.done / max(self.logged - self.started, 1e-9)
        shown = f"{rate:,.0f}" if rate >= 10 else f"{rate:.2g}"
        line = f"{self.task}: {self.done:,.0f} {self.unit}, {shown} a second"
        if self.total and rate:
            left = timedelta(seconds=round(max(self.total - self.done, 0) / rate))
            line += f", {min(self.done / self.total, 1):.0%} done, {left} left"
        log.info(line)


def tracked(items: Collection[T], task: str, unit: str) -> Iterator[T]:
    progress = Progress(task, unit, len(items))
    for item in items:
        yield item
        progress.advance()


def tracked_files(
    task: str, sizes: list[int], read: Callable[[int, Tell], Iterable[T]]
) -> Iterator[T]:
    """All that `read(n, tell)` yields for each file n, with progress measured in bytes on disk."""
    progress = Progress(task, "MB", sum(sizes) / _MB)
    bytes_before = 0
    opened: list[tuple[IO[bytes], int]] = []

    def tell(file: IO[bytes]) -> None:
        opened.append((file, file.tell()))

    for number, size in enumerate(sizes):
        for item in read(number, tell):
            yield item
            file, start = opened[-1]
            if not file.closed:
                bytes_read = bytes_before + file.tell() - start
                progress.advance(bytes_read / _MB - progress.done)
        bytes_before += size
        opened.clear()
