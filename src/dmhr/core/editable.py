"""Changing a few cells of a user's table, so that all else in it stays as they left it."""

import csv
import fcntl
import io
import os
import shutil
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Protocol

from dmhr.core.cells import as_text
from dmhr.core.delimiters import RowTest, SplitLine, find_delimiter, split_lines
from dmhr.core.files import atomic
from dmhr.core.packages import as_format
from dmhr.core.spreadsheet import Row, first_worksheet, require_table_format, tidy
from dmhr.core.text import normalise
from dmhr.errors import InputError

_BYTE_ORDER_MARK = "\ufeff"
# The parts of a workbook that openpyxl may drop when it saves.
_FRAGILE_PARTS = ("xl/charts/", "xl/media/", "xl/drawings/drawing", "xl/threadedComments/")


class Editable(Protocol):
    rows: list[Row]  # those that were filled when it was opened, with their blank columns
    last_line: int

    def set(self, line: int, column: int, text: str) -> None:
        """Columns count from 0. A line after the last one adds a row."""

    def save(self, target: Path) -> None: ...


class TextTable:
    """UTF-8 text. A row that is not changed keeps its bytes."""

    def __init__(self, path: Path, is_header: RowTest, is_row: RowTest) -> None:
        require_table_format(path)
        text = path.read_bytes().decode("utf-8") if has_content(path) else ""
        if "\0" in text:  # UTF-16 without a mark passes for UTF-8
            raise UnicodeError
        # Excel takes a CSV file for UTF-8 only if it starts with the mark.
        is_new_csv = not text and path.suffix.lower() == ".csv"
        marked = is_new_csv or text.startswith(_BYTE_ORDER_MARK)
        self._encoding = "utf-8-sig" if marked else "utf-8"
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        lines = io.StringIO(text.removeprefix(_BYTE_ORDER_MARK), newline="").readlines()
        delimiter = find_delimiter(lines, lambda rows: any(map(is_header, rows)))
        self._delimiter = delimiter or ("," if is_new_csv else "\t")
        self._split = {row.line: row for row in split_lines(lines, self._delimiter, is_row)}
        self._changes: dict[int, dict[int, str]] = defaultdict(dict)
        self.last_line = len(lines)
        self.rows = []
        for row in self._split.values():
            cells = [tidy(normalise(cell)) for cell in row.cells]
            if any(cells):
                self.rows.append(Row(row.line, cells))

    def set(self, line: int, column: int, text: str) -> None:
        self._changes[line][column] = as_text(text)

    def save(self, target: Path) -> None:
        with target.open("w", encoding=self._encoding, newline="") as file:
            writer = csv.writer(file, delimiter=self._delimiter, lineterminator=self._line_end)
            for line in sorted(self._split.keys() | self._changes.keys()):
                row = self._split.get(line, SplitLine(line, [], ""))
                if line in self._changes:
                    writer.writerow(_changed(row.cells, self._changes[line]))
                elif row.text.endswith(("\n", "\r")):
                    file.write(row.text)
                else:
                    file.write(row.text + self._line_end)


def _changed(cells: list[str], changes: dict[int, str]) -> list[str]:
    by_column = dict(enumerate(cells)) | changes
    return [by_column.get(column, "") for column in range(max(by_column) + 1)]


class WorkbookTable:
    """The first filled sheet of an xlsx workbook. Styles, formulas and other sheets are kept."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._changes: dict[tuple[int, int], str] = {}
        self._title, self.rows = first_worksheet(path) if has_content(path) else ("", [])
        self.last_line = self.rows[-1].line if self.rows else 0

    def set(self, line: int, column: int, text: str) -> None:
        self._changes[line, column] = text

    def save(self, target: Path) -> None:
        import openpyxl

        if has_content(self._path):
            self._require_no_fragile_part()
            has_macros = self._path.suffix.lower() == ".xlsm"
            with as_format(
                str(self._path), "xlsx for adding to it (save it again in a spreadsheet)"
            ):
                book = openpyxl.load_workbook(self._path, rich_text=True, keep_vba=has_macros)
        else:
            book = openpyxl.Workbook()
        sheet = book[self._title] if self._title else book.active
        for (line, column), text in self._changes.items():
            if text:
                sheet.cell(line, column + 1, text).data_type = "s"  # never a formula
        book.save(target)

    def _require_no_fragile_part(self) -> None:
        with zipfile.ZipFile(self._path) as package:
            if any(name.startswith(_FRAGILE_PARTS) for name in package.namelist()):
                raise InputError(
                    f"{self._path} has charts, pictures or comment threads, which adding a row "
                    "would lose. Move them to another workbook, or add to another table"
                )


def has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait until no other process is changing the file. A missing file is made, empty."""
    path = path.resolve()
    existed = path.exists()
    while True:
        with path.open("ab") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            # The process that held the lock may have put a new file in this one's place.
            if not (path.exists() and os.path.samestat(os.fstat(file.fileno()), path.stat())):
                continue
            try:
                yield
            finally:
                if not existed and not has_content(path):
                    path.unlink()
            return


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to. Once it is whole and on the disk, it takes the file's place."""
    path = path.resolve()  # a link goes on pointing to the table
    with atomic(path) as partial:
        yield partial
        shutil.copymode(path, partial)
        with suppress(PermissionError):  # only a member can give a file to a group
            os.chown(partial, -1, path.stat().st_gid)
        with partial.open("rb") as file:
            os.fsync(file.fileno())
