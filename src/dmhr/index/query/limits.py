"""What one query may cost, so that no query takes a server or a machine from its users."""

import time
from collections.abc import Callable
from contextvars import ContextVar

from dmhr.errors import InputError

MOST_SECONDS = 30
# Partial matches that are followed at once, and hits that are held for sorting.
MOST_SPANS = 20_000_000
_ADVICE = "Make it narrower: add a word, shorten its gaps, or limit it to a part of the corpus"

# Called at every check, with the number of matches held if that is known. A server sets it, to
# stop a query that nobody waits for, or one costly query too many.
supervisor = ContextVar[Callable[[int], None]]("supervisor", default=lambda spans: None)


class TooCostly(InputError):
    """A query that was stopped at a limit."""


class Deadline:
    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._started = time.monotonic()

    def check(self) -> None:
        if time.monotonic() - self._started > MOST_SECONDS:
            raise TooCostly(f"the query was stopped at the limit of {MOST_SECONDS} s. {_ADVICE}")
        supervisor.get()(0)


def require_room(held: int, most: int | None = None, what: str = "matches held at once") -> None:
    most = most or MOST_SPANS
    if held > most:
        raise TooCostly(f"the query was stopped at the limit of {most:,} {what}. {_ADVICE}")
    supervisor.get()(held)
