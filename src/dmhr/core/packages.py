"""Documents that are zip files: docx, odt, epub and xlsx."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from dmhr.core.streams import Member, whole
from dmhr.errors import InputError

MOST_MB = 200
# Markup is held as a tree, at some ten times its size.
_MOST_MARKUP_MB, _MOST_PARTS = 60, 20_000
_MEDIA = (".jpg", ".jpeg", ".png", ".gif", ".tif", ".tiff", ".emf", ".wmf", ".ttf", ".otf", ".bin")


def package(member: Member, most_markup_mb: int = _MOST_MARKUP_MB) -> io.BytesIO:
    """Its content, if it unpacks within the limits. `zipfile` holds a part to its stated size."""
    data = io.BytesIO(whole(member, MOST_MB))
    parts = zipfile.ZipFile(data).infolist()
    markup = sum(part.file_size for part in parts if not part.filename.lower().endswith(_MEDIA))
    media = sum(part.file_size for part in parts) - markup
    if markup > most_markup_mb * 2**20 or media > 2 * MOST_MB * 2**20 or len(parts) > _MOST_PARTS:
        raise InputError(
            f"{member.where} unpacks to more than the limit of {most_markup_mb} MB of text, "
            f"{2 * MOST_MB} MB of pictures or {_MOST_PARTS:,} parts"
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


def workbook_rows(member: Member) -> Iterator[tuple[str, int, list[str]]]:
    """Each row's sheet, number and cells."""
    import openpyxl

    with as_format(member.where, "xlsx"):
        book = openpyxl.load_workbook(package(member, MOST_MB), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # a file may state any size
            for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
                cells = [
                    "" if cell is None else str(cell).removesuffix(" 00:00:00") for cell in row
                ]
                yield sheet.title, number, cells
