"""Reading a dictionary from any file: a wordnet, a table of synonyms or a table of senses."""

from dataclasses import replace

from dmhr.core.files import StrPath
from dmhr.core.spreadsheet import Sheet, read_sheet
from dmhr.dictionary.entries import SYNSET_ID
from dmhr.dictionary.layout import HEADERS
from dmhr.dictionary.lmf.reading import read_lmf
from dmhr.dictionary.model import Dictionary, WordnetFormat
from dmhr.dictionary.omw.reading import from_omw_rows, read_omw
from dmhr.dictionary.tables import from_table
from dmhr.dictionary.wordnet_files import wordnet_in
from dmhr.errors import InputError


def read_dictionary(
    path: StrPath, format: str | None = None, encoding: str = "utf-8"
) -> Dictionary:
    """`format` is wordnet, senses or synonyms; without it, the content decides."""
    if format not in (None, "wordnet", "senses", "synonyms"):
        raise InputError(f"{path}: the `format` is wordnet, senses or synonyms, not {format}")
    if wordnet := wordnet_in(path, encoding):
        read = read_lmf if wordnet.format is WordnetFormat.lmf else read_omw
        return replace(read(wordnet.content, path), source=wordnet)
    # A row's id comes from its text, and stored decisions name it: `rek’o` must stay as typed.
    sheet = read_sheet(path, encoding, HEADERS, keep_marks=True)
    if format == "wordnet" or (not format and _starts_with_synsets(sheet)):
        return from_omw_rows(sheet)
    if not sheet.fields and _mentions_synsets(sheet):
        raise InputError(f"{path}: expected a wordnet's synset, `hrv:lemma` and word, with tabs")
    return from_table(sheet, format)


def _starts_with_synsets(sheet: Sheet) -> bool:
    rows = [row for row in sheet.rows if SYNSET_ID.fullmatch(row.cells[0])]
    return len(rows) > len(sheet.rows) / 2


def _mentions_synsets(sheet: Sheet) -> bool:
    rows = [row for row in sheet.rows if SYNSET_ID.search(" ".join(row.cells))]
    return len(rows) > len(sheet.rows) / 2
