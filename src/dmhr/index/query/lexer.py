"""The text of a CQL query, cut into symbols."""

import re
from typing import Literal, NamedTuple

from dmhr.index.query.syntax import Position, QueryError

MOST_CHARACTERS = 10_000
_SYMBOL = re.compile(
    r"""(?P<string>"(?:[^"\\]|\\.)*")
      | (?P<number>[0-9]+)
      | (?P<name>[^\W\d][\w.-]*)
      | (?P<sign>!==|==|!=|<=|>=|</|/>|[][(){}<>|&!=*+?,;:~\#%])
      | (?P<stray>\S)""",
    re.VERBOSE | re.DOTALL,
)
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_OTHER_QUOTES = "'„“”‘’»«"


class Symbol(NamedTuple):
    kind: Literal["string", "number", "name", "sign", "stray", "end"]
    text: str
    position: Position


def symbols_of(query: str) -> list[Symbol]:
    """The last symbol is the end of the query."""
    if len(query) > MOST_CHARACTERS:
        raise QueryError(f"a query may have up to {MOST_CHARACTERS:,} characters", Position())
    if stray := _NOT_TEXT.search(query):
        raise QueryError("this is not a character of text", Position(query, stray.start()))
    symbols = [
        Symbol(match.lastgroup, match[0], Position(query, match.start()))  # type: ignore[arg-type]
        for match in _SYMBOL.finditer(query)
    ]
    return [*symbols, Symbol("end", "", Position(query, len(query)))]


def why_stray(character: str) -> str:
    if character == '"':
        return "this quotation mark is never closed"
    if character in _OTHER_QUOTES:
        return 'a value stands between straight double quotes, as in [lemma="kuća"]'
    return f"`{character}` has no meaning here; a regular expression stands between quotes"
