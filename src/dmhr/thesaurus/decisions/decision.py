"""One decision: what was decided, by whom and when, and what it overrules."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from dmhr.config.fingerprints import digest
from dmhr.dictionary.entries import lemma_in

# As in `d17-3fa9c2`. The serial number orders decisions, since spreadsheets rewrite times and
# clocks differ. The letter keeps a spreadsheet from reading the id as a number or a date.
ID = re.compile(r"d(\d+)-[0-9a-f]{6,}")
_TAGGED = re.compile(r"(.+)_([NAVRPSCMQIZXYnavr?])")


class Verdict(StrEnum):
    accept = "accept"
    reject = "reject"
    undo = "undo"  # the decision that it replaces counts as never made


class RowPlace(NamedTuple):
    """Where a row stands."""

    table: Path
    line: int
    has_id: bool
    # In a table without a column of ids, the later row holds. This is then its header's line.
    ordered_under: int | None = None

    def __str__(self) -> str:
        return f"{self.table}, line {self.line}"


@dataclass(frozen=True)
class Decision:
    """With a synset: the words belong in it. Without: they are synonyms of one another."""

    id: str
    verdict: Verdict
    words: tuple[str, ...]  # as in the table, usually with tags: kuća_N
    synset: str = ""
    members: tuple[str, ...] = ()  # of the synset, when the decision was made
    lookalikes: tuple[str, ...] = ()  # other synsets that had most of those members then
    by: str = ""
    when: str = ""  # only ever shown, so a spreadsheet may rewrite it
    replaces: frozenset[str] = frozenset()  # the ids of the decisions that it overrules
    place: RowPlace | None = field(default=None, compare=False)

    @cached_property
    def lemmas(self) -> frozenset[str]:
        return frozenset(lemma_in(untagged(word)) for word in self.words)

    @property
    def serial(self) -> int:
        """Higher than that of every decision that its maker could see. 0 for a typed row."""
        match = ID.fullmatch(self.id)
        return int(match[1]) if match else 0

    def __str__(self) -> str:
        synset = f" in {self.synset}" if self.synset else ""
        origin = ", ".join(filter(None, [self.id, self.by, self.when]))
        return f"{self.verdict} {', '.join(self.words)}{synset} ({origin})"


def untagged(word: str) -> str:
    match = _TAGGED.fullmatch(word)
    return match[1] if match else word


def tag_of(word: str) -> str | None:
    match = _TAGGED.fullmatch(word)
    return match[2].upper() if match and match[2] != "?" else None


def new_id(serial: int, content: list[str]) -> str:
    """Colleagues may use the same serial number, so a hash of the content follows it."""
    return f"d{serial}-{digest(content, 6)}"


def id_of_typed_row(verdict: Verdict, words: tuple[str, ...], synset: str) -> str:
    """A row without an id gets the same one in every copy of its table."""
    return f"d0-{digest([verdict, sorted(words), synset], 10)}"
