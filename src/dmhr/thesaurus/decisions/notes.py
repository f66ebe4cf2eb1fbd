"""Telling the user what became of their decisions, and what is left for them to settle."""

from dmhr.core.progress import log
from dmhr.thesaurus.decisions.decision import Decision, Verdict
from dmhr.thesaurus.decisions.standing import Outcome, Standing, State


def note_on(outcome: Outcome) -> str:
    """Why the decision is in its state, if that needs saying."""
    if outcome.state is State.disputed:
        return "against " + ", ".join(sorted({other.id for other in outcome.disputed_by}))
    if outcome.state is State.orphaned:
        return "its synset is not in the dictionary"
    if outcome.replaced_by:
        return "by " + ", ".join(sorted(outcome.replaced_by))
    if outcome.synset and outcome.synset != outcome.decision.synset:
        return f"its synset was {outcome.decision.synset}"
    return ""


def warn_of_recorded_order(completed: list[Decision]) -> None:
    """Rows have just been given ids, which fixes for good that the later of two holds."""
    for decision in completed:
        if decision.replaces and decision.verdict is not Verdict.undo:
            log.warning("%s overrules a row above it: %s.", decision.place, decision)


def warn_of_open_questions(standing: Standing) -> None:
    """Name every acceptance that an export leaves out, or places otherwise than its row says."""
    for outcome in standing.outcomes:
        decision = outcome.decision
        is_overruled = outcome.undone or bool(outcome.replaced_by)
        typed_rows = [row for row in outcome.rows if row.place and not row.place.has_id]
        if is_overruled and typed_rows:
            log.warning("%s has no id, and a later decision overrules it.", typed_rows[0].place)
        if decision.verdict is not Verdict.accept:
            continue
        if outcome.state is State.disputed:
            log.warning(
                "Disputed, and not exported: %s against %s. To settle it, accept or reject it.",
                decision,
                " and ".join(map(str, outcome.disputed_by)),
            )
        elif outcome.state is State.orphaned:
            members = f", which had {', '.join(decision.members)}," if decision.members else ""
            log.warning(
                "Not exported: %s. Its synset%s is not in the dictionary. "
                "Accept the word in another, and run `dmhr undo %s`.",
                decision,
                members,
                decision.id,
            )
        elif outcome.state is State.holds and outcome.synset != decision.synset:
            log.warning("The synset of %s was edited, and is now %s.", decision, outcome.synset)
