"""Sentences and tokens as reldi-tokeniser gives them, with less work.

Unlike there, a sentence also ends after a closing quote and before a dialogue dash or a
clause's number.

None of its patterns crosses a space, so each distinct run of non-space characters is tokenised
once. Its sentence splitter is asked only about the tokens that can end a sentence.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

from reldi_tokeniser import tokeniser as reldi

from dmhr.core.memo import Memo
from dmhr.core.text import normalise

_PATTERN = reldi.generate_tokenizer("hr")
# Control characters that are not white space, and halves of surrogate pairs.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]")
_MAY_END = "\x01"
_LOOK_AHEAD = 4
_CLOSING = "\"“”«»’')"
_CLOSED_END = re.compile(f"(^|\t)([.!?…]+\t){_MAY_END}((?:[{_CLOSING}]\t)+)$")
# The splitter knows only some of the marks that may open a sentence.
_OPENING = dict.fromkeys("—–“«‚‘(", "-")
_BEFORE_BRACKET = re.compile(r"(?<=[:;])(?=\(\w)")  # `razlozi:(a)` holds no sad face
_BULLET = re.compile(r"^\s*[•▪‣◦●■·]\s*")
# The patterns take quadratic time on a long run. It stays one token, over any allowed limit.
_LONGEST_RUN = 500


class Tokenised(NamedTuple):
    forms: list[str]
    tags: list[list[str]] | None = None  # lemma and MSD, where the source has them
    glued: Sequence[bool] = ()  # whether no space follows; empty where the source does not say


def _split_run(run: str) -> str:
    """Each token followed by a tab, and marked if it may end a sentence."""
    if len(run) > _LONGEST_RUN:
        return f"{run[: _LONGEST_RUN + 1]}\t"
    run = normalise(_CONTROL.sub("", run))
    if run.isalpha():
        return f"{run}\t"
    parts = _BEFORE_BRACKET.split(run)
    tokens = (match[0] for part in parts for match in _PATTERN.finditer(part))
    marked = "".join(
        f"{token}\t{_MAY_END}" if token[0] in ".!?…" or token[-1] == "." else f"{token}\t"
        for token in tokens
    )
    return _CLOSED_END.sub(rf"\1\2\3{_MAY_END}", marked)


_RUNS = Memo(_split_run)


def split_text(text: str) -> Iterator[Tokenised]:
    # White space is a token to the splitter.
    joined = " \t".join(filter(None, map(_RUNS.__getitem__, _BULLET.sub("", text).split())))
    pieces = joined.split(_MAY_END)
    start = 0
    for index, piece in enumerate(pieces[:-1], 1):
        ahead = "".join(pieces[index : index + _LOOK_AHEAD]).split("\t", _LOOK_AHEAD)[:-1]
        ahead = [_OPENING.get(token, token) for token in ahead]
        if ahead[:3] == [" ", "-", " "]:
            del ahead[2]
        elif ahead[:2] == [" ", "-"] and ahead[3:] == [")"] and ahead[2].isdigit():
            ahead = [" ", "A"]  # a law's numbered clause: (2)
        last = piece[:-1].rpartition("\t")[2]
        window = [("." if last in _CLOSING else last,), *((token,) for token in ahead)]
        if ahead and len(reldi.sentence_split(window, "hr")[0]) == 1:
            yield _tokenised("".join(pieces[start:index]))
            start = index
    if (rest := "".join(pieces[start:])).strip():
        yield _tokenised(rest)


def _tokenised(marked: str) -> Tokenised:
    runs = marked.strip(" \t").split("\t \t")
    glued: list[bool] = []
    for tabs in map(str.count, runs, repeat("\t")):
        glued += [True] * tabs + [False] if tabs else (False,)
    return Tokenised(marked.split(), None, glued)


def _clean(field: str) -> str:
    return " ".join(normalise(_CONTROL.sub("", field)).split())


_FIELDS = Memo(_clean)


def split_tokenised(line: str) -> Iterator[Tokenised]:
    if forms := list(filter(None, map(_FIELDS.__getitem__, line.split()))):
        yield Tokenised(forms)


def split_vertical(text: str) -> Iterator[Tokenised]:
    for block in text.split("\n\n"):
        rows = [list(map(_FIELDS.__getitem__, row.split("\t"))) for row in block.split("\n")]
        # An escaped tab or newline can leave a row with another number of fields.
        if rows := [row for row in rows if row[0] and len(row) == 4]:
            yield Tokenised(
                [row[0] for row in rows],
                [row[1:3] for row in rows],
                [bool(row[3]) for row in rows[:-1]] + [False],
            )
