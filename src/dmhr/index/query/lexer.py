"""The text of a CQL query, cut into symbols."""

import re
from typing import Literal, NamedTuple

from dmhr.index.query.syntax import Position, QueryError

MOST_CHARACTERS = 10_000
_SYMBOL = re.compile(
    r"""(?P<string>"(?:[^"\\]|\\.)*")
      | (?P<number>[0-9]+)
      | (?P<name>[^\W\d][\w.-]*)
      | (?P<sign>!==|==|!=|<=|>=|</|/>|[][(){}<>|&!=*+?,;:~\#%])""",
    re.VERBOSE | re.DOTALL,
)
_SPACE = re.compile(r"\s*")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_OTHER_QUOTES = "'„“”‘’»«"


class Symbol(NamedTuple):
    kind: Literal["string", "number", "name", "sign", "end"]
    text: str
    position: Position


def symbols_of(query: str) -> list[Symbol]:
    """The last symbol is the end of the query."""
    if len(query) > MOST_CHARACTERS:
        raise QueryError(f"a query may have up to {MOST_CHARACTERS:,} characters", Position())
    if stray := _NOT_TEXT.search(query):
        raise QueryError("this is not a character of text", Position(query, stray.start()))
    symbols, offset = [], _after_space(query, 0)
    while offset < len(query):
        position = Position(query, offset)
        match = _SYMBOL.match(query, offset)
        if not match:
            raise QueryError(_why_no_symbol(query[offset]), position)
        symbols.append(Symbol(match.lastgroup, match[0], position))  # type: ignore[arg-type]
        offset = _after_space(query, match.end())
    return [*symbols, Symbol("end", "", Position(query, len(query)))]


def _after_space(query: str, offset: int) -> int:
    space = _SPACE.match(query, offset)
    return space.end() if space else offset


def _why_no_symbol(character: str) -> str:
    if character == '"':
        return "this quotation mark is never closed"
    if character in _OTHER_QUOTES:
        return 'a value stands between straight double quotes, as in [lemma="kuća"]'
    return f"`{character}` has no meaning here; a regular expression stands between quotes"
