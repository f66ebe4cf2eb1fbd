"""A table of the report as files: TSV for a spreadsheet, and LaTeX for a paper."""

import base64
from typing import Any

import pandas as pd

from dmhr.core.tables import format_table
from dmhr.report.cells import MAIN, Cell, heading
from dmhr.report.latex import as_latex


def as_tsv(frame: pd.DataFrame) -> str:
    """Each number has a column of its own, so that a spreadsheet can compute with it."""
    columns = {}
    for name in frame:
        figures = pd.DataFrame([_figures(value) for value in frame[name]])
        for figure in figures:
            if figure == MAIN:
                columns[heading(name)] = figures[figure]
            elif figures[figure].notna().any():
                columns[f"{heading(name)}: {figure}"] = figures[figure]
    # Counts stay whole beside an empty cell.
    return format_table(pd.DataFrame(columns).convert_dtypes())


def _figures(value: Any) -> dict[str, Any]:
    if not isinstance(value, Cell):
        return {MAIN: value}
    return dict(value.figures) or {MAIN: str(value)}


def addresses(frame: pd.DataFrame, note: str) -> dict[str, str]:
    """For each extension, an address that holds the file, so that the page needs no others."""
    files = {"tsv": as_tsv(frame), "tex": as_latex(frame, note)}
    return {
        ending: "data:text/plain;charset=utf-8;base64," + base64.b64encode(text.encode()).decode()
        for ending, text in files.items()
    }
