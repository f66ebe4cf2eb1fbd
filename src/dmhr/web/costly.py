"""Sharing the server among searches, so that a few costly ones take neither its threads nor memory.

Every search may start. One that turns out to be costly needs one of a few places to go on.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from werkzeug.exceptions import RequestTimeout, TooManyRequests

from dmhr.index.query.limits import supervisor

MOST_COSTLY = 2
# A search is costly once it has taken this long, or holds so many matches.
QUICK_SECONDS = 2
QUICK_SPANS = 2_000_000
_BUSY = (
    f"This search is a long one, and the server is busy with {MOST_COSTLY} others. "
    "Try again when one of them has ended."
)


class CostlySearches:
    def __init__(self) -> None:
        self._places = threading.BoundedSemaphore(MOST_COSTLY)

    @contextmanager
    def supervising(self, is_abandoned: Callable[[], bool]) -> Iterator[None]:
        """Watch the searches that this thread makes meanwhile."""
        started, has_place = time.monotonic(), False

        def check(spans: int) -> None:
            nonlocal has_place
            if is_abandoned():
                raise RequestTimeout("The page no longer waits for this search.")
            is_costly = spans > QUICK_SPANS or time.monotonic() - started > QUICK_SECONDS
            if is_costly and not has_place:
                has_place = self._places.acquire(blocking=False)
                if not has_place:
                    raise TooManyRequests(_BUSY)

        previous = supervisor.set(check)
        try:
            yield
        finally:
            supervisor.reset(previous)
            if has_place:
                self._places.release()
