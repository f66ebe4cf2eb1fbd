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
from dmhr.core.text import as_written, normalise

_PATTERN = reldi.generate_tokenizer("hr")
# Control characters that are not white space, and halves of surrogate pairs.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]")
# Text is handled as one string, in which a tab follows each token, and this mark follows the tab
# where a sentence may end.
_MAY_END = "\x01"
_LOOK_AHEAD = 4
_CLOSING = "\"“”«»’')"
# An end before closing quotes or brackets, whose mark belongs after them.
_CLOSED_END = re.compile(f"(^|\t)([.!?…]+\t){_MAY_END}((?:[{_CLOSING}]\t)+)$")
# The splitter knows only some of the marks that may open a sentence.
_OPENING = dict.fromkeys("—–“«‚‘(", "-")
_BEFORE_BRACKET = re.compile(r"(?<=[:;])(?=\(\w)")  # `razlozi:(a)` holds no sad face
_BULLET = re.compile(r"^\s*[•▪‣◦●■·]\s*")
# The patterns take quadratic time on a long run. It stays one token, over any allowed limit.
_LONGEST_RUN = 500
_VERTICAL_FIELDS = 4  # form, lemma, MSD, and a mark if no space follows


class Tokenised(NamedTuple):
    forms: list[str]
    tags: list[list[str]] | None = None  # lemma and MSD, where the source has them
    glued: Sequence[bool] = ()  # whether no space follows; empty where the source does not say

    def written(self) -> str:
        """With spaces only where the source had them."""
        return as_written(self.forms, self.glued or [False] * len(self.forms))


def _split_run(run: str) -> str:
    """Each token followed by a tab, and marked if it may end a sentence."""
    if len(run) > _LONGEST_RUN:
        return f"{run[: _LONGEST_RUN + 1]}\t"
    run = normalise(_CONTROL.sub("", run))
    if run.isalpha():
        return f"{run}\t"
    if run.endswith(",") and run[:-1].isalpha():  # the commonest of the other runs
        return f"{run[:-1]}\t,\t"
    parts = _BEFORE_BRACKET.split(run)
    tokens = (match[0] for part in parts for match in _PATTERN.finditer(part))
    marked = "".join(
        f"{token}\t{_MAY_END}" if token[0] in ".!?…" or token[-1] == "." else f"{token}\t"
        for token in tokens
    )
    return _CLOSED_END.sub(rf"\1\2\3{_MAY_END}", marked)


_RUNS = Memo(_split_run)


def split_text(text: str) -> Iterator[Tokenised]:
    runs = _BULLET.sub("", text).split()
    # White space is a token to the splitter.
    marked = " \t".join(filter(None, map(_RUNS.__getitem__, runs)))
    pieces = marked.split(_MAY_END)
    start = 0
    for end, piece in enumerate(pieces[:-1], 1):
        last_token = piece[:-1].rpartition("\t")[2]
        following = "".join(pieces[end : end + _LOOK_AHEAD]).split("\t", _LOOK_AHEAD)[:-1]
        if following and _ends_sentence(last_token, following):
            yield _tokenised("".join(pieces[start:end]))
            start = end
    rest = "".join(pieces[start:])
    if rest.strip():
        yield _tokenised(rest)


def _ends_sentence(token: str, following: list[str]) -> bool:
    """Ask the splitter, with the marks that it does not know replaced by ones that it does."""
    ahead = [_OPENING.get(later, later) for later in following]
    if ahead[:3] == [" ", "-", " "]:
        del ahead[2]  # the space after a dialogue dash
    elif ahead[:2] == [" ", "-"] and ahead[3:] == [")"] and ahead[2].isdigit():
        ahead = [" ", "A"]  # a law's numbered clause, such as (2), counts as a capital
    window = ["." if token in _CLOSING else token, *ahead]
    first_sentence = reldi.sentence_split([(text,) for text in window], "hr")[0]
    return len(first_sentence) == 1


def _tokenised(marked: str) -> Tokenised:
    glued: list[bool] = []
    for run in marked.strip(" \t").split("\t \t"):
        # Every token of a run but its last is glued to the next.
        if "\t" in run:
            glued += repeat(True, run.count("\t"))
        glued.append(False)
    return Tokenised(marked.split(), glued=glued)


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
        if rows := [row for row in rows if row[0] and len(row) == _VERTICAL_FIELDS]:
            yield Tokenised(
                forms=[form for form, _, _, _ in rows],
                tags=[[lemma, msd] for _, lemma, msd, _ in rows],
                glued=[bool(glue) for _, _, _, glue in rows[:-1]] + [False],
            )
