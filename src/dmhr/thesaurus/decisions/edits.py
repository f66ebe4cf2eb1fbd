"""Weighing the decisions that claim no synonymy: spellings, glosses, hypernyms and skips.

Edits of one thing clash if they differ. As with acceptances, the one that was made in view of the
other prevails, and otherwise the two are in dispute and neither is exported.
"""

from collections import defaultdict
from itertools import permutations
from typing import NamedTuple

from dmhr.thesaurus.decisions.decision import EDITS, Decision, Verdict, tag_of
from dmhr.thesaurus.decisions.meaning import Item, Items, Meanings
from dmhr.thesaurus.decisions.outcome import Outcome, State, overrules


class Subject(NamedTuple):
    """What an edit changes. A spelling without a synset holds in all of them."""

    verdict: Verdict
    synset: str
    lemma: str = ""
    pos: str = ""


class Edits:
    """`outcomes` are those of all decisions that have not been undone."""

    def __init__(self, outcomes: list[Outcome], meanings: Meanings) -> None:
        self._meanings = meanings
        self._by_subject: dict[Subject, list[Outcome]] = defaultdict(list)
        self._skips: dict[Items, list[Outcome]] = defaultdict(list)
        for outcome in outcomes:
            if outcome.decision.verdict in EDITS:
                self._by_subject[self._subject(outcome.decision)].append(outcome)
            elif outcome.decision.verdict is Verdict.skip:
                for items in meanings.claims(outcome.decision):
                    self._skips[items].append(outcome)
        for rivals in self._by_subject.values():
            _weigh(rivals)
        if self._skips:
            self._end_skips(outcomes)
        self._skipped_with: dict[Item, list[Items]] = defaultdict(list)
        for items in filter(self.is_skipped, self._skips):
            for item in items:
                self._skipped_with[item].append(items)

    def _subject(self, decision: Decision) -> Subject:
        synset = decision.synset and (self._meanings.synset_today(decision) or decision.synset)
        if decision.verdict is not Verdict.spell:
            return Subject(decision.verdict, synset)
        (lemma,) = decision.lemmas
        pos = "" if synset else tag_of(decision.words[0])
        return Subject(decision.verdict, synset, lemma, pos or "")

    def _end_skips(self, outcomes: list[Outcome]) -> None:
        """Deciding on a skipped proposal replaces the skip."""
        for outcome in outcomes:
            for skip in self.skips_of(outcome.decision) if outcome.claims else []:
                if overrules(outcome, skip):
                    skip.replaced_by.add(outcome.decision.id)

    def opposing(self, decision: Decision) -> list[Outcome]:
        if decision.verdict not in EDITS:
            return []
        rivals = self._by_subject.get(self._subject(decision), [])
        return [rival for rival in rivals if rival.decision.becomes != decision.becomes]

    def skips_of(self, decision: Decision) -> list[Outcome]:
        claims = self._meanings.claims(decision)
        return [skip for items in claims for skip in self._skips.get(items, [])]

    def is_skipped(self, items: Items) -> bool:
        return any(not skip.replaced_by for skip in self._skips.get(items, []))

    def skipped_with(self, item: Item) -> list[Items]:
        return self._skipped_with.get(item, [])

    def holding(self, verdict: Verdict) -> dict[Subject, Outcome]:
        """For each thing that was edited, a decision that holds. Any others agree with it."""
        holding = {}
        for subject in sorted(self._by_subject):
            for outcome in sorted(self._by_subject[subject], key=lambda each: each.decision.id):
                if subject.verdict is verdict and outcome.state is State.holds:
                    holding[subject] = outcome
        return holding


def _weigh(rivals: list[Outcome]) -> None:
    clashes = [
        (first, second)
        for first, second in permutations(rivals, 2)
        if first.decision.becomes != second.decision.becomes
    ]
    for first, second in clashes:
        if overrules(first, second):
            second.replaced_by.add(first.decision.id)
    for first, second in clashes:
        if not first.replaced_by and not second.replaced_by:
            first.disputed_by.append(second.decision)
