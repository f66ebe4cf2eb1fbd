"""One decision: what was decided, by whom and when, and what it overrules."""

import re
from collections.abc import Sequence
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
    drop = "drop"  # a rejection that also takes the word out of the dictionary's synset
    spell = "spell"  # the word becomes another spelling
    gloss = "gloss"
    hypernym = "hypernym"  # its words are the members of the broader synset
    skip = "skip"  # the proposal is set aside, neither right nor wrong
    undo = "undo"  # the decision that it replaces counts as never made


DENIALS = (Verdict.reject, Verdict.drop)
EDITS = (Verdict.spell, Verdict.gloss, Verdict.hypernym)
# What accepted words become if they open a synset of the reviewer's own.
NEW = "new"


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
    """An acceptance with a synset says that the words belong in it.

    One without says that they are synonyms, and `becomes` may name the synset that they then join.
    In an edit, `becomes` is the new spelling, the gloss or the broader synset.
    """

    id: str
    verdict: Verdict
    words: tuple[str, ...]  # as in the table, usually with tags: kuća_N
    synset: str = ""
    members: tuple[str, ...] = ()  # of the synset, when the decision was made
    lookalikes: tuple[str, ...] = ()  # other synsets that had most of those members then
    by: str = ""
    when: str = ""  # only ever shown, so a spreadsheet may rewrite it
    replaces: frozenset[str] = frozenset()  # the ids of the decisions that it overrules
    becomes: str = ""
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
        becomes = f" → {self.becomes}" if self.becomes else ""
        return f"{self.verdict} {', '.join(self.words)}{synset}{becomes} ({origin})"


def what_is_lacking(verdict: Verdict, words: Sequence[str], synset: str, becomes: str) -> str:
    """What a decision of this kind needs and does not have. Empty if it is complete."""
    match verdict:
        case Verdict.accept | Verdict.reject if len(words) < (1 if synset else 2):
            return "either two words, or a word and a synset"
        case Verdict.drop if not (words and synset):
            return "a word, and the synset to drop it from"
        case Verdict.skip if not words:
            return "the words to skip"
        case Verdict.spell if len(words) != 1 or not becomes:
            return "one word, and the spelling that it `becomes`"
        case Verdict.gloss | Verdict.hypernym if not (synset and becomes):
            return f"a synset, and what `becomes` its {verdict}"
    return ""


def untagged(word: str) -> str:
    match = _TAGGED.fullmatch(word)
    return match[1] if match else word


def tag_of(word: str) -> str | None:
    match = _TAGGED.fullmatch(word)
    return match[2].upper() if match and match[2] != "?" else None


def new_id(serial: int, content: list[str]) -> str:
    """Colleagues may use the same serial number, so a hash of the content follows it."""
    return f"d{serial}-{digest(content, 6)}"


def id_of_typed_row(verdict: Verdict, words: tuple[str, ...], synset: str, becomes: str) -> str:
    """A row without an id gets the same one in every copy of its table."""
    content = [verdict, sorted(words), synset]
    if becomes:
        content.append(becomes)
    return f"d0-{digest(content, 10)}"
