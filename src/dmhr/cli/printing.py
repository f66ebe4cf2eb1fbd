"""Printing rows as a table for the screen, or as TSV, CSV or JSON for another program."""

import csv
import json
import sys
from collections.abc import Iterable, Sequence

from dmhr.api.sheets import rounded
from dmhr.core.cells import as_text

Row = Sequence[object]  # an empty cell is None

_WRAPPED_COLUMNS = ("example", "members", "alike", "meaning", "english", "gloss", "hypernyms")
_WIDTH_IN_A_PIPE = 400


def print_delimited(columns: list[str], rows: Iterable[Row], delimiter: str) -> None:
    writer = csv.writer(sys.stdout, delimiter=delimiter, lineterminator="\n")
    writer.writerow(map(as_text, columns))
    for row in rows:
        writer.writerow(as_text(rounded(cell)) for cell in row)


def print_json(columns: list[str], rows: Iterable[Row]) -> None:
    """Row by row, since a concordance may have millions."""
    print("[", end="")
    separator = ""
    for row in rows:
        record = dict(zip(columns, map(rounded, row), strict=True))
        text = json.dumps(record, ensure_ascii=False, indent=1)
        print(separator + f"\n{text}".replace("\n", "\n "), end="")
        separator = ","
    print("\n]" if separator else "]")


def print_table(columns: list[str], rows: Sequence[Row], title: str) -> None:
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


def _on_screen(column: str, cell: object) -> str:
    if cell is None or cell is False:
        return ""
    if cell is True:
        return "yes"
    if isinstance(cell, float) and column == "per_million":
        return f"{cell:.2f}"
    if isinstance(cell, float):
        # A column named for a model, in capitals, holds its similarity.
        is_similarity = column == "similarity" or column.isupper()
        return f"{cell:.3f}" if is_similarity else f"{cell:.1f}"
    return str(cell)
