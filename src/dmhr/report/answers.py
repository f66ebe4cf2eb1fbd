"""The run's answers in a few sentences, from its tables."""

import pandas as pd

from dmhr.evaluation.outside import MARK
from dmhr.report.views import Tables, paired_with


def answers(tables: Tables) -> list[str]:
    return [*_best_models(tables), *_findings(tables["claims"])]


def _best_models(tables: Tables) -> list[str]:
    summary = tables["summary"].dropna(subset="accuracy")
    name = "test" if (summary.questions == "test").any() else "mixed"
    own = summary[summary.questions == name].sort_values("accuracy", ascending=False, kind="stable")
    if own.empty:
        return ["No model could answer the questions."]
    best, which = own.iloc[0], "the held-out questions" if name == "test" else "the questions"
    text = f"{best.model} is the best model, with {best.accuracy:.1f}% of {which} right"
    text += f", among the {best.coverage:.0f}% that it covers." if best.coverage < 100 else "."
    gaps = paired_with(
        tables["comparisons"].query("pos == 'mean' and questions == @name"), best.model
    )
    for gap in gaps[gaps.against.isin(own.model[1:2])].itertuples():
        sure = pd.notna(gap.p_holm) and float(gap.p_holm) < 0.05
        interval = f" (95% interval {gap.ci_low:.1f} to {gap.ci_high:.1f})" * pd.notna(gap.ci_low)
        text += f" It leads {gap.against} by {gap.difference:.1f} points{interval}"
        text += "." if sure else ", which is not significant after Holm's correction."
    found = [text]
    if best.model.endswith(MARK):
        for row in own[~own.model.str.endswith(MARK)][:1].itertuples():
            leads = f"{row.model} leads, with {row.accuracy:.1f}%"
            found.append(f"Of the models that know the corpus alone, {leads}.")
    return found


def _findings(claims: pd.DataFrame) -> list[str]:
    groups: dict[str, list[str]] = {title: [] for title in _TITLES.values()}
    for finding, own in claims[claims.source != "control"].groupby("finding", sort=False):
        verdicts = set(own.verdict)
        borderline = " (borderline)" * bool(
            own.borderline[own.verdict == "holds"].all() and "holds" in verdicts
        )
        kind = (
            "holds"
            if verdicts == {"holds"}
            else next((v for v in ("reversed", "holds") if v in verdicts), "")
        )
        groups[_TITLES["partly" if kind == "holds" and len(verdicts) > 1 else kind]].append(
            f"“{finding}”{borderline}"
        )
    return [f"{title}: {', '.join(findings)}." for title, findings in groups.items() if findings]


_TITLES = {
    "holds": "These findings of the papers hold",
    "partly": "These hold on one question set of two",
    "reversed": "These are reversed on at least one",
    "": "These are not shown",
}
