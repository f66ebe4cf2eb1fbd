"""The papers' findings, each put to a paired test on this run's questions."""

import pandas as pd

from dmhr.evaluation.bootstrap import FEWEST_UNITS, holm
from dmhr.evaluation.findings import CLAIMS
from dmhr.evaluation.scores import scores_of_set, significant_digits

_LEVEL = 0.05
_COLUMNS = ["source", "finding", "model", "against", "pos"]


def claim_table(
    questions: pd.DataFrame, credits: pd.DataFrame, seed: int, resamples: int
) -> pd.DataFrame:
    """`p_holm` corrects for the claims on one question set, and decides the verdict.

    A verdict is `borderline` if it would not stand a correction over both sets together.
    """
    claims = [claim for claim in CLAIMS if {claim[2], claim[3]} <= set(credits.columns)]
    pairs = list(dict.fromkeys((claim[2], claim[3]) for claim in claims))
    frames = []
    for name in ("mixed", "balanced"):
        tests = scores_of_set(questions, credits, name, seed, resamples).paired_tests(pairs)
        own = pd.DataFrame(claims, columns=_COLUMNS, dtype=object)
        own = own.merge(tests.astype(dict.fromkeys(_COLUMNS[2:], object)))
        own.insert(2, "questions", name)
        frames.append(own.assign(p_holm=holm(own.p.to_numpy(float))))
    table = pd.concat(frames).sort_index(kind="stable")
    both_sets = holm(table.p.to_numpy(float))
    return table.assign(
        verdict=[_verdict(row.n, row.difference, row.p_holm) for row in table.itertuples()],
        p_holm_both_sets=significant_digits(both_sets),
        borderline=(table.p_holm < _LEVEL) & (both_sets >= _LEVEL),
        p=significant_digits(table.p),
        p_holm=significant_digits(table.p_holm),
    )


def _verdict(questions: int, difference: float, p_value: float) -> str:
    if questions < FEWEST_UNITS or pd.isna(p_value):
        return "too few questions"
    if p_value < _LEVEL:
        return "holds" if difference > 0 else "reversed"
    return "not shown"
