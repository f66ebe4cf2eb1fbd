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
from dmhr.questions.columns import CANDIDATES, QUESTION_WORDS

# Patterns of the titles that each column may have.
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
# The place among the candidates that a key names.
_PLACES = {"a": 0, "b": 1, "c": 2, "d": 3, "1": 0, "2": 1, "3": 2, "4": 3}
_EXPECTED = (
    "rows of a target, its synonym and three distractors, "
    "or of a target, four candidates and the correct one (A to D, 1 to 4, or the word)"
)


def read_questions(path: StrPath, encoding: str = "utf-8") -> pd.DataFrame:
    """One row of `QUESTION_WORDS` a question; `attrs["skipped"]` counts the rows left out."""
    sheet = read_sheet(path, encoding, _HEADERS)
    pos_index = pos_column(sheet)
    columns = _layout(sheet, pos_index)
    questions = []
    for row in sheet.rows:
        cells = [row.cells[column] for column in columns]
        lemmas = _answer_first(sheet, row, [lemma_in(cell) for cell in cells])
        pos = shared_pos("" if pos_index is None else row.cells[pos_index], cells)
        objections = [reason for lemma in lemmas if (reason := unusable(lemma, pos))]
        if len(set(lemmas)) < len(QUESTION_WORDS):
            sheet.skip(row, "malformed")
        elif objections:
            sheet.skip(row, objections[0])
        else:
            questions.append([make_word(lemma, pos) for lemma in lemmas])
    frame = pd.DataFrame(questions, columns=QUESTION_WORDS)
    frame.attrs["skipped"] = sheet.finish(len(frame), _EXPECTED)
    return frame


def _layout(sheet: Sheet, pos_index: int | None) -> list[int]:
    """The columns of the target and four candidates, and then of the key if there is one."""
    columns = _titled_layout(sheet) if sheet.fields else _untitled_layout(sheet, pos_index)
    if columns is None:
        raise InputError(f"{sheet.path}: expected {_EXPECTED}")
    if len(columns) == len(QUESTION_WORDS):
        # These may be a target, three candidates and a key. Without titles a key comes last.
        possible_keys = columns if sheet.fields else columns[-1:]
        if any(_holds_keys(sheet, column) for column in possible_keys):
            raise InputError(f"{sheet.path}: four choices are needed, and its key is among three")
    return columns


def _titled_layout(sheet: Sheet) -> list[int] | None:
    target, answer = sheet.columns("target"), sheet.columns("answer")
    if len(target) != 1 or len(answer) != 1:
        return None

    def place_in_title(column: int) -> int:
        return _PLACES.get(_plain_key(sheet.titles[column])[-1], 0)

    # A key such as B refers to the column's title, wherever the column stands.
    others = sorted(sheet.columns("candidate"), key=place_in_title)
    if len(others) == len(CANDIDATES):
        return target + others + answer
    if len(others) == len(CANDIDATES) - 1:
        return target + answer + others
    return None


def _untitled_layout(sheet: Sheet, pos_index: int | None) -> list[int] | None:
    columns = []
    for column in range(sheet.width):
        # A remark beside a few rows is not a column.
        mostly_filled = 2 * len(sheet.values(column)) >= len(sheet.rows)
        numbers_the_rows = column == 0 and is_numbering(sheet, column)
        if mostly_filled and not numbers_the_rows and column != pos_index:
            columns.append(column)
    without_key, with_key = len(QUESTION_WORDS), len(QUESTION_WORDS) + 1
    return columns if len(columns) in (without_key, with_key) else None


def _plain_key(text: str) -> str:
    """`B)` and `b.` are both `b`."""
    return text.lower().rstrip(".)")


def _holds_keys(sheet: Sheet, column: int) -> bool:
    values = sheet.values(column)
    return len(values) > 1 and all(_plain_key(value) in _PLACES for value in values)


def _answer_first(sheet: Sheet, row: Row, lemmas: list[str]) -> list[str]:
    """The target, the answer and the distractors; nothing if the key names no candidate."""
    if len(lemmas) == len(QUESTION_WORDS):
        return lemmas
    target, *candidates, key = lemmas
    if key == "0":
        raise InputError(f"{sheet.path}, line {row.line}: number the candidates from 1, not 0")
    place = candidates.index(key) if key in candidates else _PLACES.get(_plain_key(key))
    if place is None:
        return []
    answer = candidates.pop(place)
    return [target, answer, *candidates]


def read_exclusions(path: StrPath, encoding: str = "utf-8") -> list[tuple[str, str]]:
    """Pairs of lower-cased lemmas, in the order given. The list may be empty."""
    sheet = read_sheet(path, encoding, _PAIR_HEADERS)
    if not sheet.rows:
        return []
    pos_index = pos_column(sheet)
    columns = sheet.columns("first", "second") or [
        column
        for column in range(sheet.width)
        if column != pos_index and not is_numbering(sheet, column)
    ]
    pairs = []
    for row in sheet.rows:
        lemmas = [lemma_in(row.cells[column]) for column in columns[:2]]
        if len(lemmas) == 2 and all(lemmas):
            pairs.append((lemmas[0], lemmas[1]))
        else:
            sheet.skip(row, "malformed")
    sheet.finish(len(pairs), "rows of two words")
    return pairs
