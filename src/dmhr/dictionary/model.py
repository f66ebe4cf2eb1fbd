"""A dictionary of synonyms, whatever file it came from."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

# The kinds of entry. A table's row also names which of its members are its headwords.
LEMMA, DEFINITION, EXAMPLE, HEADWORD = "lemma", "def", "exe", "headword"
# WN-LMF gives a synset an id of the owner's choosing, and may link it to the interlingual index.
OWNERS_ID, ILI = "id", "ili"
GAP = "gap"  # the language has no word for the concept
FORMER_ID = "former id"  # by which stored decisions may name a table's row


class Entry(NamedTuple):
    """One fact about a synset: a member as it was written, a definition, and so on."""

    synset: str  # as in a wordnet: 00001740-n, with `u` for an unknown part of speech
    kind: str
    text: str


class About(NamedTuple):
    """What a wordnet says of itself."""

    label: str
    url: str
    licence: str

    @classmethod
    def of(cls, first_line: str) -> "About":
        """An OMW file begins with its name, language, address and licence."""
        cells = [cell.strip() for cell in first_line.lstrip("\ufeff").split("\t")]
        match cells:
            case [label, _language, url, licence, *_] if label.startswith("#"):
                return cls(label.lstrip("# "), url, licence)
        return cls("Croatian wordnet", "", "unknown")


class WordnetFormat(StrEnum):
    """Each value is the ending of a file's name."""

    lmf = ".xml"
    omw = ".tab"


class WordnetFile(NamedTuple):
    """A wordnet as its owner wrote it. An export starts from this, and so loses nothing."""

    format: WordnetFormat
    content: bytes  # unpacked; OMW's format is in UTF-8


@dataclass(frozen=True)
class Dictionary:
    """`entries` has every member and gloss. The rest is about words that a model can have."""

    pairs: list[tuple[str, str]]  # sorted, each in alphabetical order
    senses: dict[str, int]
    synsets: dict[str, list[str]]  # empty unless it is a wordnet
    skipped: dict[str, int]  # entries and references, by reason
    entries: list[Entry] = field(default_factory=list)  # a table's row counts as a synset
    header: str = field(default="", compare=False)  # a wordnet's name and licence, as OMW has them
    columns: list[str] = field(default_factory=list, compare=False)  # how each was understood
    source: WordnetFile | None = field(default=None, compare=False, repr=False)


def synonym_pairs(
    members: Iterable[str], headwords: Collection[str] | None = None
) -> set[tuple[str, str]]:
    """The one rule for which words a dictionary calls synonyms, each pair in alphabetical order.

    In a wordnet's synset, any two members. In a table's row, a headword and any other member:
    `kuća; dom, zgrada` does not say that `dom` is a synonym of `zgrada`.
    """
    pairs = combinations(sorted(set(members)), 2)
    if headwords is None:
        return set(pairs)
    return {pair for pair in pairs if any(word in headwords for word in pair)}
