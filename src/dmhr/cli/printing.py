"""Printing rows as a table for the screen, as TSV or as JSON."""

import csv
import json
import sys
from collections.abc import Sequence

from dmhr.core.cells import as_text

Rows = Sequence[Sequence[object]]  # an empty cell is None

_DECIMALS_IN_DATA = 4
_WRAPPED_COLUMNS = ("example", "members", "alike")
_WIDTH_IN_A_PIPE = 400


def print_tsv(columns: list[str], rows: Rows) -> None:
    writer = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
    writer.writerow(columns)
    for row in rows:
        writer.writerow(as_text(_rounded(cell)) for cell in row)


def print_json(columns: list[str], rows: Rows) -> None:
    records = [dict(zip(columns, map(_rounded, row), strict=True)) for row in rows]
    print(json.dumps(records, ensure_ascii=False, indent=1))


def print_table(columns: list[str], rows: Rows, title: str) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, column in enumerate(columns):
        is_numeric = all(isinstance(row[place], int | float | None) for row in rows)
        table.add_column(
            column,
            # A concordance's left context stands against its match.
            justify="right" if is_numeric or column == "left" else "left",
            no_wrap=column not in _WRAPPED_COLUMNS,
            overflow="fold",
        )
    for row in rows:
        table.add_row(*map(_on_screen, columns, row))
    # Words are shown as they are, even those that look like markup.
    width = None if sys.stdout.isatty() else _WIDTH_IN_A_PIPE
    console = Console(markup=False, emoji=False, highlight=False, width=width)
    with console.capture() as captured:
        if title:
            console.print(title, style="bold")
        console.print(table if rows else "Nothing found.")
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def _rounded(cell: object) -> object:
    if isinstance(cell, float):
        return round(cell, _DECIMALS_IN_DATA) + 0.0  # adding zero turns -0.0 into 0.0
    return cell


def _on_screen(column: str, cell: object) -> str:
    if cell is None or cell is False:
        return ""
    if cell is True:
        return "yes"
    if isinstance(cell, float):
        # A column named for a model, in capitals, holds its similarity.
        is_similarity = column == "similarity" or column.isupper()
        return f"{cell:.3f}" if is_similarity else f"{cell:.1f}"
    return str(cell)
