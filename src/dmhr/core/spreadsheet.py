"""Read a table as a spreadsheet saves it, or as a person types it. Every cell stays text."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from dmhr.core.files import StrPath
from dmhr.core.garbled import require_legible
from dmhr.core.packages import workbook_rows
from dmhr.core.progress import log
from dmhr.core.streams import Member
from dmhr.core.text import normalise
from dmhr.errors import InputError

_DELIMITERS = "\t;|:,"
_NOT_TABLES = (".xls", ".ods", ".numbers", ".docx", ".pdf", ".xml", ".json")
_TITLE_ROWS = 12
_SAMPLE_ROWS = 500
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)
# A spreadsheet keeps a cell like `=1+1` as text by an apostrophe before it.
_TEXT_MARK = re.compile(r"'(?='*[=+@-])")


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass
class Sheet:
    """The rows below the header, all of one width, without blank rows and columns."""

    path: StrPath
    fields: list[str | None] | None  # what each column holds; None without a header
    rows: list[Row]
    titles: list[str] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    first_skipped: dict[str, int] = field(default_factory=dict)

    def columns(self, *names: str) -> list[int]:
        return [index for index, name in enumerate(self.fields or ()) if name in names]

    def values(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.rows if row.cells[column]]

    @property
    def untitled(self) -> list[int]:
        return [index for index, title in enumerate(self.titles) if not title]

    @property
    def width(self) -> int:
        return len(self.rows[0].cells) if self.rows else 0

    def skip(self, row: Row, reason: str) -> None:
        self.skipped[reason] += 1
        self.first_skipped.setdefault(reason, row.line)

    def finish(self, used: int, expected: str) -> dict[str, int]:
        """Log and return the skip counts. A table that is mostly unusable is an error."""
        if not used or self.skipped["malformed"] > used + 2:
            line = self.first_skipped.get("malformed")
            where = f" (the first unusable row is on line {line})" if line else ""
            raise InputError(f"{self.path}: expected {expected}{where}")
        for reason, count in self.skipped.items():
            line = self.first_skipped[reason]
            log.info("%s: skipped %d (%s), the first on line %d", self.path, count, reason, line)
        return dict(sorted(self.skipped.items()))


def number(cell: str) -> float | None:
    cell = cell.replace("\u2212", "-")
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def read_sheet(
    path: StrPath, encoding: str, headers: Mapping[str, str], quoted: bool = True
) -> Sheet:
    """`headers` gives each field a pattern for its titles, in lower-case ASCII without spaces."""
    if is_workbook(path):
        rows = _first_worksheet(path)
    else:
        text = read_text(path, encoding)
        declared = re.match(r'"?sep=(.)"?[ \t]*\n', text)
        if declared:
            text = text[declared.end() - 1 :]
        rows = _split(text, declared[1] if declared else _delimiter(text, headers), quoted)
    require_legible((" ".join(row.cells) for row in rows[:_SAMPLE_ROWS]), path)
    sheet = Sheet(path, None, _rectangular(rows))
    top = _header_index(sheet.rows, headers)
    if top is not None:
        titles = sheet.rows[top].cells
        sheet.titles, sheet.fields = titles, fields_of(titles, headers)
        for row in sheet.rows[:top]:
            sheet.skip(row, "title")
        sheet.rows = [row for row in sheet.rows[top:] if row.cells != titles]
    return sheet


def is_workbook(path: StrPath) -> bool:
    return Path(path).suffix.lower() in (".xlsx", ".xlsm")


def _first_worksheet(path: StrPath) -> list[Row]:
    with open(path, "rb") as file:
        filled = (row for row in workbook_rows(Member("", str(path), file)) if any(row[2]))
        sheets = [list(rows) for _, rows in groupby(filled, lambda row: row[0])]
    for other in sheets[1:]:
        log.warning("%s: only the first sheet is read, and not `%s`", path, other[0][0])
    rows = sheets[0] if sheets else []
    return [Row(number, [_tidy(normalise(cell)) for cell in cells]) for _, number, cells in rows]


def read_text(path: StrPath, encoding: str) -> str:
    if Path(path).suffix.lower() in _NOT_TABLES:
        raise InputError(f"{path}: save this as a CSV table (UTF-8), and name that file")
    try:
        text = Path(path).read_text(encoding=encoding)
        if "\0" in text:  # UTF-16 without a mark passes for UTF-8
            raise UnicodeError
    except UnicodeError as error:
        raise InputError(
            f"{path} is not {encoding} text. Set its `encoding`, for example to windows-1250 "
            "(Excel's CSV) or utf-16 (Excel's Unicode text)"
        ) from error
    except (OSError, LookupError) as error:
        raise InputError(f"{path}: {error}") from error
    return normalise(text)


def _delimiter(text: str, headers: Mapping[str, str]) -> str | None:
    """The one that reveals a header; else the first that divides most rows; else white space."""
    sample = "\n".join(text.split("\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS])
    trials = {mark: _split(sample, mark) for mark in _DELIMITERS}
    for mark, rows in trials.items():
        if _header_index(rows, headers) is not None:
            return mark
    shares = {
        mark: sum(len(row.cells) > 1 for row in rows) / max(len(rows), 1)
        for mark, rows in trials.items()
    }
    best = max(shares.values())
    spaced = sum(len(row.cells) > 2 for row in _split(sample, None)) / max(len(trials[","]), 1)
    # In `kuća dom 7,5` the comma is a decimal mark.
    decimal = not re.search(r"[\t;|]|(?<!\d),|,(?!\d)", sample)
    if best < 0.3 or (decimal and spaced > 0.5):
        return None
    likely = [mark for mark in _DELIMITERS if shares[mark] >= 0.7 * best]
    # Punctuation inside a cell has a space after it; a spreadsheet's delimiter has none.
    tight = (
        mark
        for mark in likely
        if mark == "\t" or len(re.findall(f"[{mark}][^ \\d]", sample)) >= len(trials[mark]) / 2
    )
    return next(tight, likely[0])


def _split(text: str, delimiter: str | None, quoted: bool = True) -> list[Row]:
    if delimiter is None:
        records = [(index, line.split()) for index, line in enumerate(text.split("\n"), 1)]
    else:
        try:
            if not quoted:
                raise csv.Error
            reader = csv.reader(
                io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True
            )
            records = [(reader.line_num, cells) for cells in reader]
        except csv.Error:  # a table written by a script, where a quote is only a character
            records = [
                (index, [_unquoted(cell) for cell in line.split(delimiter)])
                for index, line in enumerate(text.split("\n"), 1)
            ]
    rows = [Row(line, [_tidy(cell) for cell in cells]) for line, cells in records]
    return [row for row in rows if any(row.cells) and not re.match(r"#( |$)", row.cells[0])]


def _unquoted(cell: str) -> str:
    quoted = '"' in cell and re.fullmatch(r'\s*"(.*)"\s*', cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _tidy(cell: str) -> str:
    # A line break inside a cell is kept: it separates the items of a list.
    if not cell.isprintable() or " " in cell:
        cell = "\n".join(" ".join(line.split()) for line in cell.strip().split("\n"))
    return cell[1:] if _TEXT_MARK.match(cell) else cell


def _rectangular(rows: list[Row]) -> list[Row]:
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    return [
        Row(line, [cells[index] if index < len(cells) else "" for index in used])
        for line, cells in rows
    ]


def _header_index(rows: list[Row], headers: Mapping[str, str]) -> int | None:
    for index, row in enumerate(rows[:_TITLE_ROWS]):
        filled = [cell for cell in row.cells if cell]
        known = [name for name in fields_of(filled, headers) if name]
        # Data may hold two title-like words too: beside a number, or below rows like its own.
        like_data = (
            any(number(cell) is not None for cell in filled)
            or sum(sum(map(bool, above.cells)) >= len(filled) for above in rows[:index]) > 2
        )
        if len(set(known)) >= 2 and (len(known) > 2 or (len(filled) < 6 and not like_data)):
            return index
    return None


def fields_of(titles: list[str], headers: Mapping[str, str]) -> list[str | None]:
    fields = []
    for title in titles:
        plain = unicodedata.normalize("NFD", title.lower().replace("đ", "d"))
        plain = re.sub(r"\(.*\)|[^a-z0-9]", "", plain)
        matching = (name for name, pattern in headers.items() if re.fullmatch(pattern, plain))
        fields.append(next(matching, None))
    return fields
