"""Progress lines for UDPipe's trainer, which writes only to the process's standard error."""

import multiprocessing
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from dmhr.core.progress import Progress, log

_STDERR = 2
_OPENINGS = {"Training tagger": "tagger", "Parser network": "parser"}


def log_training(lines: Iterable[str], settings: dict[str, int], tokens: int) -> None:
    progress = None
    for line in lines:
        log.info("%s", line.rstrip())
        for opening, part in _OPENINGS.items():
            if line.startswith(opening):
                total = tokens * settings[f"{part}_iterations"]
                progress = Progress(f"Training the {part}", "tokens", total, every=0)
        if progress and line.startswith("Iteration"):
            progress.advance(tokens)


@contextmanager
def logged_training(settings: dict[str, int], tokens: int) -> Iterator[None]:
    read, write = os.pipe()

    def follow() -> None:
        os.close(write)
        with open(read, encoding="utf-8", errors="replace") as lines:
            log_training(lines, settings, tokens)

    # A thread would never run: the trainer holds the interpreter's lock throughout.
    follower = multiprocessing.get_context("fork").Process(target=follow)
    follower.start()
    sys.stderr.flush()
    terminal = os.dup(_STDERR)
    os.dup2(write, _STDERR)
    try:
        yield
    finally:
        os.dup2(terminal, _STDERR)
        for descriptor in (read, write, terminal):
            os.close(descriptor)
        follower.join()
