"""Word pairs with similarity scores, and analogies."""

from functools import cache

import pandas as pd

from dmhr.core.files import StrPath
from dmhr.core.spreadsheet import Row, Sheet, number, read_sheet
from dmhr.dictionary.entries import POS_TITLES, is_numbering, lemma_in, pos_column
from dmhr.errors import InputError

_PAIR_HEADERS = {
    "first": "first(word)?|prva(rijec)?|(word|w|lemm?a|rijec|term)[1a]",
    "second": "second(word)?|druga(rijec)?|(word|w|lemm?a|rijec|term)[2b]",
    "score": "score|sim(ilarity)?|simlex.*|relatedness|rating|mean|average|human.*|gold"
    "|(prosjecna)?ocjena|slicnost|povezanost|prosjek",
    "pos": POS_TITLES,
}
_ANALOGY_HEADERS = {
    "section": "section|category|relation|odjeljak|kategorija|skupina|odnos",
    **{key: f"{key}|(word|rijec){place}" for place, key in enumerate("abcd", 1)},
}


def read_word_pairs(path: StrPath, encoding: str = "utf-8") -> pd.DataFrame:
    """Columns `first second score`; `attrs["skipped"]` counts the rows left out."""
    sheet = read_sheet(path, encoding, _PAIR_HEADERS)
    columns = _pair_columns(sheet)
    pairs = []
    for row in sheet.rows:
        cells = _respaced([row.cells[column] for column in columns], 3)
        if len(cells) > 3 and None not in map(number, cells[2:]):
            raise InputError(
                f"{path}, line {row.line}: which of {' and '.join(cells[2:])} is the score? "
                "Title its column `score`; with decimal commas, separate columns by semicolons"
            )
        if len(cells) >= 3 and (score := number(cells[2])) is not None:
            pairs.append((lemma_in(cells[0]), lemma_in(cells[1]), score))
        else:
            sheet.skip(row, "malformed")
    frame = pd.DataFrame(pairs, columns=["first", "second", "score"])
    frame.attrs["skipped"] = sheet.finish(len(frame), "rows of two words and a score")
    return frame


def _pair_columns(sheet: Sheet) -> list[int]:
    named = [sheet.columns(name)[:1] for name in ("first", "second", "score")]
    if all(named):
        # An unquoted decimal comma spills into the next, untitled, column.
        spilled = [column for column in sheet.untitled if column == named[2][0] + 1]
        return [column for (column,) in named] + spilled
    pos_at = pos_column(sheet)
    return [
        column
        for column in range(sheet.width)
        if column != pos_at and (column or sheet.width < 4 or not is_numbering(sheet, column))
    ]


def _respaced(cells: list[str], expected: int) -> list[str]:
    """The filled cells, also where spaces stand in for some of the delimiters."""
    filled = [cell for cell in cells if cell]
    words = " ".join(filled).split()
    return words if len(filled) < expected == len(words) and cells[0] else filled


def read_analogies(path: StrPath, encoding: str = "utf-8") -> pd.DataFrame:
    """Columns `section a b c d`; `attrs["skipped"]` counts the rows left out."""
    sheet = read_sheet(path, encoding, _ANALOGY_HEADERS)
    lemma = cache(lemma_in)
    section, analogies = "all", []
    for row in sheet.rows:
        cells = _analogy_cells(sheet, row)
        if cells and cells[0].startswith(":"):
            section = " ".join(cells)[1:].strip()
        elif len(cells) == 4 or (len(cells) == 5 and sheet.columns("section")):
            analogies.append((cells[0] if len(cells) == 5 else section, *map(lemma, cells[-4:])))
        else:
            sheet.skip(row, "malformed")
    frame = pd.DataFrame(analogies, columns=["section", "a", "b", "c", "d"])
    frame.attrs["skipped"] = sheet.finish(len(frame), "rows of four words, and `: section` lines")
    return frame


def _analogy_cells(sheet: Sheet, row: Row) -> list[str]:
    if not sheet.fields or row.cells[0].startswith(":"):
        return _respaced(row.cells, 4)
    words = [row.cells[column] for key in "abcd" for column in sheet.columns(key)]
    sections = [row.cells[column] for column in sheet.columns("section") if row.cells[column]]
    return sections + words if len(words) == 4 and all(words) else []
