"""The papers' findings, each put to a paired test on this run's questions."""

import pandas as pd

from dmhr.evaluation.bootstrap import FEWEST_UNITS, holm
from dmhr.evaluation.findings import CLAIMS, Claim
from dmhr.evaluation.scores import SIGNIFICANCE_LEVEL, scores_of_set, significant_digits

_TESTED_SETS = ("mixed", "balanced")


def claim_table(
    questions: pd.DataFrame, credits: pd.DataFrame, seed: int, resamples: int
) -> pd.DataFrame:
    """`p_holm` corrects for the claims on one question set, and decides the verdict.

    A verdict is `borderline` if it would not stand a correction over both sets together.
    """
    testable = [claim for claim in CLAIMS if claim.model in credits and claim.against in credits]
    claims = pd.DataFrame(testable, columns=Claim._fields, dtype=object)
    pairs = list(dict.fromkeys((claim.model, claim.against) for claim in testable))
    keys = ["model", "against", "pos"]
    frames = []
    for name in _TESTED_SETS:
        tests = scores_of_set(questions, credits, name, seed, resamples).paired_tests(pairs)
        tested = claims.merge(tests.astype(dict.fromkeys(keys, object)), on=keys)
        tested.insert(list(tested).index("model"), "questions", name)
        frames.append(tested.assign(p_holm=holm(tested.p.to_numpy(float))))
    # Sorting by the index puts each claim's two rows together.
    table = pd.concat(frames).sort_index(kind="stable")
    p_both_sets = holm(table.p.to_numpy(float))
    return table.assign(
        verdict=[_verdict(row.n, row.difference, row.p_holm) for row in table.itertuples()],
        p_holm_both_sets=significant_digits(p_both_sets),
        borderline=(table.p_holm < SIGNIFICANCE_LEVEL) & (p_both_sets >= SIGNIFICANCE_LEVEL),
        p=significant_digits(table.p),
        p_holm=significant_digits(table.p_holm),
    )


def _verdict(question_count: int, difference: float, p_value: float) -> str:
    if question_count < FEWEST_UNITS or pd.isna(p_value):
        return "too few questions"
    if p_value < SIGNIFICANCE_LEVEL:
        return "holds" if difference > 0 else "reversed"
    return "not shown"
