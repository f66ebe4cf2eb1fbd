"""What stands, once all decisions are weighed against each other. Their order plays no part.

A rejection clashes with an acceptance that holds all of its items. Whichever of the two names the
other under `replaces` was made in view of it, and prevails. If neither does, they are in dispute,
and the disputed link is not exported.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from dmhr.core.text import normalise, pos_of
from dmhr.thesaurus.decisions.decision import Decision, Verdict, untagged
from dmhr.thesaurus.decisions.meaning import MEMBER, SYNSET, Item, Items, Meanings, item_of


class State(StrEnum):
    """Those that need a person come first."""

    disputed = "disputed"
    orphaned = "orphaned"  # its synset has left the dictionary
    holds = "holds"
    partly_replaced = "partly replaced"
    replaced = "replaced"
    undone = "undone"


class Addition(NamedTuple):
    """What an export adds: new members of a synset, or a new synset of this part of speech."""

    lemmas: tuple[str, ...]  # sorted, and spelled as in the table
    synset: str = ""
    pos: str = ""


@dataclass(eq=False)
class Outcome:
    """What became of one decision."""

    decision: Decision
    rows: list[Decision]  # joined tables may have it several times
    synset: str | None  # its synset's id today; None for an orphan
    undone: bool = False
    claims: list["_WeighedClaim"] = field(default_factory=list)
    replaced_by: set[str] = field(default_factory=set)
    disputed_by: list[Decision] = field(default_factory=list)

    @property
    def state(self) -> State:
        if self.undone:
            return State.undone
        if self.disputed_by:
            return State.disputed
        if self.replaced_by and not any(claim.remains for claim in self.claims):
            return State.replaced
        if self.synset is None:
            return State.orphaned
        return State.partly_replaced if self.replaced_by else State.holds

    @property
    def has_id(self) -> bool:
        return any(row.place is None or row.place.has_id for row in self.rows)


@dataclass(eq=False)
class _WeighedClaim:
    outcome: Outcome
    items: Items
    # Of an acceptance, the groups that are left of it. Of a rejection, itself or nothing.
    remains: list[Items]


class Standing:
    def __init__(self, rows: Iterable[Decision], meanings: Meanings) -> None:
        self._meanings = meanings
        self.rows = list(rows)
        self.outcomes = self._outcomes()
        self._acceptances: dict[Item, list[_WeighedClaim]] = defaultdict(list)
        self._rejections: dict[Item, list[_WeighedClaim]] = defaultdict(list)
        for outcome in self.outcomes:
            if not outcome.undone:
                self._index(outcome)
        self._weigh()

    def _outcomes(self) -> list[Outcome]:
        copies: dict[tuple, list[Decision]] = defaultdict(list)
        undone = set()
        for row in self.rows:
            if row.verdict is Verdict.undo:
                # A row that was copied and then edited has the id of another, so words count too.
                undone |= {(old_id, row.lemmas, row.synset) for old_id in row.replaces}
            else:
                copies[row.id, row.verdict, frozenset(row.words), row.synset].append(row)
        outcomes = []
        for rows in copies.values():
            decision = _merged(rows)
            synset = self._meanings.synset_today(decision) if decision.synset else ""
            is_undone = (decision.id, decision.lemmas, decision.synset) in undone
            outcomes.append(Outcome(decision, rows, synset, is_undone))
        return outcomes

    def _index(self, outcome: Outcome) -> None:
        accepts = outcome.decision.verdict is Verdict.accept
        by_item = self._acceptances if accepts else self._rejections
        for items in self._meanings.claims(outcome.decision):
            claim = _WeighedClaim(outcome, items, [items])
            outcome.claims.append(claim)
            for item in items:
                by_item[item].append(claim)

    def _acceptances_with(self, items: Items) -> list[_WeighedClaim]:
        fewest = min((self._acceptances.get(item, []) for item in items), key=len)
        return [claim for claim in fewest if items <= claim.items]

    def _rejections_within(self, items: Items) -> list[_WeighedClaim]:
        touching = (claim for item in items for claim in self._rejections.get(item, []))
        return [claim for claim in dict.fromkeys(touching) if claim.items <= items]

    def _claims(self, verdict: Verdict) -> Iterator[_WeighedClaim]:
        for outcome in self.outcomes:
            if outcome.decision.verdict is verdict:
                yield from outcome.claims

    def _weigh(self) -> None:
        clashes: dict[_WeighedClaim, list[_WeighedClaim]] = defaultdict(list)
        for rejection in self._claims(Verdict.reject):
            acceptances = self._acceptances_with(rejection.items)
            for acceptance in acceptances:
                if _overrules(acceptance.outcome, rejection.outcome):
                    rejection.remains = []
                    rejection.outcome.replaced_by.add(acceptance.outcome.decision.id)
            if rejection.remains:
                for acceptance in acceptances:
                    clashes[acceptance].append(rejection)
        for acceptance, rejections in clashes.items():
            _narrow(acceptance, rejections)

    def opposing(self, decision: Decision) -> list[Outcome]:
        """Every decision that clashes with this one, including those that are already replaced."""
        accepts = decision.verdict is Verdict.accept
        clashing = self._rejections_within if accepts else self._acceptances_with
        claims = (claim for items in self._meanings.claims(decision) for claim in clashing(items))
        return list(dict.fromkeys(claim.outcome for claim in claims))

    def completed_rows(self) -> Iterator[Decision]:
        """Typed rows, with all that their table's order and today's dictionary say of them."""
        for outcome in self.outcomes:
            typed_rows = [row for row in outcome.rows if row.place and not row.place.has_id]
            if typed_rows:
                opposing = self.opposing(outcome.decision)
                overruled = {other.decision.id for other in opposing if _overrules(outcome, other)}
                decision = self._meanings.with_members(outcome.decision)
                for row in typed_rows:
                    yield replace(decision, replaces=row.replaces | overruled, place=row.place)

    def settles(self, words: Iterable[str]) -> bool:
        """These tagged words are within an accepted group, or hold a rejected one."""
        items = frozenset(item_of(word, pos_of(word)) for word in words)
        for acceptance in self._acceptances_with(items):
            if any(items <= group for group in acceptance.remains):
                return True
        return any(rejection.remains for rejection in self._rejections_within(items))

    def synsets_of(self, word: str) -> set[str]:
        """Those that the word was accepted in or rejected from."""
        member = item_of(word, MEMBER)
        claims = self._acceptances.get(member, []) + self._rejections.get(member, [])
        return {item.name for claim in claims for item in claim.items if item.kind == SYNSET}

    def additions(self) -> list[Addition]:
        """All that is accepted and undisputed, without groups that are part of a larger one."""
        additions: dict[Items, list[Addition]] = defaultdict(list)
        for claim in self._claims(Verdict.accept):
            for group in claim.remains:
                if claim.outcome.synset is not None and not self._is_within_larger(group):
                    additions[group].append(_addition(group, claim.outcome))
        return sorted(min(spellings) for spellings in additions.values())

    def _is_within_larger(self, group: Items) -> bool:
        claims = self._acceptances_with(group)
        return any(group < other for claim in claims for other in claim.remains)


def _merged(copies: list[Decision]) -> Decision:
    """One decision from its copies, of which an older one may lack cells."""
    if len(copies) == 1:
        return copies[0]
    fullest = max(copies, key=lambda row: (row.members, row.lookalikes, row.by, row.when))
    return replace(fullest, replaces=frozenset().union(*(row.replaces for row in copies)))


def _overrules(first: Outcome, second: Outcome) -> bool:
    return _is_later(first, second) and not _is_later(second, first)


def _is_later(first: Outcome, second: Outcome) -> bool:
    if second.decision.id in first.decision.replaces:
        return True
    if first.has_id or second.has_id:
        return False
    first_lines, second_lines = _last_lines(first), _last_lines(second)
    return any(line > second_lines.get(part, line) for part, line in first_lines.items())


def _last_lines(outcome: Outcome) -> dict[tuple, int]:
    """Where the decision last stands among one person's rows of each table that has no ids."""
    return {
        (row.place.table, row.place.ordered_under, row.by): row.place.line
        for row in outcome.rows
        if row.place and row.place.ordered_under is not None
    }


def _narrow(acceptance: _WeighedClaim, rejections: list[_WeighedClaim]) -> None:
    """Take out what later rejections deny, and then what is still in dispute."""
    unanswered = []
    for rejection in rejections:
        if _overrules(rejection.outcome, acceptance.outcome):
            acceptance.remains = _kept_apart(acceptance.remains, rejection.items)
            acceptance.outcome.replaced_by.add(rejection.outcome.decision.id)
        else:
            unanswered.append(rejection)
    undenied = acceptance.remains
    for rejection in unanswered:
        if any(rejection.items <= group for group in undenied):
            acceptance.outcome.disputed_by.append(rejection.outcome.decision)
            rejection.outcome.disputed_by.append(acceptance.outcome.decision)
        acceptance.remains = _kept_apart(acceptance.remains, rejection.items)


def _kept_apart(groups: list[Items], rejected: Items) -> list[Items]:
    """The largest parts of the groups in which no two of the rejected items meet."""
    parts = set()
    for group in groups:
        others = group - rejected
        parts |= {others | {item} for item in group & rejected} or {group}
    return [part for part in parts if len(part) > 1 and not any(part < other for other in parts)]


def _addition(group: Items, outcome: Outcome) -> Addition:
    kind = next(item.kind for item in group if item.kind != SYNSET)
    words = sorted(outcome.decision.words)
    spellings = {item_of(word, kind): normalise(untagged(word)) for word in words}
    lemmas = tuple(sorted(spellings[item] for item in group if item.kind == kind))
    if outcome.synset:
        return Addition(lemmas, synset=outcome.synset)
    return Addition(lemmas, pos=kind)
