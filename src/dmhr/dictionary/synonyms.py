"""Reading a dictionary from any file: a wordnet, a table of synonyms or a table of senses."""

import re

from dmhr.core.filenames import suffixes
from dmhr.core.files import StrPath
from dmhr.core.spreadsheet import Sheet, is_workbook, read_sheet, read_text
from dmhr.dictionary.layout import HEADERS
from dmhr.dictionary.lmf import read_lmf
from dmhr.dictionary.model import Dictionary
from dmhr.dictionary.tables import from_table
from dmhr.dictionary.wordnets import SYNSET_ID, from_wordnet
from dmhr.errors import InputError

_OMW_ROW = re.compile(r"^\d{8}-\w\t[^\t\n]*lemma\t", re.MULTILINE)
_SAMPLE_CHARACTERS = 5000


def read_dictionary(
    path: StrPath, format: str | None = None, encoding: str = "utf-8"
) -> Dictionary:
    """`format` is wordnet, senses or synonyms; without it, the content decides."""
    if format not in (None, "wordnet", "senses", "synonyms"):
        raise InputError(f"{path}: the `format` is wordnet, senses or synonyms, not {format}")
    if ".xml" in suffixes(str(path)):
        sheet, header = read_lmf(path)
        return from_wordnet(sheet, header)
    start = "" if is_workbook(path) else read_text(path, encoding)[:_SAMPLE_CHARACTERS]
    # OMW's format has no quoting, so a definition may open a quotation and never close it.
    sheet = read_sheet(path, encoding, HEADERS, quoted=not _OMW_ROW.search(start))
    if format == "wordnet" or (not format and _starts_with_synsets(sheet)):
        return from_wordnet(sheet, header=start.partition("\n")[0])
    if not sheet.fields and _mentions_synsets(sheet):
        raise InputError(f"{path}: expected a wordnet's synset, `hrv:lemma` and word, with tabs")
    return from_table(sheet, format)


def _starts_with_synsets(sheet: Sheet) -> bool:
    rows = [row for row in sheet.rows if SYNSET_ID.fullmatch(row.cells[0])]
    return len(rows) > len(sheet.rows) / 2


def _mentions_synsets(sheet: Sheet) -> bool:
    rows = [row for row in sheet.rows if SYNSET_ID.search(" ".join(row.cells))]
    return len(rows) > len(sheet.rows) / 2
