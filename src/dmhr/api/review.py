"""Recording the user's decisions, and exporting the dictionary with them."""

import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from dmhr.api.exports import Exports
from dmhr.api.run import Run
from dmhr.api.words import Resolver
from dmhr.core.files import StrPath
from dmhr.core.text import normalise, pos_of
from dmhr.dictionary.model import LEMMA
from dmhr.dictionary.writers import write_wordnet
from dmhr.errors import InputError
from dmhr.thesaurus.decisions.decision import Decision, Verdict, tag_of, untagged
from dmhr.thesaurus.decisions.ledger import (
    FILE,
    Ledger,
    is_about,
    newest_first,
    require_table,
    require_table_or_new_name,
)
from dmhr.thesaurus.decisions.meaning import Meanings
from dmhr.thesaurus.decisions.notes import note_on, warn_of_open_questions
from dmhr.thesaurus.decisions.standing import Outcome, State
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.stored import Thesaurus
from dmhr.thesaurus.wordnet import with_additions

Tables = StrPath | Iterable[StrPath] | None
Typed = Iterable[str] | str

_NEEDING_A_PERSON = (State.disputed, State.orphaned)
_OUT_OF_FORCE = (State.replaced, State.undone)


class ListedDecision(NamedTuple):
    id: str
    decision: str
    words: str
    synset: str
    members: str
    by: str
    when: str
    state: str
    note: str


class Review:
    """`Experiment` documents these methods."""

    def __init__(self, run: Run, words: Resolver, decisions: Tables) -> None:
        self._run = run
        self._words = words
        paths = [decisions] if isinstance(decisions, str | os.PathLike) else decisions or []
        self._named_tables = list(dict.fromkeys(map(Path, paths)))
        self.tables = self._named_tables or [run.project / FILE]
        self.decisions_file = self.tables[0]

    @cached_property
    def exports(self) -> Exports:
        return Exports.of(self._run, decisions=[self._run.project / FILE, *self.tables])

    @cached_property
    def thesaurus(self) -> Thesaurus:
        return Thesaurus.load(self._run.files.artefact("thesaurus"))

    @cached_property
    def lexicon(self) -> KnownSynsets:
        return KnownSynsets(self.thesaurus.entries(), self._run.headwords)

    @cached_property
    def ledger(self) -> Ledger:
        if self._named_tables:
            require_table_or_new_name(self.decisions_file)
        return Ledger(self.tables, Meanings(self._run.headwords, lambda: self.lexicon))

    def check_tables(self) -> None:
        """Raise now what the first look-up would: a mistyped name, or a faulty row."""
        self.ledger.standing()

    def _require_named_tables(self) -> None:
        for table in self._named_tables:
            require_table(table)

    def accept(self, words: Typed, synset: str = "", by: str | None = None) -> list[str]:
        return self._decide(Verdict.accept, words, synset, by)

    def reject(self, words: Typed, synset: str = "", by: str | None = None) -> list[str]:
        return self._decide(Verdict.reject, words, synset, by)

    def _decide(self, verdict: Verdict, typed: Typed, synset: str, by: str | None) -> list[str]:
        if synset and synset not in self.lexicon.written:
            raise InputError(f"the dictionary has no synset {synset}: see `dmhr attach`")
        words = self._tagged_words(_separated(typed), synset)
        if len(words) < (1 if synset else 2):
            raise InputError("give two or more words, or a word and a synset")
        self.ledger.decide(verdict, words, synset, by)
        return words

    def _tagged_words(self, texts: list[str], synset: str) -> list[str]:
        """All of one part of speech: the synset's, or a typed tag's, or the first word's."""
        pos = next(filter(None, map(tag_of, texts)), None)
        if synset and (letter := self.lexicon.letter(synset)) in "navr":
            pos = letter.upper()
        words = []
        for text in texts:
            if tag := tag_of(text):  # then it may be a word that the corpus lacks
                word = f"{untagged(text)}_{tag}"
            else:
                word = self._words.in_vocabulary(text, pos).word
            pos = pos or pos_of(word)
            if pos_of(word) != pos:
                raise InputError(
                    f"synonyms share a part of speech, and that of {word} is not {pos}"
                )
            words.append(word)
        return list(dict.fromkeys(words))

    def decisions(self, words: Typed, top: int | None, history: bool) -> pd.DataFrame:
        self._require_named_tables()
        wanted = _separated(words)
        outcomes = [
            outcome
            for outcome in newest_first(self.ledger.standing().outcomes)
            if (history or outcome.state not in _OUT_OF_FORCE)
            and is_about(outcome.decision, wanted)
        ]
        outcomes.sort(key=lambda outcome: outcome.state not in _NEEDING_A_PERSON)
        return _as_table(map(self._listed_outcome, outcomes[:top]))

    def _listed_outcome(self, outcome: Outcome) -> ListedDecision:
        """With its synset as it is today. An orphan keeps the old id and members."""
        row = _listed(outcome.decision, outcome.state)._replace(note=note_on(outcome))
        if not outcome.synset:
            return row
        members = ", ".join(self.lexicon.written[outcome.synset])
        return row._replace(synset=outcome.synset, members=members)

    def undo(self, which: Typed, count: int, by: str | None) -> pd.DataFrame:
        if count < 1:
            raise InputError("the number of decisions to undo starts at 1")
        self._require_named_tables()
        undone = self.ledger.undo(_separated(which), count, by)
        return _as_table(_listed(decision, State.undone) for decision in undone)

    def export_wordnet(self, file: StrPath) -> tuple[int, int]:
        self._require_named_tables()
        standing = self.ledger.standing()
        entries, added = with_additions(self.lexicon, standing.additions())
        warn_of_open_questions(standing)
        if not entries:
            raise InputError("there is no dictionary and no accepted proposal to export")
        with self.exports.writing(file) as target:
            write_wordnet(entries, self.thesaurus.about, target)
        lemmas = [entry for entry in entries if entry.kind == LEMMA]
        return len(lemmas), added


def _separated(typed: Typed) -> list[str]:
    """Whatever separates words in the table separates them here, so that a row reads back."""
    joined = typed if isinstance(typed, str) else ",".join(typed)
    parts = normalise(joined).replace(";", ",").replace("\n", ",").split(",")
    words = [" ".join(part.split()) for part in parts if part.strip()]
    for word in words:
        if not word.isprintable():
            raise InputError(f"{word!a} has a character that is not text")
    return words


def _listed(decision: Decision, state: State) -> ListedDecision:
    return ListedDecision(
        id=decision.id,
        decision=decision.verdict.value,
        words=", ".join(decision.words),
        synset=decision.synset,
        members=", ".join(decision.members),
        by=decision.by,
        when=decision.when,
        state=state.value,
        note="",
    )


def _as_table(rows: Iterable[ListedDecision]) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=list(ListedDecision._fields))
