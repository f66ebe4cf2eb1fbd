"""Progress lines for UDPipe's trainer, which writes only to the process's standard error."""

import multiprocessing
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from dmhr.config.annotators import UdpipeSettings
from dmhr.core.progress import Progress, log

_STDERR = 2


def log_training(lines: Iterable[str], settings: UdpipeSettings, tokens: int) -> None:
    """Log the trainer's lines. Each iteration reads the treebank's `tokens` once."""
    progress = None
    for line in lines:
        log.info("%s", line.rstrip())
        if line.startswith("Training tagger"):
            total = tokens * settings.tagger_iterations
            progress = Progress("Training the tagger", "tokens", total, every=0)
        elif line.startswith("Parser network"):
            total = tokens * settings.parser_iterations
            progress = Progress("Training the parser", "tokens", total, every=0)
        elif progress and line.startswith("Iteration"):
            progress.advance(tokens)


@contextmanager
def logged_training(settings: UdpipeSettings, tokens: int) -> Iterator[None]:
    """Meanwhile, pipe the standard error to a process that runs `log_training` on it."""
    read_end, write_end = os.pipe()

    def follow() -> None:
        os.close(write_end)
        with open(read_end, encoding="utf-8", errors="replace") as lines:
            log_training(lines, settings, tokens)

    # A thread would never run: the trainer holds the interpreter's lock throughout.
    follower = multiprocessing.get_context("fork").Process(target=follow)
    follower.start()
    sys.stderr.flush()
    usual_stderr = os.dup(_STDERR)
    os.dup2(write_end, _STDERR)
    try:
        yield
    finally:
        os.dup2(usual_stderr, _STDERR)
        for descriptor in (read_end, write_end, usual_stderr):
            os.close(descriptor)
        follower.join()
