"""What became of a decision, and which of two decisions was made in view of the other."""

from dataclasses import dataclass, field
from enum import StrEnum

from dmhr.thesaurus.decisions.decision import Decision
from dmhr.thesaurus.decisions.meaning import Items


class State(StrEnum):
    """Those that need a person come first."""

    disputed = "disputed"
    orphaned = "orphaned"  # its synset has left the dictionary
    holds = "holds"
    partly_replaced = "partly replaced"
    replaced = "replaced"
    undone = "undone"


@dataclass(eq=False)
class Outcome:
    """What became of one decision."""

    decision: Decision
    rows: list[Decision]  # joined tables may have it several times
    synset: str | None  # its synset's id today; None for an orphan
    undone: bool = False
    claims: list["WeighedClaim"] = field(default_factory=list)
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
class WeighedClaim:
    outcome: Outcome
    items: Items
    # Of an acceptance, the groups that are left of it. Of a rejection, itself or nothing.
    remains: list[Items]


def overrules(first: Outcome, second: Outcome) -> bool:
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
