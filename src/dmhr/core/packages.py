"""Documents that are zip files: docx, odt, epub and xlsx."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from dmhr.core.streams import Member, whole
from dmhr.errors import InputError

MOST_MB = 200
MOST_TEXT_MB = 20  # of HTML, Markdown or subtitles
# Markup is held as a tree, at some ten times its size.
_MOST_MARKUP_MB = 60
_MOST_MEDIA_MB = 2 * MOST_MB
_MOST_PARTS = 20_000
_MB = 2**20
# A sheet is held as a rectangle, up to its farthest cell that is filled.
_MOST_CELLS = 30_000_000
_FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]+)(\d+)["'][^>]*(?<!/)>""")
_MEDIA = (".jpg", ".jpeg", ".png", ".gif", ".tif", ".tiff", ".emf", ".wmf", ".ttf", ".otf", ".bin")


def package(member: Member, most_markup_mb: int = _MOST_MARKUP_MB) -> io.BytesIO:
    """Its content, if it unpacks within the limits. `zipfile` holds a part to its stated size."""
    data = io.BytesIO(whole(member, MOST_MB))
    parts = zipfile.ZipFile(data).infolist()
    markup = sum(part.file_size for part in parts if not part.filename.lower().endswith(_MEDIA))
    media = sum(part.file_size for part in parts) - markup
    if markup > most_markup_mb * _MB or media > _MOST_MEDIA_MB * _MB or len(parts) > _MOST_PARTS:
        raise InputError(
            f"{member.where} unpacks to more than the limit of {most_markup_mb} MB of text, "
            f"{_MOST_MEDIA_MB} MB of pictures or {_MOST_PARTS:,} parts"
        )
    data.seek(0)
    return data


@contextmanager
def as_format(where: str, name: str) -> Iterator[None]:
    """Each library has errors of its own for a file that is damaged, locked or nested too deep."""
    try:
        yield
    except (InputError, ImportError, MemoryError):
        raise
    except Exception as error:
        raise InputError(f"{where} cannot be read as {name}: {error}") from error


class SheetRow(NamedTuple):
    sheet: str
    number: int
    cells: list[str]


def workbook_rows(member: Member) -> Iterator[SheetRow]:
    """The rows of the sheets that are not hidden."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with as_format(member.where, "xlsx"):
        data = package(member, MOST_MB)
        _require_compact_sheets(zipfile.ZipFile(data))
        data.seek(0)
        book = CalamineWorkbook.from_filelike(data)
        for listed in book.sheets_metadata:
            if listed.visible == SheetVisibleEnum.Visible and listed.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(listed.name, load_merged_cells=False)
                for number, row in enumerate(sheet.to_python(skip_empty_area=False), 1):
                    yield SheetRow(listed.name, number, _cell_texts(row))


def _require_compact_sheets(archive: zipfile.ZipFile) -> None:
    from openpyxl.utils import column_index_from_string

    for name in archive.namelist():
        columns, last_row = {b"A"}, 0
        for cell in _FILLED_CELL.finditer(archive.read(name) if "sheets/" in name else b""):
            columns.add(cell[1])
            last_row = max(last_row, int(cell[2]))
        last_column = max(column_index_from_string(column.decode()) for column in columns)
        if last_column * last_row > _MOST_CELLS:
            raise ValueError(
                f"a sheet spans {last_row:,} rows and {last_column:,} columns, "
                f"which is over the limit of {_MOST_CELLS:,} cells"
            )


def _cell_texts(row: Sequence[object]) -> list[str]:
    """Up to the row's last filled cell."""
    texts = list(map(_cell_text, row))
    while texts and not texts[-1]:
        texts.pop()
    return texts


def _cell_text(value: object) -> str:
    """A workbook stores every number as a fraction, and a date as its midnight."""
    if isinstance(value, str):
        return value.replace("\r\n", "\n").replace("\r", "\n")
    return str(value).removesuffix(".0").removesuffix(" 00:00:00")
