"""Documents that are zip files: docx, odt, epub and xlsx."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from dmhr.core.streams import Member, whole
from dmhr.errors import InputError

MOST_MB = 200
# Markup is held as a tree, at some ten times its size.
_MOST_MARKUP_MB = 60
_MOST_MEDIA_MB = 2 * MOST_MB
_MOST_PARTS = 20_000
_MB = 2**20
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
    import openpyxl

    with as_format(member.where, "xlsx"):
        book = openpyxl.load_workbook(package(member, MOST_MB), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # a file may state any size
            for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
                yield SheetRow(sheet.title, number, [_cell_text(cell) for cell in row])


def _cell_text(value: object) -> str:
    """A workbook stores a date as its midnight."""
    return "" if value is None else str(value).removesuffix(" 00:00:00")
