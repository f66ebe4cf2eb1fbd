"""A user's ready-made synonym questions, and pairs that must not be asked."""

import pandas as pd

from dmhr.core.files import StrPath
from dmhr.core.spreadsheet import Row, Sheet, read_sheet
from dmhr.core.text import make_word
from dmhr.dictionary.entries import (
    POS_TITLES,
    is_numbering,
    lemma_in,
    pos_column,
    shared_pos,
    unusable,
)
from dmhr.errors import InputError

COLUMNS = ["target", "answer", "distractor1", "distractor2", "distractor3"]
_HEADERS = {
    "target": "target(word)?|word|question|stem|lemm?a|(ciljna|zadana)?rijec|pitanje|cilj",
    "candidate": "[abcd]|(candidate|option|choice|answer|kandidat|opcija|odgovor|izbor)[1-4a-d]"
    "|(distractor|wrong|distraktor|ometac|netocan|netocno|pogresan)(odgovor|answer)?[1-3]?",
    "answer": "(correct|right)(answer)?|answer|key|solution|synonym|sinonim|odgovor|rjesenje"
    "|(tocan|tocno|tocni|ispravan)(odgovor)?",
    "pos": POS_TITLES,
}
_PAIR_HEADERS = {
    "first": "first|target|prva(rijec)?|(word|lemm?a|rijec)[1a]?",
    "second": "second|answer|druga(rijec)?|synonym|sinonim|(word|lemm?a|rijec)[2b]",
}
_PLACES = {key: index for keys in ("abcd", "1234") for index, key in enumerate(keys)}
_EXPECTED = (
    "rows of a target, its synonym and three distractors, "
    "or of a target, four candidates and the correct one (A to D, 1 to 4, or the word)"
)


def read_questions(path: StrPath, encoding: str = "utf-8") -> pd.DataFrame:
    """One row of `COLUMNS` a question; `attrs["skipped"]` counts the rows left out."""
    sheet = read_sheet(path, encoding, _HEADERS)
    pos_at = pos_column(sheet)
    columns = _layout(sheet, pos_at)
    questions = []
    for row in sheet.rows:
        cells = [row.cells[column] for column in columns]
        lemmas = _answer_first(sheet, row, [lemma_in(cell) for cell in cells])
        pos = shared_pos("" if pos_at is None else row.cells[pos_at], cells)
        if len(set(lemmas)) < len(COLUMNS):
            sheet.skip(row, "malformed")
        elif reason := next(filter(None, (unusable(lemma, pos) for lemma in lemmas)), None):
            sheet.skip(row, reason)
        else:
            questions.append([make_word(lemma, pos) for lemma in lemmas])
    frame = pd.DataFrame(questions, columns=COLUMNS)
    frame.attrs["skipped"] = sheet.finish(len(frame), _EXPECTED)
    return frame


def _layout(sheet: Sheet, pos_at: int | None) -> list[int]:
    """The columns of the target and four candidates, and then of the key if there is one."""
    if sheet.fields:
        target, answer, others = map(sheet.columns, ("target", "answer", "candidate"))
        # A key such as B refers to the column's title, wherever the column stands.
        others.sort(
            key=lambda column: _PLACES.get(sheet.titles[column].lower().rstrip(".)")[-1], 0)
        )
        columns = target + (answer + others if len(others) == 3 else others + answer)
        fits = len(target) == len(answer) == 1 and len(others) in (3, 4)
    else:
        # A remark beside a few rows is not a column.
        columns = [
            column
            for column in range(sheet.width)
            if column != pos_at
            and 2 * len(sheet.values(column)) >= len(sheet.rows)
            and (column or not is_numbering(sheet, column))
        ]
        fits = len(columns) in (5, 6)
    if not fits:
        raise InputError(f"{sheet.path}: expected {_EXPECTED}")
    for column in columns if len(columns) == len(COLUMNS) else ():
        keys = [value.lower().rstrip(".)") in _PLACES for value in sheet.values(column)]
        if len(keys) > 1 and all(keys) and (sheet.fields or column == columns[-1]):
            raise InputError(f"{sheet.path}: four choices are needed, and its key is among three")
    return columns


def _answer_first(sheet: Sheet, row: Row, lemmas: list[str]) -> list[str]:
    if len(lemmas) == len(COLUMNS):
        return lemmas
    target, *candidates, key = lemmas
    if key == "0":
        raise InputError(f"{sheet.path}, line {row.line}: number the candidates from 1, not 0")
    place = candidates.index(key) if key in candidates else _PLACES.get(key.rstrip(".)"))
    return [] if place is None else [target, candidates.pop(place), *candidates]


def read_exclusions(path: StrPath, encoding: str = "utf-8") -> list[tuple[str, str]]:
    """Pairs of lower-cased lemmas, in the order given. The list may be empty."""
    sheet = read_sheet(path, encoding, _PAIR_HEADERS)
    if not sheet.rows:
        return []
    pos_at = pos_column(sheet)
    columns = sheet.columns("first", "second") or [
        column
        for column in range(sheet.width)
        if column != pos_at and not is_numbering(sheet, column)
    ]
    pairs = []
    for row in sheet.rows:
        first, second = [*(lemma_in(row.cells[column]) for column in columns), "", ""][:2]
        if first and second:
            pairs.append((first, second))
        else:
            sheet.skip(row, "malformed")
    sheet.finish(len(pairs), "rows of two words")
    return pairs
