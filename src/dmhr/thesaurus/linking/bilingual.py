"""The user's list of Croatian words and their English translations."""

import re
from collections import defaultdict
from collections.abc import Collection

from dmhr.core.files import StrPath
from dmhr.core.spreadsheet import Sheet, read_sheet
from dmhr.dictionary.entries import lemma_in
from dmhr.errors import InputError
from dmhr.thesaurus.linking.translations import Bilingual

_HEADERS = {"croatian": "croatian|hrvatski|hrv?", "english": "english|engleski|eng?"}
_EXPECTED = "a column of Croatian words and a column of English ones"
_BETWEEN_WORDS = re.compile(r"[,;/|]")


def read_bilingual(
    path: StrPath, encoding: str, croatian: Collection[str], english: Collection[str]
) -> Bilingual:
    """Without titles, the lemmas known in each language tell the two columns apart."""
    sheet = read_sheet(path, encoding, _HEADERS)
    if sheet.width < len(_HEADERS):
        raise InputError(f"{path}: expected {_EXPECTED}")
    croatian_column = _column(sheet, "croatian", croatian)
    english_column = _column(sheet, "english", english, besides=croatian_column)
    translations = defaultdict(set)
    used = 0
    for row in sheet.rows:
        lemmas, translated = _lemmas(row.cells[croatian_column]), _lemmas(row.cells[english_column])
        if not lemmas or not translated:
            sheet.skip(row, "untranslated")
            continue
        used += any(lemma in croatian for lemma in lemmas)
        for lemma in lemmas:
            translations[lemma].update(translated)
    sheet.finish(used, f"{_EXPECTED}, with some word of the corpus")
    return dict(translations)


def _column(sheet: Sheet, language: str, known: Collection[str], besides: int | None = None) -> int:
    def known_words(column: int) -> int:
        lemmas = {lemma for cell in sheet.values(column) for lemma in _lemmas(cell)}
        return sum(lemma in known for lemma in lemmas)

    others = [column for column in range(sheet.width) if column != besides]
    return max(sheet.columns(language) or others, key=known_words)


def _lemmas(cell: str) -> list[str]:
    lemmas = (lemma_in(part).removeprefix("to ") for part in _BETWEEN_WORDS.split(cell))
    return list(filter(None, lemmas))
