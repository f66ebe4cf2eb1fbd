"""Read a table as a spreadsheet saves it, or as a person types it. Every cell stays text."""

import io
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from dmhr.core.delimiters import (
    SAMPLE_LINES,
    Rows,
    declared_delimiter,
    find_delimiter,
    is_comment,
    split_lines,
)
from dmhr.core.files import StrPath
from dmhr.core.garbled import require_legible
from dmhr.core.packages import workbook_rows
from dmhr.core.progress import log
from dmhr.core.streams import Member
from dmhr.core.text import normalise
from dmhr.errors import InputError

_NOT_TABLES = (".xls", ".ods", ".numbers", ".docx", ".pdf", ".xml", ".json")
_MOST_TITLE_ROWS = 12
# A row with this many cells, of which only two are known titles, is a list of words.
_WORD_LIST_WIDTH = 6
# A short table may have as many remarks as rows.
_TOLERATED_REMARKS = 2
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)
# A spreadsheet keeps a cell like `=1+1` as text by an apostrophe before it.
_TEXT_MARK = re.compile(r"'(?='*[=+@-])")

# For each field, a pattern of its titles, in lower-case ASCII without spaces.
Headers = Mapping[str, str]


class Row(NamedTuple):
    line: int
    cells: list[str]


class Worksheet(NamedTuple):
    title: str  # empty if the workbook is
    rows: list[Row]


@dataclass
class Sheet:
    """The rows below the header, all of one width, without blank rows and columns."""

    path: StrPath
    fields: list[str | None] | None  # what each column holds; None without a header
    rows: list[Row]
    titles: list[str] = field(default_factory=list)
    above_header: list[Row] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)  # by reason
    first_skipped: dict[str, int] = field(default_factory=dict)  # a line for each reason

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
        if not used or self.skipped["malformed"] > used + _TOLERATED_REMARKS:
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
    path: StrPath,
    encoding: str,
    headers: Headers,
    quoted: bool = True,
    required: Sequence[str] = (),
    keep_marks: bool = False,
) -> Sheet:
    """The header is optional, and near the top.

    With `required` fields it is the first row that titles them all, wherever sorting has put it.
    With `keep_marks`, typographic apostrophes and hyphens inside words stay as they were typed.
    """
    if is_workbook(path):
        rows = first_worksheet(path, keep_marks).rows
    else:
        rows = _text_rows(read_text(path, encoding, keep_marks), headers, quoted, required)
    require_legible((" ".join(row.cells) for row in rows[:SAMPLE_LINES]), path)
    rows = _rectangular(rows)
    header_at = _header_index(rows, headers, required)
    if header_at is None:
        return Sheet(path, None, rows)
    titles = rows[header_at].cells
    below = [row for row in rows[header_at:] if row.cells != titles]
    sheet = Sheet(path, fields_of(titles, headers), below, titles, rows[:header_at])
    for row in sheet.above_header:
        sheet.skip(row, "title")
    return sheet


def is_workbook(path: StrPath) -> bool:
    return Path(path).suffix.lower() in (".xlsx", ".xlsm")


def first_worksheet(path: StrPath, keep_marks: bool = False) -> Worksheet:
    """The filled rows of the first sheet that has any."""
    sheets: dict[str, list[Row]] = {}
    with open(path, "rb") as file:
        for title, line, cells in workbook_rows(Member("", str(path), file)):
            if any(cells):
                tidied = [tidy(normalise(cell, keep_marks)) for cell in cells]
                sheets.setdefault(title, []).append(Row(line, tidied))
    for title in list(sheets)[1:]:
        log.warning("%s: only the first sheet is read, and not `%s`", path, title)
    title = next(iter(sheets), "")
    return Worksheet(title, sheets.get(title, []))


def require_table_format(path: StrPath) -> None:
    if Path(path).suffix.lower() in _NOT_TABLES:
        raise InputError(f"{path}: save this as a CSV table (UTF-8), and name that file")


def read_text(path: StrPath, encoding: str, keep_marks: bool = False) -> str:
    require_table_format(path)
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
    return normalise(text, keep_marks)


def _text_rows(text: str, headers: Headers, quoted: bool, required: Sequence[str]) -> list[Row]:
    def has_header(rows: Rows) -> bool:
        trial = [Row(line, cells) for line, cells in enumerate(rows, 1)]
        return _header_index(trial, headers, required) is not None

    lines = io.StringIO(text).readlines()
    delimiter = find_delimiter(lines if required else lines[:SAMPLE_LINES], has_header)
    if lines and declared_delimiter(lines[0]):
        lines[0] = "\n"  # so that the lines keep their numbers
    rows = (
        Row(row.line, [tidy(cell) for cell in row.cells])
        for row in split_lines(lines, delimiter, quoted=quoted)
    )
    return [row for row in rows if any(row.cells) and not is_comment(row.cells[0])]


def tidy(cell: str) -> str:
    """With single spaces. A line break is kept, since it separates the items of a list."""
    if not cell.isprintable() or " " in cell:
        cell = "\n".join(" ".join(line.split()) for line in cell.strip().split("\n"))
    return cell[1:] if _TEXT_MARK.match(cell) else cell


def _rectangular(rows: list[Row]) -> list[Row]:
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    return [
        Row(line, [cells[index] if index < len(cells) else "" for index in used])
        for line, cells in rows
    ]


def _header_index(rows: list[Row], headers: Headers, required: Sequence[str]) -> int | None:
    if required:
        for index, row in enumerate(rows):
            if set(required) <= set(fields_of(row.cells, headers)):
                return index
        return None
    for index, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if _is_header(row, rows[:index], headers):
            return index
    return None


def _is_header(row: Row, rows_above: list[Row], headers: Headers) -> bool:
    filled = filled_cells(row)
    known = [name for name in fields_of(filled, headers) if name]
    if len(set(known)) < 2:
        return False
    if len(known) > 2:
        return True
    # Data may hold two title-like words too: in a list, beside a number, or below rows like it.
    has_number = any(number(cell) is not None for cell in filled)
    as_full = [above for above in rows_above if len(filled_cells(above)) >= len(filled)]
    return len(filled) < _WORD_LIST_WIDTH and not has_number and len(as_full) <= 2


def filled_cells(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def fields_of(titles: list[str], headers: Headers) -> list[str | None]:
    """The field that each title names, whatever its capitals, diacritics, spaces and remarks."""
    fields = []
    for title in titles:
        plain = unicodedata.normalize("NFD", title.lower().replace("đ", "d"))
        plain = re.sub(r"\(.*\)|[^a-z0-9]", "", plain)
        matching = (name for name, pattern in headers.items() if re.fullmatch(pattern, plain))
        fields.append(next(matching, None))
    return fields
