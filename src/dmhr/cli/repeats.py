"""An option that takes one value is an error when given twice. Typer would keep the last."""

from collections import Counter
from typing import Any, TypeGuard

import typer
from typer.core import TyperGroup, TyperOption

from dmhr.errors import InputError

# Snakemake's short options that take values, and their long names.
_LONG_NAMES = {
    "-C": "--config",
    "-c": "--cores",
    "-j": "--jobs",
    "-R": "--forcerun",
    "-U": "--until",
    "-O": "--omit-from",
    "-P": "--prioritize",
    "-T": "--retries",
    "-d": "--directory",
    "-s": "--snakefile",
    "-e": "--executor",
    "-w": "--latency-wait",
}


class GroupThatRefusesRepeats(TyperGroup):
    """It checks every command of the app. An option whose type is a list may be repeated."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, arguments = super().resolve_command(ctx, args)
        if command is not None:
            # A lenient parse, which leaves every other mistake for the real one to report.
            context = command.context_class(
                command, ctx, name, resilient_parsing=True, **command.context_settings
            )
            _, _, parameters = command.make_parser(context).parse_args(list(arguments))
            for parameter, times in Counter(parameters).items():
                if times > 1 and _would_lose_a_value(parameter):
                    problem = f"it is given {times} times, but takes one value"
                    raise typer.BadParameter(problem, context, parameter)
        return name, command, arguments


def _would_lose_a_value(parameter: object) -> TypeGuard[TyperOption]:
    if not isinstance(parameter, TyperOption) or parameter.multiple:
        return False
    # A flag says the same each time, unless it has an opposite, as `--no-examples` does.
    return not parameter.is_flag or bool(parameter.secondary_opts)


def refuse_repeated_snakemake_options(words: list[str]) -> None:
    """`dmhr run` passes these on unparsed, and Snakemake too would keep only the last."""
    names = [
        word.partition("=")[0] if word.startswith("--") else _LONG_NAMES.get(word[:2])
        for word in words
    ]
    for name, times in Counter(names).items():
        if name and times > 1:
            raise InputError(f"{name} is given {times} times: give it once, with all its values")
