"""The run's answers in a few sentences, from its tables."""

import pandas as pd

from dmhr.evaluation.findings import CONTROL
from dmhr.evaluation.outside import MARK
from dmhr.evaluation.scores import MEAN, SIGNIFICANCE_LEVEL
from dmhr.report.views import Tables, paired_with

_HOLD = "These findings of the papers hold"
_PARTLY_HOLD = "These findings hold on only one of the two question sets"
_REVERSED = "The opposite of these findings is true on at least one question set"
_NOT_SHOWN = "These findings are neither confirmed nor refuted, since the difference may be chance"
_PARTS_OF_SPEECH = {"N": "nouns", "A": "adjectives", "V": "verbs"}


def answers(tables: Tables) -> list[str]:
    return _on_best_models(tables) + _on_findings(tables["claims"])


def _on_best_models(tables: Tables) -> list[str]:
    summary = tables["summary"].dropna(subset="accuracy")
    if (summary.questions == "test").any():
        question_set, described = "test", "the held-out questions"
    else:
        question_set, described = "mixed", "the questions"
    ranking = summary[summary.questions == question_set]
    ranking = ranking.sort_values("accuracy", ascending=False, kind="stable")
    if ranking.empty:
        return ["No model could answer the questions."]

    best = ranking.iloc[0]
    scores = tables["accuracy"].dropna(subset="accuracy")
    by_pos = scores[(scores.model == best.model) & (scores.questions == question_set)]
    if best.coverage < 100:
        described = f"the {best.coverage:.0f}% of {described} that it covers"
    text = f"{best.model} is the best model. It scores {best.accuracy:.1f}% on {described}"
    if len(by_pos) > 1:
        text += f", as a mean over {_listed(by_pos.pos)}"
        text += f" ({_share_right(by_pos):.1f}% if every question counts alike)"
    text += "."
    if len(ranking) > 1:
        text += _on_lead(tables["comparisons"], question_set, best.model, ranking.model.iloc[1])
    paragraphs = [text]

    corpus_only = ranking[~ranking.model.str.endswith(MARK)]
    if best.model.endswith(MARK) and len(corpus_only):
        leader = corpus_only.iloc[0]
        paragraphs.append(
            "Of the models that know the corpus alone, "
            f"{leader.model} leads, with a mean score of {leader.accuracy:.1f}%."
        )
    return paragraphs


def _listed(parts_of_speech: pd.Series) -> str:
    *others, last = parts_of_speech.map(_PARTS_OF_SPEECH)
    return f"{', '.join(others)} and {last}"


def _share_right(by_pos: pd.DataFrame) -> float:
    """Of all covered questions, whatever their part of speech."""
    covered = by_pos.n * by_pos.coverage
    return (by_pos.accuracy * covered).sum() / covered.sum()


def _on_lead(comparisons: pd.DataFrame, question_set: str, best: str, second: str) -> str:
    """A sentence to append, or nothing if the two were not compared."""
    means = comparisons[(comparisons.pos == MEAN) & (comparisons.questions == question_set)]
    leads = paired_with(means, best)
    leads = leads[leads.against == second]
    if leads.empty:
        return ""
    lead = leads.iloc[0]
    text = f" It leads {second} by {lead.difference:z.1f} points"
    if pd.notna(lead.ci_low):
        text += f" (95% interval {lead.ci_low:z.1f} to {lead.ci_high:z.1f})"
    if pd.notna(lead.p_holm) and float(lead.p_holm) < SIGNIFICANCE_LEVEL:
        return f"{text}."
    return f"{text}, which is not significant after Holm's correction."


def _on_findings(claims: pd.DataFrame) -> list[str]:
    groups: dict[str, list[str]] = {_HOLD: [], _PARTLY_HOLD: [], _REVERSED: [], _NOT_SHOWN: []}
    for finding, tests in claims[claims.source != CONTROL].groupby("finding", sort=False):
        holding = tests[tests.verdict == "holds"]
        quoted = f"“{finding}”"
        if len(holding) and holding.borderline.all():
            quoted += " (borderline)"
        groups[_title_for(set(tests.verdict))].append(quoted)
    return [f"{title}: {', '.join(findings)}." for title, findings in groups.items() if findings]


def _title_for(verdicts: set[str]) -> str:
    if "reversed" in verdicts:
        return _REVERSED
    if verdicts == {"holds"}:
        return _HOLD
    return _PARTLY_HOLD if "holds" in verdicts else _NOT_SHOWN
