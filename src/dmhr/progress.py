"""Progress lines for the logs of long jobs."""

import logging
import time
from datetime import timedelta

log = logging.getLogger("dmhr")


class Progress:
    """Logs the amount done, the rate and, when the total is known, the time left."""

    def __init__(self, task: str, unit: str, total: float | None = None, every: float = 30) -> None:
        self.task, self.unit, self.total, self.every = task, unit, total, every
        self.done = 0.0
        self.started = self.logged = time.monotonic()

    def advance(self, amount: float = 1) -> None:
        self.done += amount
        if time.monotonic() - self.logged >= self.every:
            self.report()

    def report(self) -> None:
        self.logged = time.monotonic()
        rate = self.done / max(self.logged - self.started, 1e-9)
        line = f"{self.task}: {self.done:,.0f} {self.unit}, {rate:,.1f} a second"
        if self.total and rate:
            left = timedelta(seconds=round(max(self.total - self.done, 0) / rate))
            line += f", {min(self.done / self.total, 1):.0%} done, {left} left"
        log.info(line)
