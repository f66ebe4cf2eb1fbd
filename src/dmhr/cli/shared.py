"""Options and output that the commands have in common."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    import pandas as pd

    from dmhr.lookup.experiment import Experiment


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
    from dmhr.lookup.experiment import Experiment
    from dmhr.report.run import SYNTHETIC

    experiment = Experiment(name, decisions)
    if experiment.run["synthetic"]:
        print(SYNTHETIC, file=sys.stderr)
    return experiment


def show(table: "pd.DataFrame", shape: Format, title: str = "") -> None:
    from dmhr.core.tables import format_table

    if shape is Format.tsv:
        sys.stdout.write(format_table(table, 4))
    elif shape is Format.json:
        records = json.loads(table.to_json(orient="records", double_precision=4))
        print(json.dumps(records, ensure_ascii=False, indent=1))
    else:
        _print_table(table, title)


def _print_table(table: "pd.DataFrame", title: str) -> None:
    import pandas as pd
    from rich import box
    from rich.console import Console
    from rich.table import Table

    def cell(column: str, value: object) -> str:
        if pd.isna(value):
            return ""
        if isinstance(value, float):
            # A column named for a model holds its similarity.
            return f"{value:.3f}" if column == "similarity" or column.isupper() else f"{value:.1f}"
        return ("yes" if value else "") if isinstance(value, bool) else str(value)

    shown = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in table:
        side: Literal["left", "right"] = (
            "right" if pd.api.types.is_numeric_dtype(table[column]) or column == "left" else "left"
        )
        shown.add_column(
            column,
            justify=side,
            no_wrap=column not in ("example", "members", "alike"),
            overflow="fold",
        )
    for row in table.to_dict("records"):
        shown.add_row(*(cell(*item) for item in row.items()))
    # Words are shown as they are, even those that look like markup.
    width = None if sys.stdout.isatty() else 400
    console = Console(markup=False, emoji=False, highlight=False, width=width)
    with console.capture() as captured:
        if title:
            console.print(title, style="bold")
        console.print(shown if len(table) else "Nothing found.")
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))
