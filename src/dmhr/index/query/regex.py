"""Regular expressions of queries, matched by RE2, which never backtracks.

RE2's own `\\w`, `[[:lower:]]` and the like know only English letters, so they are rewritten.
"""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.index.query.limits import Deadline
from dmhr.index.query.syntax import Position, QueryError

_WORD = r"\pL\pN\pM_"
_CLASSES = {
    r"\w": _WORD,
    "[:word:]": _WORD,
    "[:alpha:]": r"\pL",
    "[:alnum:]": r"\pL\pN",
    "[:lower:]": r"\p{Ll}",
    "[:upper:]": r"\p{Lu}",
    "[:punct:]": r"\pP[:punct:]",
    r"\W": r"\pP\pS\pZ\pC",
}
# One piece of an expression: an escape, a named class or a character.
_PIECE = re.compile(r"\\[pPx]\{[^}]*\}|\\.|\[:\^?[a-z]+:\]|.", re.DOTALL)
_UNSUPPORTED = {
    r"\(\?<?[=!]": 'looking ahead or behind is not supported: join two tests, as in [word="a.*" '
    '& word!="ab.*"]',
    r"\\[1-9]": "a reference to an earlier group is not supported",
    r"\\[bB]": "word boundaries are not supported: an expression always matches the whole value",
}
_PLAIN = r"(?:[^\\.^$*+?{}()\[\]|]|\\[^\w\s])"  # one character that stands for itself
_WORD_LIST = re.compile(rf"{_PLAIN}*(?:\|{_PLAIN}*)*")
_ONE_WORD = re.compile(rf"\|({_PLAIN}*)")
_PREFIX = re.compile(rf"(?:{_PLAIN}(?![*?{{]))*")
_SUFFIX = re.compile(rf"\.\*({_PLAIN}+)")
_FIRST_SLICE, _LARGEST_SLICE = 4096, 2**18  # values between two looks at the clock


class Shape(NamedTuple):
    """What is known of an expression's matches without trying it."""

    values: list[str] | None  # all of them, if it is only a list of words
    prefix: str  # they all begin so


def shape_of(expression: str) -> Shape:
    if _WORD_LIST.fullmatch(expression):
        return Shape([_unescaped(word) for word in _ONE_WORD.findall(f"|{expression}")], "")
    prefix = _PREFIX.match(expression)
    return Shape(None, _unescaped(prefix[0]) if prefix and "|" not in expression else "")


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def spells_capital_or_space(expression: str) -> bool:
    pieces = _PIECE.findall(expression)
    return any(
        piece in (" ", r"\p{Lu}", "[:upper:]") or (len(piece) == 1 and piece.isupper())
        for piece in pieces
    )


def escaped(text: str) -> str:
    """The expression that matches only this text."""
    return re.sub(r'([\\.^$*+?{}()\[\]|"])', r"\\\1", text)


def require_valid(expression: str, position: Position) -> None:
    if _WORD_LIST.fullmatch(expression):
        return
    for piece in _PIECE.finditer(expression):
        for start, problem in _UNSUPPORTED.items():
            if piece[0][0] in "(\\" and re.match(start, expression[piece.start() :]):
                inside = Position(position.query, position.offset + 1 + piece.start())
                raise QueryError(problem, inside)
    try:
        # Bare first, since the brackets around it could close a group that it left open.
        for form in (_for_unicode(expression), _anchored(expression)):
            pc.match_substring_regex(pa.array([""]), form)
    except pa.ArrowInvalid as error:
        cause = str(error).removeprefix("Invalid regular expression: ").partition(":")[0]
        hint = '; any letters are ".*"' if expression.startswith("*") else ""
        raise QueryError(f"this is not a regular expression: {cause}{hint}", position) from error


def matching(texts: pa.Array, expression: str, deadline: Deadline) -> np.ndarray:
    """For each text, whether the expression matches the whole of it."""
    if suffix := _SUFFIX.fullmatch(expression):
        return pc.ends_with(texts, _unescaped(suffix[1])).to_numpy(zero_copy_only=False)
    matched, start, size = np.empty(len(texts), bool), 0, _FIRST_SLICE
    while start < len(texts):
        deadline.check()
        fits = pc.match_substring_regex(texts[start : start + size], _anchored(expression))
        matched[start : start + size] = fits.to_numpy(zero_copy_only=False)
        start, size = start + size, min(8 * size, _LARGEST_SLICE)
    return matched


def _anchored(expression: str) -> str:
    return f"(?s)^(?:{_for_unicode(expression)})$"


@lru_cache(64)
def _for_unicode(expression: str) -> str:
    pieces: list[str] = []
    set_start = None  # the piece that opened the brackets that we are in
    for piece in _PIECE.findall(expression):
        if set_start is None:
            if piece == "[":
                set_start = len(pieces)
            elif piece == r"\W":
                piece = f"[^{_WORD}]"
            elif piece in _CLASSES:
                piece = f"[{_CLASSES[piece]}]"
        elif piece == "]" and pieces[set_start + 1 :] not in ([], ["^"]):
            set_start = None
        else:
            piece = _CLASSES.get(piece, piece)
        pieces.append(piece)
    return "".join(pieces)
