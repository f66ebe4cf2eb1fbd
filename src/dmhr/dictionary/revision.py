"""What reviewers changed in a dictionary, in terms that every format can write."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Credit(NamedTuple):
    """Who answers for a change. An automatic one has a confidence, from 0 to 1, instead."""

    by: str = ""
    confidence: float | None = None

    @property
    def is_automatic(self) -> bool:
        return self.confidence is not None


class NewSynset(NamedTuple):
    synset: str
    ili: str  # empty for a concept that the interlingual index lacks
    credit: Credit


class AddedText(NamedTuple):
    """A new member, or a gloss."""

    synset: str
    text: str
    credit: Credit


class Correction(NamedTuple):
    synset: str
    written: str  # the member, as the dictionary has it
    corrected: str  # empty if the member is dropped
    credit: Credit


class Hypernym(NamedTuple):
    synset: str
    broader: str
    credit: Credit


@dataclass
class Revision:
    synsets: list[NewSynset] = field(default_factory=list)
    members: list[AddedText] = field(default_factory=list)
    glosses: list[AddedText] = field(default_factory=list)
    hypernyms: list[Hypernym] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
