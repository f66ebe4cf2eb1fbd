"""A table of the report as TSV and as LaTeX, in the shape in which it is shown."""

import base64
import re

import pandas as pd

from dmhr.core.tables import format_table
from dmhr.report.views import Cell, number

_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {"<": "$<$", ">": "$>$", "−": "$-$", "†": r"$^\dagger$", "±": r"$\pm$", "×": r"$\times$"}
_LATEX |= {"\N{NO-BREAK SPACE}": "~", "[": "{[}", "]": "{]}"} | {c: f"\\{c}" for c in "&%$#_{}"}


def as_shown(frame: pd.DataFrame) -> pd.DataFrame:
    cells = frame.map(lambda value: str(value) if isinstance(value, Cell) else number(value))
    return cells.rename(columns=lambda name: name.replace("_", " "))


def as_latex(frame: pd.DataFrame, note: str) -> str:
    def line(cells: list[str]) -> str:
        return " & ".join("".join(_LATEX.get(c, c) for c in cell) for cell in cells) + r" \\"

    shown = as_shown(frame)
    sides = "".join("r" if re.match(r"-?\d", cell) else "l" for cell in shown.iloc[0])
    rows = [line(list(shown)), r"\midrule", *map(line, shown.to_numpy().tolist()), r"\bottomrule"]
    start = [f"% Needs booktabs. {note}".strip(), rf"\begin{{tabular}}{{{sides}}}", r"\toprule"]
    return "\n".join([*start, *rows, r"\end{tabular}", ""])


def addresses(frame: pd.DataFrame, note: str) -> dict[str, str]:
    """For each extension, an address that holds the file, so that the page needs no others."""
    files = {"tsv": format_table(as_shown(frame)), "tex": as_latex(frame, note)}
    return {
        ending: "data:text/plain;charset=utf-8;base64," + base64.b64encode(text.encode()).decode()
        for ending, text in files.items()
    }
