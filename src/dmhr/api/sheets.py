"""Tables as files that a spreadsheet opens rightly. Text stays text, and numbers stay numbers."""

from __future__ import annotations

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from dmhr.core.cells import as_text
from dmhr.core.files import StrPath
from dmhr.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

MEDIA_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "tsv": "text/tab-separated-values; charset=utf-8",
}
# Excel's limits. The titles take one of its rows.
MOST_ROWS, _MOST_CHARACTERS = 2**20 - 1, 2**15 - 1
_DECIMALS = 4

# In a text file, Excel takes these for numbers, dates, times, truth values or errors.
_MONTH = (
    "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
    r"|sij|velj|vlj|ožu|tra|svi|lip|srp|kol|ruj|lis|stu|pro)[^\W\d]{0,6}"
)
_NOT_READ_AS_TEXT = re.compile(
    r"[\s(+$€.,-]*\d[\d\s.,:/()%€$e+-]*(?:[ap]m|kn)?\s*"
    rf"|\s*(?:\d+[\s./-]*{_MONTH}[\d\s./-]*|{_MONTH}[\s./-]*\d[\d\s.,/-]*)"
    r"|true|false|#[a-z/0]+[!?]|#n/a|\s+[=+@-].*",
    re.IGNORECASE | re.DOTALL,
)
# It shows these as they were written, or as the same day.
_HARMLESS = re.compile(r"0|[1-9]\d{0,10}|(?:19|20)\d\d-\d\d-\d\d")
# A workbook spells these as `_x0001_`, and so must guard text that already looks like that.
_SPELLED_IN_A_WORKBOOK = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


@dataclass
class Rows:
    """A table whose rows may be made as they are read, once. An empty cell is None."""

    columns: list[str]
    rows: Iterable[Sequence[object]]
    size: int
    attrs: dict[Any, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, table: pd.DataFrame) -> Rows:
        cells = table.astype(object).where(table.notna(), None)
        return cls(list(table.columns), cells.to_dict("split")["data"], len(table), table.attrs)


def kind_of(file: StrPath) -> str:
    kind = Path(file).suffix.lower().removeprefix(".")
    if kind not in MEDIA_TYPES:
        raise InputError(f"{file}: the name of a table ends in .xlsx, .csv or .tsv")
    return kind


def write_sheet(table: Rows, file: IO[bytes], kind: str) -> None:
    """A `csv` is as Excel writes it in Croatia, with semicolons and decimal commas."""
    if kind == "xlsx":
        _write_workbook(table, file)
    elif kind == "csv":
        _write_text(table, file, delimiter=";", decimal_mark=",")
    else:
        _write_text(table, file, delimiter="\t", decimal_mark=".")


def rounded(cell: object) -> object:
    if isinstance(cell, float):
        return round(cell, _DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0
    return cell


def _write_text(table: Rows, file: IO[bytes], delimiter: str, decimal_mark: str) -> None:
    def written(cell: object) -> object:
        if isinstance(cell, float):
            return str(rounded(cell)).replace(".", decimal_mark)
        if isinstance(cell, str) and _NOT_READ_AS_TEXT.fullmatch(cell):
            return cell if _HARMLESS.fullmatch(cell) else f"'{cell}"
        return as_text(cell)

    # Without the byte order mark, Excel does not read the file as UTF-8.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file), delimiter=delimiter)
    writer.writerow(map(written, table.columns))
    for row in table.rows:
        writer.writerow(map(written, row))


def _write_workbook(table: Rows, file: IO[bytes]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    if table.size > MOST_ROWS:
        raise InputError(
            f"the table has {table.size:,} rows, and an Excel sheet holds {MOST_ROWS:,}: "
            "take a sample, narrow the search, or write .csv or .tsv for another program"
        )
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("dmhr")
    sheet.freeze_panes = "A2"

    def written(cell: object) -> object:
        if not isinstance(cell, str):
            return rounded(cell)
        text = _SPELLED_IN_A_WORKBOOK.sub(lambda match: f"_x{ord(match[0]):04X}_", cell)
        if len(text) > _MOST_CHARACTERS:
            raise InputError(
                f"a cell has {len(text):,} characters, and Excel holds {_MOST_CHARACTERS:,}: "
                "ask for less context, or write .csv or .tsv"
            )
        if not text.startswith(("=", "#")):
            return text
        # openpyxl would take it for a formula or an error.
        text_cell = WriteOnlyCell(sheet, text)
        text_cell.data_type = "s"
        return text_cell

    try:
        sheet.append([written(title) for title in table.columns])
        for row in table.rows:
            sheet.append([written(cell) for cell in row])
    finally:
        sheet.close()
    workbook.save(file)
