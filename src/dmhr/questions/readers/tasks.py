"""Word pairs with similarity scores, and analogies."""

from functools import cache

import pandas as pd

from dmhr.core.files import StrPath
from dmhr.core.spreadsheet import Row, Sheet, number, read_sheet
from dmhr.dictionary.entries import POS_TITLES, is_numbering, lemma_in, pos_column
from dmhr.errors import InputError

_PAIR_COLUMNS = ["first", "second", "score"]
_TERMS = ["a", "b", "c", "d"]
# Patterns of the titles that each column may have.
_PAIR_HEADERS = {
    "first": "first(word)?|prva(rijec)?|(word|w|lemm?a|rijec|term)[1a]",
    "second": "second(word)?|druga(rijec)?|(word|w|lemm?a|rijec|term)[2b]",
    "score": "score|sim(ilarity)?|simlex.*|relatedness|rating|mean|average|human.*|gold"
    "|(prosjecna)?ocjena|slicnost|povezanost|prosjek",
    "pos": POS_TITLES,
}
_ANALOGY_HEADERS = {
    "section": "section|category|relation|odjeljak|kategorija|skupina|odnos",
    "a": "a|(word|rijec)1",
    "b": "b|(word|rijec)2",
    "c": "c|(word|rijec)3",
    "d": "d|(word|rijec)4",
}


def read_word_pairs(path: StrPath, encoding: str = "utf-8") -> pd.DataFrame:
    """Columns `first second score`; `attrs["skipped"]` counts the rows left out."""
    sheet = read_sheet(path, encoding, _PAIR_HEADERS)
    columns = _pair_columns(sheet)
    pairs = []
    for row in sheet.rows:
        cells = _respaced([row.cells[column] for column in columns], len(_PAIR_COLUMNS))
        scores = [number(cell) for cell in cells[2:]]
        if len(scores) > 1 and None not in scores:
            raise InputError(
                f"{path}, line {row.line}: which of {' and '.join(cells[2:])} is the score? "
                "Title its column `score`; with decimal commas, separate columns by semicolons"
            )
        if scores and scores[0] is not None:
            pairs.append((lemma_in(cells[0]), lemma_in(cells[1]), scores[0]))
        else:
            sheet.skip(row, "malformed")
    frame = pd.DataFrame(pairs, columns=_PAIR_COLUMNS)
    frame.attrs["skipped"] = sheet.finish(len(frame), "rows of two words and a score")
    return frame


def _pair_columns(sheet: Sheet) -> list[int]:
    first, second, score = (sheet.columns(name) for name in _PAIR_COLUMNS)
    if first and second and score:
        columns = [first[0], second[0], score[0]]
        # An unquoted decimal comma spills into the next, untitled, column.
        if score[0] + 1 in sheet.untitled:
            columns.append(score[0] + 1)
        return columns
    unwanted = {pos_column(sheet)}
    if sheet.width > len(_PAIR_COLUMNS) and is_numbering(sheet, 0):
        unwanted.add(0)
    return [column for column in range(sheet.width) if column not in unwanted]


def _respaced(cells: list[str], expected: int) -> list[str]:
    """The filled cells, also where spaces stand in for some of the delimiters."""
    filled = [cell for cell in cells if cell]
    words = " ".join(filled).split()
    if len(filled) < expected and len(words) == expected and cells[0]:
        return words
    return filled


def read_analogies(path: StrPath, encoding: str = "utf-8") -> pd.DataFrame:
    """Columns `section a b c d`; `attrs["skipped"]` counts the rows left out."""
    sheet = read_sheet(path, encoding, _ANALOGY_HEADERS)
    lemma = cache(lemma_in)
    section, analogies = "all", []
    for row in sheet.rows:
        cells = _analogy_cells(sheet, row)
        if cells and cells[0].startswith(":"):
            section = " ".join(cells)[1:].strip()
        elif len(cells) == len(_TERMS):
            analogies.append([section, *map(lemma, cells)])
        elif len(cells) == len(_TERMS) + 1 and sheet.columns("section"):
            section_of_row, *words = cells
            analogies.append([section_of_row, *map(lemma, words)])
        else:
            sheet.skip(row, "malformed")
    frame = pd.DataFrame(analogies, columns=["section", *_TERMS])
    frame.attrs["skipped"] = sheet.finish(len(frame), "rows of four words, and `: section` lines")
    return frame


def _analogy_cells(sheet: Sheet, row: Row) -> list[str]:
    """A `: section` line, or the four words, after their section if a column gives one."""
    if not sheet.fields or row.cells[0].startswith(":"):
        return _respaced(row.cells, len(_TERMS))
    words = [row.cells[column] for term in _TERMS for column in sheet.columns(term)]
    sections = [row.cells[column] for column in sheet.columns("section") if row.cells[column]]
    return sections + words if len(words) == len(_TERMS) and all(words) else []
