"""A dictionary from rows in OMW's format."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from dmhr.core.delimiters import SAMPLE_LINES
from dmhr.core.files import StrPath
from dmhr.core.garbled import require_legible
from dmhr.core.spreadsheet import Row, Sheet, filled_cells
from dmhr.dictionary.entries import SYNSET_ID, plain_id
from dmhr.dictionary.model import DEFINITION, EXAMPLE, GAP, LEMMA, Dictionary, Entry
from dmhr.dictionary.wordnets import from_wordnet

CROATIAN = "hrv"
_GAP_MARKS = ("GAP!", "PSEUDOGAP!")
_CELLS_OF_A_ROW = 3


def read_omw(content: bytes, path: StrPath) -> Dictionary:
    lines = lines_of(content)
    require_legible(lines[:SAMPLE_LINES], path)
    rows = [
        Row(number, cells_of(line))
        for number, line in enumerate(lines, 1)
        if line.strip() and not line.startswith("#")
    ]
    return replace(from_omw_rows(Sheet(path, None, rows)), header=lines[0])


def lines_of(content: bytes) -> list[str]:
    return content.decode().removesuffix("\n").split("\n")


def cells_of(line: str) -> list[str]:
    """The format has no quoting, so a definition may open a quotation and never close it."""
    return [" ".join(cell.split()) for cell in line.split("\t")]


def from_omw_rows(sheet: Sheet) -> Dictionary:
    return from_wordnet(sheet, _entries(sheet))


def _entries(sheet: Sheet) -> Iterator[tuple[Row, Entry]]:
    language = language_of(row.cells for row in sheet.rows)
    for row in sheet.rows:
        if not is_fact(row.cells):
            sheet.skip(row, "malformed")
        elif entry := entry_in(row.cells, language):
            yield row, entry
        else:
            sheet.skip(row, "another language or kind of row")


def is_fact(cells: list[str]) -> bool:
    return len(cells) >= _CELLS_OF_A_ROW and bool(SYNSET_ID.fullmatch(cells[0]))


def language_of(rows: Iterable[list[str]]) -> str:
    """Croatian if any row is, and otherwise the language of most rows."""
    languages = Counter(cells[1].lower().rpartition(":")[0] for cells in rows if is_fact(cells))
    if CROATIAN in languages or not languages:
        return CROATIAN
    return max(languages, key=languages.__getitem__)


def entry_in(cells: list[str], language: str) -> Entry | None:
    """None for a row in another language, or of a kind that is no word or gloss, as a count."""
    synset = plain_id(cells[0])
    stated_language, _, kind = cells[1].lower().rpartition(":")
    if stated_language not in ("", language):
        return None
    if kind == LEMMA:
        return Entry(synset, GAP if cells[2] in _GAP_MARKS else LEMMA, cells[2])
    if kind in (DEFINITION, EXAMPLE):  # these have a number before their text
        return Entry(synset, kind, filled_cells(Row(0, cells))[-1])
    return None
