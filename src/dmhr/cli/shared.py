"""Options and output that the commands have in common."""

import csv
import json
import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dmhr.core.cells import as_text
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
    Path | None, typer.Option(help="Your table of decisions; by default decisions.tsv.")
]
Encoding = Annotated[str, typer.Option(help="For instance windows-1250.")]


def open_experiment(name: str | None, decisions: Path | None = None) -> "Experiment":
    from dmhr.api.experiment import Experiment

    experiment = Experiment(name, decisions)
    if experiment.run.is_synthetic:
        print(SYNTHETIC, file=sys.stderr)
    return experiment


def show(table: "pd.DataFrame", shape: Format, title: str = "") -> None:
    rows = table.astype(object).where(table.notna(), None).to_dict("split")["data"]
    show_rows(list(table.columns), rows, shape, title)


def show_rows(columns: list[str], rows: Sequence[Sequence], shape: Format, title: str = "") -> None:
    """An empty cell is None."""
    if shape is Format.table:
        return _print_table(columns, rows, title)
    rows = [
        [round(cell, 4) + 0.0 if isinstance(cell, float) else cell for cell in row] for row in rows
    ]
    if shape is Format.tsv:
        writer = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
        writer.writerows([columns, *(map(as_text, row) for row in rows)])
    else:
        records = [dict(zip(columns, row, strict=True)) for row in rows]
        print(json.dumps(records, ensure_ascii=False, indent=1))


def _print_table(columns: list[str], rows: Sequence[Sequence], title: str) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    def cell(column: str, value: object) -> str:
        if isinstance(value, float):
            # A column named for a model holds its similarity.
            return f"{value:.3f}" if column == "similarity" or column.isupper() else f"{value:.1f}"
        return "" if value is None or value is False else "yes" if value is True else str(value)

    shown = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, column in enumerate(columns):
        numeric = all(isinstance(row[place], int | float | None) for row in rows)
        shown.add_column(
            column,
            justify="right" if numeric or column == "left" else "left",
            no_wrap=column not in ("example", "members", "alike"),
            overflow="fold",
        )
    for row in rows:
        shown.add_row(*map(cell, columns, row))
    # Words are shown as they are, even those that look like markup.
    width = None if sys.stdout.isatty() else 400
    console = Console(markup=False, emoji=False, highlight=False, width=width)
    with console.capture() as captured:
        if title:
            console.print(title, style="bold")
        console.print(shown if rows else "Nothing found.")
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))
