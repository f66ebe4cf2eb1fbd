"""What the commands have in common: their options, opening an experiment, and showing a table."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dmhr.api.sheets import Rows, kind_of
from dmhr.cli.printing import print_delimited, print_json, print_table
from dmhr.core.text import counted
from dmhr.errors import InputError
from dmhr.report.labels import SYNTHETIC

if TYPE_CHECKING:
    import pandas as pd

    from dmhr.api.experiment import Experiment


ROWS_OF_A_SCREEN = 20


class Format(StrEnum):
    table = "table"
    tsv = "tsv"
    csv = "csv"
    json = "json"


Name = Annotated[
    str | None,
    typer.Option("--experiment", "-e", help="A name or results folder, if there are several."),
]
ModelName = Annotated[
    str | None, typer.Option("--model", "-m", help="By default the recommended one.")
]
Top = Annotated[int, typer.Option("--top", "-n", min=1, help="How many to show.")]
TopOrAll = Annotated[
    int | None,
    typer.Option("--top", "-n", min=1, help="How many to show; 20 on the screen, all in a file."),
]
All = Annotated[bool, typer.Option("--all", help="Every row.")]
Shape = Annotated[Format, typer.Option("--format", "-f")]
File = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="Write the table to an .xlsx, .csv or .tsv file."),
]
Where = Annotated[
    list[str] | None,
    typer.Option(
        "--in",
        help="Only this source, or field=value. Repeat it for other values, or for other fields.",
    ),
]
Table = Annotated[
    list[Path] | None,
    typer.Option(
        help="Your table of decisions; by default decisions.tsv. "
        "Repeat it to count several: new rows go to the first."
    ),
]
Encoding = Annotated[str, typer.Option(help="For instance windows-1250.")]


def open_experiment(name: str | None, decisions: list[Path] | None = None) -> "Experiment":
    from dmhr.api.experiment import Experiment

    experiment = Experiment(name, decisions)
    if experiment.run.is_synthetic:
        print(SYNTHETIC, file=sys.stderr)
    return experiment


def rows_wanted(top: int | None, every: bool, by_default_all: bool) -> int | None:
    """For the options `TopOrAll` and `All`. None is all rows."""
    if every and top:
        raise InputError("give either --all or --top")
    if top or every or by_default_all:
        return top
    return ROWS_OF_A_SCREEN


def words_of(table: "pd.DataFrame") -> list[str]:
    """The words that a look-up took the user's text for."""
    return [resolved.word for resolved in table.attrs["words"]]


class Destination:
    """Where a command's table goes: to a file, or else to standard output in some format."""

    def __init__(self, experiment: "Experiment", shape: Format, file: Path | None) -> None:
        if file and shape not in (kind_of(file), Format.table):
            raise InputError(f"the name {file} sets the format: leave out `-f {shape}`")
        self._experiment, self._shape, self._file = experiment, shape, file
        self.is_screen = shape is Format.table and not file

    def show(self, table: "pd.DataFrame", title: str = "", keeps_title: bool = False) -> None:
        """Data has no title. With `keeps_title`, that goes to standard error."""
        if keeps_title and not self.is_screen:
            typer.echo(title, err=True)
        self.show_rows(Rows.of(table), title)

    def show_rows(self, table: Rows, title: str = "") -> None:
        if self._file:
            self._experiment.export_table(table, self._file)
            typer.echo(f"Wrote {counted(table.size, 'row')} to {self._file}", err=True)
        else:
            _print(table, self._shape, title)


def show(table: "pd.DataFrame", shape: Format, title: str = "") -> None:
    """For a table that is never written to a file."""
    _print(Rows.of(table), shape, title)


def _print(table: Rows, shape: Format, title: str) -> None:
    if shape is Format.tsv:
        print_delimited(table.columns, table.rows, "\t")
    elif shape is Format.csv:
        print_delimited(table.columns, table.rows, ",")
    elif shape is Format.json:
        print_json(table.columns, table.rows)
    else:
        print_table(table.columns, list(table.rows), title)
