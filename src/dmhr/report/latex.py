"""A table of the report as LaTeX that fits an A4 page.

Every column has a fixed width, within which its text wraps. A table that is still too wide or
too long is cut into several, each with the headings and the first column. Lengths are in points.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import pandas as pd

from dmhr.report.cells import Cell, heading, number

# The text of `\documentclass[a4paper]{article}` is 345 wide, and holds 62 small lines.
_PAGE_WIDTH = 340
_PAGE_LINES = 54
_COLUMN_GAP = 6
_NARROWEST_PROSE = 100
_LONGEST_WORD = 16  # characters; a longer word, such as an address, may break anywhere
# No character of these kinds is wider in Computer Modern at `\footnotesize`.
_CHARACTER_WIDTHS = [
    (re.compile(r"[\s.,:;()\[\]ijl!'-]"), 3.4),
    (re.compile(r"[0-9a-gknopqrstuvxyzhčćđšž–]"), 4.8),
    (re.compile(r"[A-LN-VX-Zmw%=<>±−×†_]"), 7.1),
]
_WIDEST_CHARACTER = 8.8

_TIE = "\N{NO-BREAK SPACE}"
_MAY_BREAK = "\N{ZERO WIDTH SPACE}"
_ESCAPES = str.maketrans(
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
        _TIE: "~",
        _MAY_BREAK: r"\allowbreak{}",
        "[": "{[}",
        "]": "{]}",
    }
)
_STARTS_AS_NUMBER = re.compile(r"-?\d")
# An interval, a p-value, a count and the paper's figure each stay on one line.
_KEPT_TOGETHER = re.compile(r"\d to -?\d|\b[pn] [=<] \d|\[paper \d|± \d")


class _Column(NamedTuple):
    cells: list[str]  # the heading first
    is_numeric: bool
    least_width: float
    full_width: float  # at which nothing wraps


def as_latex(frame: pd.DataFrame, note: str) -> str:
    columns = [_column(name, frame[name]) for name in frame]
    tabulars = []
    for group in _side_by_side(columns):
        widths = _widths(group)
        headings, *rows = zip(*(column.cells for column in group), strict=True)
        for page in _pages(headings, rows, widths):
            tabulars.append(_tabular(group, widths, headings, page))
    lines = [
        rf"% Needs \usepackage{{array,booktabs}} and \usepackage[T1]{{fontenc}}. {note}".strip(),
        rf"\begingroup\footnotesize\setlength{{\tabcolsep}}{{{_COLUMN_GAP / 2:g}pt}}",
        "\n\n\\medskip\n".join(tabulars),
        r"\par\endgroup",
    ]
    return "\n".join(lines) + "\n"


def _column(name: str, values: Iterable[Any]) -> _Column:
    cells = [_with_breaks(heading(name)), *map(_printed, values)]
    full_width = max(map(_width, cells))
    least_width = max(_width(word) for cell in cells for word in _words(cell))
    is_numeric = any(cells[1:]) and all(_STARTS_AS_NUMBER.match(cell) for cell in cells[1:] if cell)
    if not is_numeric:
        widest_value = max(map(_width, cells[1:]))
        least_width = max(least_width, min(widest_value, _NARROWEST_PROSE))
    return _Column(cells, is_numeric, least_width, full_width)


def _printed(value: Any) -> str:
    if isinstance(value, Cell):
        return _KEPT_TOGETHER.sub(lambda phrase: phrase[0].replace(" ", _TIE), str(value))
    return _with_breaks(number(value))


def _with_breaks(text: str) -> str:
    words = re.split(r"[ \t\r\n]+", text)
    return " ".join(_MAY_BREAK.join(word) if len(word) > _LONGEST_WORD else word for word in words)


def _words(text: str) -> list[str]:
    """The pieces between which a line may break, each with the space after it."""
    return re.split(f"(?<= )|{_MAY_BREAK}", text)


def _width(text: str) -> float:
    rest, width = text.replace(_MAY_BREAK, ""), 0.0
    for characters, each in _CHARACTER_WIDTHS:
        rest, count = characters.subn("", rest)
        width += count * each
    return width + len(rest) * _WIDEST_CHARACTER


def _spare_width(columns: list[_Column]) -> float:
    return _PAGE_WIDTH - sum(column.least_width + _COLUMN_GAP for column in columns)


def _side_by_side(columns: list[_Column]) -> list[list[_Column]]:
    """Groups of columns that fit the page. Each starts with the column that names the rows."""
    row_names, *others = columns
    groups = [[row_names]]
    for column in others:
        if len(groups[-1]) > 1 and _spare_width([*groups[-1], column]) < 0:
            groups.append([row_names])
        groups[-1].append(column)
    return groups


def _widths(columns: list[_Column]) -> list[float]:
    """The spare width goes to the columns that wrap, in proportion to what they lack."""
    lacking = [column.full_width - column.least_width for column in columns]
    granted = min(1, max(_spare_width(columns), 0) / max(sum(lacking), 1))
    return [
        column.least_width + granted * lack for column, lack in zip(columns, lacking, strict=True)
    ]


def _lines(row: Iterable[str], widths: list[float]) -> int:
    return max(_lines_of_cell(cell, width) for cell, width in zip(row, widths, strict=True))


def _lines_of_cell(text: str, width: float) -> int:
    lines, filled = 1, 0.0
    for word_width in map(_width, _words(text)):
        if filled and filled + word_width > width:
            lines, filled = lines + 1, 0.0
        filled += word_width
    return lines


def _pages(
    headings: tuple[str, ...], rows: list[tuple[str, ...]], widths: list[float]
) -> Iterator[list[tuple[str, ...]]]:
    room = _PAGE_LINES - _lines(headings, widths)
    page: list[tuple[str, ...]] = []
    filled = 0
    for row in rows:
        lines = _lines(row, widths)
        if page and filled + lines > room:
            yield page
            page, filled = [], 0
        page.append(row)
        filled += lines
    yield page


def _tabular(
    columns: list[_Column],
    widths: list[float],
    headings: tuple[str, ...],
    rows: list[tuple[str, ...]],
) -> str:
    layout = ""
    for column, width in zip(columns, widths, strict=True):
        alignment = r"\raggedleft" if column.is_numeric else r"\raggedright"
        layout += rf">{{{alignment}\arraybackslash}}p{{{width:.1f}pt}}"
    lines = [rf"\noindent\begin{{tabular}}{{{layout}}}", r"\toprule", _row(headings), r"\midrule"]
    lines += map(_row, rows)
    lines += [r"\bottomrule", r"\end{tabular}"]
    return "\n".join(lines)


def _row(cells: Iterable[str]) -> str:
    return " & ".join(cell.translate(_ESCAPES) for cell in cells) + r" \\"
