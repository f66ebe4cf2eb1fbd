"""The `dmhr` command. Each command imports what it needs when run, so that all start quickly."""

import atexit
import gc
import logging
import signal
import sys

import typer

from dmhr.cli import decisions, dictionary, exchange, inspect, lookup, searching, workflow
from dmhr.cli.repeats import GroupThatRefusesRepeats
from dmhr.errors import InputError, Unavailable

# Searching freshly imported modules for garbage would take a sixth of a look-up's time.
ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000

app = typer.Typer(
    cls=GroupThatRefusesRepeats,
    help="Distributional semantics of Croatian.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for group in (workflow, lookup, searching, dictionary, decisions, exchange, inspect):
    app.add_typer(group.app)


def main() -> None:
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    logging.basicConfig(format="%(message)s")
    # `dmhr ... | head` ends quietly. The server, though, must outlive a browser that hangs up.
    if sys.argv[1:2] != ["serve"]:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        app()
    except (InputError, Unavailable, OSError) as error:
        sys.exit(f"Error: {error}")
