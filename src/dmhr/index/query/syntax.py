"""A query as a tree. The parser builds one from CQL, and a plain search builds one directly."""

from dataclasses import dataclass, field
from typing import Literal

from dmhr.errors import InputError

# `headword` is the word as look-ups show it, such as `smijati se_V`.
TOKEN_ATTRIBUTES = ("word", "lc", "lemma", "tag", "deprel", "headword")
_SHOWN_AROUND = 60  # characters on each side of a mistake


@dataclass(frozen=True)
class Position:
    """Where something stands in the text of a query."""

    query: str = ""
    offset: int = 0


class QueryError(InputError):
    """A mistake in a query. The message shows the query, with a mark under the place."""

    def __init__(self, problem: str, position: Position) -> None:
        self.problem, self.position = problem, position
        start = max(0, position.offset - _SHOWN_AROUND)
        shown = position.query[start : position.offset + _SHOWN_AROUND]
        shown = "".join(letter if letter.isprintable() else " " for letter in shown)
        mark = " " * (position.offset - start) + "^"
        super().__init__(f"{problem}\n  {shown}\n  {mark}" if position.query else problem)


@dataclass(frozen=True)
class Test:
    """An attribute of a token, or a field of a document, against a value."""

    attribute: str
    value: str  # a regular expression for the whole value, unless it is literal
    literal: bool = False
    position: Position = field(default=Position(), compare=False)


@dataclass(frozen=True)
class Not:
    condition: "Condition"


@dataclass(frozen=True)
class And:
    conditions: tuple["Condition", ...]


@dataclass(frozen=True)
class Or:
    conditions: tuple["Condition", ...]


@dataclass(frozen=True)
class OfHead:
    """The token has a head, and the head meets the condition."""

    condition: "Condition"


Condition = Test | Not | And | Or | OfHead


@dataclass(frozen=True)
class OneToken:
    condition: Condition | None = None  # None is any token


@dataclass(frozen=True)
class Edge:
    """The start or the end of a sentence or a document. It takes up no token."""

    unit: Literal["s", "doc"]
    opens: bool
    condition: Condition | None = None  # on the document's fields


@dataclass(frozen=True)
class WholeSentence:
    pass


@dataclass(frozen=True)
class WholeDocument:
    """Only what `within` is followed by, since no hit crosses a sentence."""

    condition: Condition | None = None


@dataclass(frozen=True)
class Sequence:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True)
class Alternatives:
    options: tuple["Pattern", ...]


@dataclass(frozen=True)
class Repeat:
    pattern: "Pattern"
    least: int
    most: int | None  # None is as far as the sentence goes


@dataclass(frozen=True)
class Within:
    pattern: "Pattern"
    other: "Pattern"
    negated: bool = False


@dataclass(frozen=True)
class Containing:
    pattern: "Pattern"
    other: "Pattern"
    negated: bool = False


@dataclass(frozen=True)
class Near:
    """The hits that have a hit of `other` beside them in their sentence. CQL cannot spell this."""

    pattern: "Pattern"
    other: "Pattern"
    left: int  # the other hit reaches into this many tokens before the hit,
    right: int  # or into this many after it
    negated: bool = False


Restricted = Within | Containing | Near
Pattern = (
    OneToken | Edge | WholeSentence | WholeDocument | Sequence | Alternatives | Repeat | Restricted
)


def shortest(pattern: Pattern) -> int:
    """The fewest tokens that a match can have."""
    match pattern:
        case Edge():
            return 0
        case Sequence(parts):
            return sum(map(shortest, parts))
        case Alternatives(options):
            return min(map(shortest, options))
        case Repeat(repeated, least):
            return least * shortest(repeated)
        case Within() | Containing() | Near():
            return max(1, shortest(pattern.pattern))
    return 1


def is_documents(pattern: Pattern) -> bool:
    """Whether its matches are whole documents, as those of `<doc/> containing "a"` are."""
    if isinstance(pattern, Restricted):
        return is_documents(pattern.pattern)
    return isinstance(pattern, WholeDocument)
