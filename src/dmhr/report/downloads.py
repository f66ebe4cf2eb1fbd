"""A table of the report as TSV and as LaTeX, in the shape in which it is shown."""

import base64
import re
from collections.abc import Iterable

import pandas as pd

from dmhr.core.tables import format_table
from dmhr.report.views import Cell, number

_LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": "$<$",
        ">": "$>$",
        "−": "$-$",
        "†": r"$^\dagger$",
        "±": r"$\pm$",
        "×": r"$\times$",
        "\N{NO-BREAK SPACE}": "~",
        "[": "{[}",
        "]": "{]}",
    }
)
_STARTS_AS_NUMBER = re.compile(r"-?\d")


def as_shown(frame: pd.DataFrame) -> pd.DataFrame:
    cells = frame.map(lambda value: str(value) if isinstance(value, Cell) else number(value))
    return cells.rename(columns=lambda name: name.replace("_", " "))


def as_latex(frame: pd.DataFrame, note: str) -> str:
    shown = as_shown(frame)
    alignments = "".join("r" if _STARTS_AS_NUMBER.match(cell) else "l" for cell in shown.iloc[0])
    lines = [
        f"% Needs booktabs. {note}".strip(),
        rf"\begin{{tabular}}{{{alignments}}}",
        r"\toprule",
        _latex_row(shown.columns),
        r"\midrule",
    ]
    lines += [_latex_row(cells) for cells in shown.to_numpy()]
    lines += [r"\bottomrule", r"\end{tabular}"]
    return "\n".join(lines) + "\n"


def _latex_row(cells: Iterable[str]) -> str:
    return " & ".join(cell.translate(_LATEX_ESCAPES) for cell in cells) + r" \\"


def addresses(frame: pd.DataFrame, note: str) -> dict[str, str]:
    """For each extension, an address that holds the file, so that the page needs no others."""
    files = {"tsv": format_table(as_shown(frame)), "tex": as_latex(frame, note)}
    return {
        ending: "data:text/plain;charset=utf-8;base64," + base64.b64encode(text.encode()).decode()
        for ending, text in files.items()
    }
