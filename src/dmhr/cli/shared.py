"""What the commands have in common: their options, opening an experiment, and showing a table."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dmhr.cli.printing import Rows, print_json, print_table, print_tsv
from dmhr.report.labels import SYNTHETIC

if TYPE_CHECKING:
    import pandas as pd

    from dmhr.api.experiment import Experiment


class Format(StrEnum):
    table = "table"
    tsv = "tsv"
    json = "json"


Name = Annotated[
    str | None,
    typer.Option("--experiment", "-e", help="A name or results folder, if there are several."),
]
ModelName = Annotated[
    str | None, typer.Option("--model", "-m", help="By default the recommended one.")
]
Top = Annotated[int, typer.Option("--top", "-n", min=1, help="How many to show.")]
Shape = Annotated[Format, typer.Option("--format", "-f")]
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


def words_of(table: "pd.DataFrame") -> list[str]:
    """The words that a look-up took the user's text for."""
    return [resolved.word for resolved in table.attrs["words"]]


def show(table: "pd.DataFrame", shape: Format, title: str = "") -> None:
    rows = table.astype(object).where(table.notna(), None).to_dict("split")["data"]
    show_rows(list(table.columns), rows, shape, title)


def show_rows(columns: list[str], rows: Rows, shape: Format, title: str = "") -> None:
    """Only a table for the screen has its title."""
    if shape is Format.tsv:
        print_tsv(columns, rows)
    elif shape is Format.json:
        print_json(columns, rows)
    else:
        print_table(columns, rows, title)
