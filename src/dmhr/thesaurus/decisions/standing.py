"""What stands, once all decisions are weighed against each other. Their order plays no part.

A rejection clashes with an acceptance that holds all of its items. Whichever of the two names the
other under `replaces` was made in view of it, and prevails. If neither does, they are in dispute,
and the disputed link is not exported.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from dmhr.core.text import normalise, pos_of
from dmhr.thesaurus.decisions.additions import Addition, joined_groups
from dmhr.thesaurus.decisions.decision import DENIALS, Decision, Verdict, tag_of, untagged
from dmhr.thesaurus.decisions.edits import Edits
from dmhr.thesaurus.decisions.meaning import MEMBER, SYNSET, UNKNOWN_POS, Item, Items, Meanings
from dmhr.thesaurus.decisions.outcome import Outcome, WeighedClaim, overrules

_CLAIMING = (Verdict.accept, *DENIALS)


class Standing:
    def __init__(self, rows: Iterable[Decision], meanings: Meanings) -> None:
        self.meanings = meanings
        self.rows = list(rows)
        self.outcomes = self._outcomes()
        self._acceptances: dict[Item, list[WeighedClaim]] = defaultdict(list)
        self._rejections: dict[Item, list[WeighedClaim]] = defaultdict(list)
        in_force = [outcome for outcome in self.outcomes if not outcome.undone]
        for outcome in in_force:
            if outcome.decision.verdict in _CLAIMING:
                self._index(outcome)
        self._weigh()
        self.edits = Edits(in_force, meanings)
        self.names_synsets = any(row.synset or row.becomes for row in self.rows)

    def _outcomes(self) -> list[Outcome]:
        copies: dict[tuple, list[Decision]] = defaultdict(list)
        undone = set()
        for row in self.rows:
            if row.verdict is Verdict.undo:
                # A row that was copied and then edited has the id of another, so words count too.
                undone |= {(old_id, row.lemmas, row.synset) for old_id in row.replaces}
            else:
                copies[row.id, row.verdict, frozenset(row.words), row.synset, row.becomes].append(
                    row
                )
        outcomes = []
        for rows in copies.values():
            decision = _merged(rows)
            synset = self.meanings.synset_today(decision) if decision.synset else ""
            is_undone = (decision.id, decision.lemmas, decision.synset) in undone
            outcomes.append(Outcome(decision, rows, synset, is_undone))
        return outcomes

    def _index(self, outcome: Outcome) -> None:
        accepts = outcome.decision.verdict is Verdict.accept
        by_item = self._acceptances if accepts else self._rejections
        for items in self.meanings.claims(outcome.decision):
            claim = WeighedClaim(outcome, items, [items])
            outcome.claims.append(claim)
            for item in items:
                by_item[item].append(claim)

    def _acceptances_with(self, items: Items) -> list[WeighedClaim]:
        fewest = min((self._acceptances.get(item, []) for item in items), key=len)
        return [claim for claim in fewest if items <= claim.items]

    def _rejections_within(self, items: Items) -> list[WeighedClaim]:
        touching = (claim for item in items for claim in self._rejections.get(item, []))
        return [claim for claim in dict.fromkeys(touching) if claim.items <= items]

    def _claims(self, *verdicts: Verdict) -> Iterator[WeighedClaim]:
        for outcome in self.outcomes:
            if outcome.decision.verdict in verdicts:
                yield from outcome.claims

    def _weigh(self) -> None:
        clashes: dict[WeighedClaim, list[WeighedClaim]] = defaultdict(list)
        for rejection in self._claims(*DENIALS):
            acceptances = self._acceptances_with(rejection.items)
            for acceptance in acceptances:
                if overrules(acceptance.outcome, rejection.outcome):
                    rejection.remains = []
                    rejection.outcome.replaced_by.add(acceptance.outcome.decision.id)
            if rejection.remains:
                for acceptance in acceptances:
                    clashes[acceptance].append(rejection)
        for acceptance, rejections in clashes.items():
            _narrow(acceptance, rejections)

    def opposing(self, decision: Decision) -> list[Outcome]:
        """Every decision that clashes with this one, including those that are already replaced."""
        if decision.verdict not in _CLAIMING:
            return self.edits.opposing(decision)
        accepts = decision.verdict is Verdict.accept
        clashing = self._rejections_within if accepts else self._acceptances_with
        claims = (claim for items in self.meanings.claims(decision) for claim in clashing(items))
        return list(dict.fromkeys(claim.outcome for claim in claims)) + self.edits.skips_of(
            decision
        )

    def completed_rows(self) -> Iterator[Decision]:
        """Typed rows, with all that their table's order and today's dictionary say of them."""
        for outcome in self.outcomes:
            typed_rows = [row for row in outcome.rows if row.place and not row.place.has_id]
            if typed_rows:
                opposing = self.opposing(outcome.decision)
                overruled = {other.decision.id for other in opposing if overrules(outcome, other)}
                decision = self.meanings.with_members(outcome.decision)
                for row in typed_rows:
                    yield replace(decision, replaces=row.replaces | overruled, place=row.place)

    def _items(self, words: Iterable[str]) -> Items:
        return frozenset(self.meanings.item(word, pos_of(word)) for word in words)

    def settles(self, words: Iterable[str]) -> bool:
        """These tagged words are within an accepted group, hold a rejected one, or were skipped."""
        items = self._items(words)
        return self.accepts(items) or self.denies(items) or self.edits.is_skipped(items)

    def is_skipped(self, word: str) -> bool:
        """The word was set aside as a whole, and not just for one synset."""
        return self.edits.is_skipped(self._items([word]))

    def accepts(self, items: Items) -> bool:
        acceptances = self._acceptances_with(items)
        return any(items <= group for claim in acceptances for group in claim.remains)

    def denies(self, items: Items) -> bool:
        return any(rejection.remains for rejection in self._rejections_within(items))

    def synsets_of(self, word: str) -> set[str]:
        """Those that the word was accepted in, or rejected, dropped or skipped for."""
        member = self.meanings.item(word, MEMBER)
        claims = self._acceptances.get(member, []) + self._rejections.get(member, [])
        groups = [claim.items for claim in claims] + self.edits.skipped_with(member)
        return {item.name for group in groups for item in group if item.kind == SYNSET}

    def drops(self) -> dict[Items, Outcome]:
        """Each member with the synset that it is dropped from, unless that is in dispute."""
        claims = sorted(self._claims(Verdict.drop), key=lambda claim: claim.outcome.decision.id)
        return {
            claim.items: claim.outcome
            for claim in claims
            if claim.remains and claim.outcome.synset and not claim.outcome.disputed_by
        }

    def additions(self) -> list[Addition]:
        """All that is accepted and undisputed, without groups that are part of a larger one."""
        outcomes: dict[Items, list[Outcome]] = defaultdict(list)
        for claim in self._claims(Verdict.accept):
            for group in claim.remains:
                if claim.outcome.synset is not None and not self._is_within_larger(group):
                    outcomes[group].append(claim.outcome)
        additions = {group: self._addition(group, outcomes[group]) for group in outcomes}
        members = [addition for addition in additions.values() if addition.synset]
        groups = {group: addition for group, addition in additions.items() if not addition.synset}
        return sorted(members + joined_groups(groups, self.denies), key=Addition.order)

    def _addition(self, group: Items, outcomes: list[Outcome]) -> Addition:
        """As the latest decision has it, with credit to all who accepted it."""
        latest = max(outcomes, key=lambda outcome: (outcome.decision.serial, outcome.decision.id))
        kind = next(item.kind for item in group if item.kind != SYNSET)
        words = {
            self.meanings.item(word, kind): word for word in self.meanings.words(latest.decision)
        }
        in_group = {item: word for item, word in words.items() if item in group}
        pos = tag_of(next(iter(in_group.values()))) if kind == MEMBER else kind
        return Addition(
            spellings={item: normalise(untagged(word)) for item, word in in_group.items()},
            pos=pos or UNKNOWN_POS,
            synset=latest.synset or "",
            joins=self.meanings.target_today(latest.decision) or "",
            authors=frozenset(outcome.decision.by for outcome in outcomes),
        )

    def _is_within_larger(self, group: Items) -> bool:
        claims = self._acceptances_with(group)
        return any(group < other for claim in claims for other in claim.remains)


def _merged(copies: list[Decision]) -> Decision:
    """One decision from its copies, of which an older one may lack cells."""
    if len(copies) == 1:
        return copies[0]
    fullest = max(copies, key=lambda row: (row.members, row.lookalikes, row.by, row.when))
    return replace(fullest, replaces=frozenset().union(*(row.replaces for row in copies)))


def _narrow(acceptance: WeighedClaim, rejections: list[WeighedClaim]) -> None:
    """Take out what later rejections deny, and then what is still in dispute."""
    unanswered = []
    for rejection in rejections:
        if overrules(rejection.outcome, acceptance.outcome):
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
