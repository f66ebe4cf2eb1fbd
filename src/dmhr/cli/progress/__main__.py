"""The `snakemake` command, with the logger plugin of `events.py` beside any that a profile names.

The plugin is registered here and not installed, so other workflows never load it.
"""

import sys

from snakemake.cli import args_to_api, parse_args
from snakemake.exceptions import print_exception
from snakemake_interface_logger_plugins.registry import LoggerPluginRegistry

from dmhr.cli.progress import events


def main() -> int:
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
