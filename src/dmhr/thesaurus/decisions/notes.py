"""Telling the user what became of their decisions, and what is left for them to settle."""

from collections.abc import Collection

from dmhr.core.progress import log
from dmhr.dictionary.entries import is_named_by_content
from dmhr.thesaurus.decisions.decision import Decision, Verdict
from dmhr.thesaurus.decisions.outcome import Outcome, State
from dmhr.thesaurus.decisions.standing import Standing


def note_on(outcome: Outcome, state: State) -> str:
    """Why the decision is in its state, if that needs saying."""
    if state is State.disputed:
        return "against " + ", ".join(sorted({other.id for other in outcome.disputed_by}))
    if state is State.orphaned:
        return "its synset is not in the dictionary"
    if outcome.replaced_by:
        return "by " + ", ".join(sorted(outcome.replaced_by))
    if _has_moved(outcome):
        return f"its synset was {outcome.decision.synset}"
    return ""


def _has_moved(outcome: Outcome) -> bool:
    """Its synset is a table's row, which has been edited since."""
    named = outcome.decision.synset
    return is_named_by_content(named) and outcome.synset not in (named, None)


def warn_of_recorded_order(completed: list[Decision]) -> None:
    """Rows have just been given ids, which fixes for good that the later of two holds."""
    for decision in completed:
        if decision.replaces and decision.verdict is not Verdict.undo:
            log.warning("%s overrules a row above it: %s.", decision.place, decision)


def warn_of_open_questions(standing: Standing, orphans: Collection[Outcome] = ()) -> None:
    """Name every change that an export leaves out, or places otherwise than its row says.

    `orphans` are further decisions that lack their synset: one that other decisions had opened.
    """
    for outcome in standing.outcomes:
        decision = outcome.decision
        is_overruled = outcome.undone or bool(outcome.replaced_by)
        typed_rows = [row for row in outcome.rows if row.place and not row.place.has_id]
        if is_overruled and typed_rows:
            log.warning("%s has no id, and a later decision overrules it.", typed_rows[0].place)
        if decision.verdict in (Verdict.reject, Verdict.skip):
            continue
        if outcome.state is State.disputed:
            log.warning(
                "Disputed, and not exported: %s against %s. To settle it, decide it again.",
                decision,
                " and ".join(map(str, outcome.disputed_by)),
            )
        elif outcome.state is State.orphaned or outcome in orphans:
            members = f", which had {', '.join(decision.members)}," if decision.members else ""
            log.warning(
                "Not exported: %s. Its synset%s is not in the dictionary. "
                "Decide it for another, and run `dmhr undo %s`.",
                decision,
                members,
                decision.id,
            )
        elif outcome.state is State.holds and _has_moved(outcome):
            log.warning("The synset of %s was edited, and is now %s.", decision, outcome.synset)
