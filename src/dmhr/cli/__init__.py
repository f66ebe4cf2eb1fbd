"""The `dmhr` command. Each command imports what it needs when run, so that all start quickly."""

import atexit
import gc
import logging
import signal
import sys

import typer

from dmhr.cli import dictionary, exchange, inspect, lookup, workflow
from dmhr.errors import InputError, Unavailable

app = typer.Typer(
    help="Distributional semantics of Croatian.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for group in (workflow, lookup, dictionary, exchange, inspect):
    app.add_typer(group.app)


def main() -> None:
    # Searching freshly imported modules for garbage takes a sixth of a look-up's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    logging.basicConfig(format="%(message)s")
    if sys.argv[1:2] != ["serve"]:  # which must outlive a browser that hangs up
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # `dmhr ... | head` is not an error
    try:
        app()
    except (InputError, Unavailable, OSError) as error:
        sys.exit(f"Error: {error}")
