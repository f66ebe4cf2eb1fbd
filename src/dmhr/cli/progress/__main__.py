"""The `snakemake` command, with the logger plugin of `events.py` beside any that a profile names.

The plugin is registered here and not installed, so other workflows never load it.
"""

import atexit
import gc
import sys
from contextlib import suppress

from dmhr.cli import ALLOCATIONS_BETWEEN_COLLECTIONS
from dmhr.runner import workers

_DRY_RUN = {"-n", "--dry-run", "--dryrun"}


def main() -> int:
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    # The jobs' libraries load on another core while Snakemake loads and plans.
    if workers.can_fork() and _DRY_RUN.isdisjoint(sys.argv):
        with suppress(OSError):  # the first job tries again, and warns
            workers.start_server()
    return _run_snakemake()


def _run_snakemake() -> int:
    from snakemake.cli import args_to_api, parse_args
    from snakemake.exceptions import print_exception
    from snakemake_interface_logger_plugins.registry import LoggerPluginRegistry

    from dmhr.cli.progress import events

    LoggerPluginRegistry().register_plugin("dmhr", events)
    try:
        parser, options = parse_args(sys.argv[1:])
        options.logger = [*options.logger, "dmhr"]
        return 0 if args_to_api(options, parser) else 1
    except Exception as error:
        print_exception(error)
        return 1


if __name__ == "__main__":
    sys.exit(main())
