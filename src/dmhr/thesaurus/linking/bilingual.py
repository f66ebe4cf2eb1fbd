"""The user's list of Croatian words and their English translations."""

from collections import defaultdict
from collections.abc import Collection

from dmhr.core.files import StrPath
from dmhr.core.progress import log
from dmhr.core.spreadsheet import Sheet, read_sheet
from dmhr.dictionary.entries import lemma_in, pos_column
from dmhr.dictionary.layout import items
from dmhr.errors import InputError
from dmhr.thesaurus.linking.translations import Bilingual

_HEADERS = {"croatian": "croatian|hrvatski|hrv?", "english": r"(english|engleski|eng?)\d*"}
_EXPECTED = "a column of Croatian words and a column of English ones"


def read_bilingual(
    path: StrPath, encoding: str, croatian: Collection[str], english: Collection[str]
) -> Bilingual:
    """Without titles, the lemmas known in each language tell the two columns apart."""
    sheet = read_sheet(path, encoding, _HEADERS)
    if sheet.width < len(_HEADERS):
        raise InputError(f"{path}: expected {_EXPECTED}")
    croatian_column = _column(sheet, "croatian", croatian)
    english_columns = _english_columns(sheet, english, croatian_column)
    translations = defaultdict(set)
    used = 0
    for row in sheet.rows:
        lemmas = _lemmas([row.cells[croatian_column]])
        translated = _lemmas([row.cells[column] for column in english_columns])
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
        lemmas = set(_lemmas(sheet.values(column)))
        return sum(lemma in known for lemma in lemmas)

    others = [column for column in range(sheet.width) if column != besides]
    return max(sheet.columns(language) or others, key=known_words)


def _english_columns(sheet: Sheet, known: Collection[str], croatian_column: int) -> list[int]:
    """Translations may run on into columns that have no title."""
    first = _column(sheet, "english", known, besides=croatian_column)
    untitled = sheet.untitled if sheet.fields else range(sheet.width)
    further = {column for column in untitled if column > first}
    further -= {croatian_column, pos_column(sheet)}
    if further:
        log.warning(
            "%s: the untitled columns after the English one are read as more translations. "
            "If they hold notes, give every column a title.",
            sheet.path,
        )
    return sorted({first, *sheet.columns("english"), *further})


def _lemmas(cells: list[str]) -> list[str]:
    lemmas = (lemma_in(part).removeprefix("to ") for part in items(cells))
    return list(filter(None, lemmas))
