"""Decisions, and the synsets that they leave, as tables for the reviewer."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from dmhr.core.text import lemma_of, pos_of
from dmhr.dictionary.model import DEFINITION
from dmhr.thesaurus.decisions.decision import Decision, Verdict, tag_of
from dmhr.thesaurus.decisions.ledger import is_about, newest_first
from dmhr.thesaurus.decisions.notes import note_on
from dmhr.thesaurus.decisions.outcome import Outcome, State
from dmhr.thesaurus.decisions.standing import Standing
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.revised.dictionary import RevisedDictionary
from dmhr.thesaurus.revised.synsets import RevisedSynset

_NEEDING_A_PERSON = (State.disputed, State.orphaned)
_OUT_OF_FORCE = (State.replaced, State.undone)


class ListedDecision(NamedTuple):
    id: str
    decision: str
    words: str
    synset: str
    members: str
    becomes: str
    by: str
    when: str
    state: str
    note: str


class ListedSynset(NamedTuple):
    synset: str
    members: str
    gloss: str
    hypernym: str  # one that a reviewer gave it


class SynsetToEdit(NamedTuple):
    synset: str
    pos: str  # empty if the dictionary does not say
    members: list[str]  # as `drop` and `respell` take them, so `skupljati/skupiti` is two
    gloss: str
    hypernym: str  # one that a reviewer gave it


class ReviewTables:
    def __init__(
        self, lexicon: KnownSynsets, standing: Standing, revised: RevisedDictionary
    ) -> None:
        self._lexicon, self._standing, self._revised = lexicon, standing, revised

    @cached_property
    def _orphans(self) -> set[Outcome]:
        return set(self._revised.orphans())

    def _state(self, outcome: Outcome) -> State:
        return State.orphaned if outcome in self._orphans else outcome.state

    def decisions(self, words: list[str], top: int | None, history: bool) -> pd.DataFrame:
        outcomes = [
            outcome
            for outcome in newest_first(self._standing.outcomes)
            if (history or outcome.state not in _OUT_OF_FORCE) and is_about(outcome.decision, words)
        ]
        outcomes.sort(key=lambda outcome: self._state(outcome) not in _NEEDING_A_PERSON)
        return _as_table(map(self._listed_outcome, outcomes[:top]))

    def _listed_outcome(self, outcome: Outcome) -> ListedDecision:
        """With its synset as it is today. An orphan keeps the old id and members."""
        state = self._state(outcome)
        row = _listed(outcome.decision, state)._replace(note=note_on(outcome, state))
        if synset := self._revised.get(outcome.synset or ""):
            shown = self._lexicon.shown_id(synset.name)
            return row._replace(synset=shown, members=", ".join(synset.texts))
        if outcome.decision.verdict is Verdict.accept and state is State.holds:
            return row._replace(becomes=self._home_of(outcome.decision))
        return row

    def _home_of(self, decision: Decision) -> str:
        """The synset that accepted synonyms have joined or opened."""
        words = self._standing.meanings.words(decision)
        if not all(map(tag_of, words)):
            return decision.becomes
        homes = self._revised.group_of(map(lemma_of, words), pos_of(words[0])).common_synsets()
        return ", ".join(self._lexicon.shown_id(home.name) for home in homes)

    @staticmethod
    def undone(decisions: Iterable[Decision]) -> pd.DataFrame:
        return _as_table(_listed(decision, State.undone) for decision in decisions)

    def synsets(self, synsets: Iterable[RevisedSynset]) -> pd.DataFrame:
        rows = sorted(map(self._listed_synset, synsets))
        return pd.DataFrame(rows, columns=list(ListedSynset._fields))

    def to_edit(self, name: str, pos: str) -> SynsetToEdit:
        synset = self._revised.get(name)
        if not synset:
            return SynsetToEdit(name, pos, members=[], gloss="", hypernym="")
        listed = self._listed_synset(synset)
        members = [part for text in synset.texts for part in text.split("/") if part]
        return SynsetToEdit(listed.synset, pos, members, listed.gloss, listed.hypernym)

    def _listed_synset(self, synset: RevisedSynset) -> ListedSynset:
        gloss = self._lexicon.texts(DEFINITION).get(synset.name, [""])[0]
        if synset in self._revised.glosses:
            gloss = self._revised.glosses[synset].decision.becomes
        hypernym = ""
        if synset in self._revised.hypernyms:
            broader, _outcome = self._revised.hypernyms[synset]
            hypernym = self._lexicon.shown_id(broader.name)
        shown = self._lexicon.shown_id(synset.name)
        return ListedSynset(shown, ", ".join(synset.texts), gloss, hypernym)


def _listed(decision: Decision, state: State) -> ListedDecision:
    return ListedDecision(
        id=decision.id,
        decision=decision.verdict.value,
        words=", ".join(decision.words),
        synset=decision.synset,
        members=", ".join(decision.members),
        becomes=decision.becomes,
        by=decision.by,
        when=decision.when,
        state=state.value,
        note="",
    )


def _as_table(rows: Iterable[ListedDecision]) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=list(ListedDecision._fields))
