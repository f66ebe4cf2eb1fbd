import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest, ttest_1samp

from dmhr.core.hashing import generator
from dmhr.evaluation.bootstrap import estimate, fresh_draws, holm, seeded_draws
from dmhr.evaluation.calibration import interval_check
from dmhr.evaluation.claims import claim_table
from dmhr.evaluation.scores import Scores


def rng(seed=0):
    return np.random.default_rng(seed)


def test_holm_by_hand():
    assert holm(np.array([0.04, np.nan, 0.01, 0.03])) == pytest.approx(
        [0.06, np.nan, 0.03, 0.06], nan_ok=True
    )


def test_independent_questions_give_the_textbook_interval_and_test():
    right = (np.arange(400) < 280) * 1.0
    result = estimate(np.c_[right, right - 0.66], np.arange(400), fresh_draws(5000, rng()))
    low, high = result.share_interval()
    assert (low[0], high[0]) == pytest.approx(
        binomtest(280, 400).proportion_ci(method="wilson"), abs=0.002
    )
    assert result.p_value()[1] == pytest.approx(ttest_1samp(right, 0.66).pvalue, abs=0.01)


def test_copies_of_a_question_add_no_certainty():
    right, groups = rng().integers(2, size=(50, 1)) * 1.0, np.arange(50)
    once = estimate(right, groups, fresh_draws(1000, rng()))
    copied = estimate(right.repeat(10, axis=0), groups.repeat(10), fresh_draws(1000, rng()))
    assert copied.variance == pytest.approx(once.variance)


def test_a_perfect_score_still_has_an_interval_and_one_group_has_none():
    low, high = estimate(np.ones((20, 1)), np.arange(20), fresh_draws(200, rng())).share_interval()
    assert 0.7 < low[0] < 0.9 and high[0] == pytest.approx(1)
    assert np.isnan(
        estimate(np.ones((20, 1)), np.zeros(20), fresh_draws(200, rng())).share_interval()
    ).all()


def test_community_intervals_cover_where_question_intervals_do_not():
    random, rows = rng(), []
    for community, size in enumerate(random.integers(2, 14, 60)):
        rows += [
            (f"{community}-{a}", f"{community}-{b}", community)
            for a in range(size)
            for b in range(a)
        ]
    words = sorted({row[0] for row in rows})
    bridges = random.choice(words, (len(rows) // 2, 2))
    rows += [(a, b, int(a.split("-")[0])) for a, b in bridges if a != b]
    questions = pd.DataFrame(rows, columns=["target", "answer", "community"])
    questions["answer_community"] = [int(word.split("-")[0]) for word in questions.answer]
    table = interval_check(questions.assign(questions="mixed", draw=0, pos="V"), 0)
    held = table.set_index("resampled").holds_truth
    assert 93.5 < held["communities"] < 98 and held["questions"] < 80


def test_paired_tests_are_wrong_about_one_time_in_twenty():
    random, groups = rng(), np.repeat(np.arange(40), rng().integers(1, 40, 40))
    gaps = random.standard_normal((40, 2000))[groups] + random.standard_normal((len(groups), 2000))
    assert 0.03 < (estimate(gaps, groups, fresh_draws(500, random)).p_value() < 0.05).mean() < 0.07


def test_summaries_count_coverage_and_leave_empty_cells_empty():
    values = pd.DataFrame({"A": [1, 0, 0.5, np.nan, 1, 1], "B": [0, 0, 0, 1, 1, 0]})
    scores = Scores(values, np.array(list("NNNNVV")), np.arange(6), 0, 200)
    table = scores.summary().set_index(["model", "pos"])
    assert table.loc["A", "N"][["n", "accuracy", "coverage"]].tolist() == [4, 50, 75]
    assert table.n["A", "A"] == 0 and np.isnan(table.accuracy["A", "A"])
    assert table.accuracy["A", "mean"] == 75
    gaps = scores.differences([("A", "B")]).set_index("pos")
    assert gaps.loc["N", ["n", "difference"]].tolist() == [3, 50]


@pytest.mark.parametrize("gaps", [[1], [1, 1], [0.9, 1], [1] * 5])
def test_a_few_questions_give_no_significance_and_no_verdict(gaps):
    count = len(gaps)
    questions = pd.DataFrame({"item": range(count), "community": range(count)})
    questions = questions.assign(answer_community=99, questions="mixed", draw=0, pos="N")
    claims = claim_table(questions, pd.DataFrame({"DM": gaps, "BOW": 0}), 0, 500)
    assert set(claims.verdict) == {"too few questions"}
    assert all(float(p) > 0.05 for p in claims.p if p)
    assert not (claims.ci_low > 0).any()


def test_unanimous_questions_are_no_surer_than_a_sign_test():
    result = estimate(np.ones((8, 1)), np.arange(8), fresh_draws(200, rng()))
    assert result.p_value()[0] >= binomtest(8, 8).pvalue and result.interval()[0][0] < 0.7


def test_two_lucky_adjectives_do_not_carry_the_mean():
    values = pd.DataFrame({"A": [0, 1] * 200 + [1, 1], "B": [1, 0] * 200 + [0, 0]})
    scores = Scores(values, np.array(["N"] * 400 + ["A"] * 2), np.arange(402), 0, 500)
    assert scores.paired_tests().set_index("pos").p["mean"] > 0.2


def test_one_lucky_hit_gives_about_the_interval_of_no_hit():
    precision = pd.DataFrame({"none": [0.0] * 30, "one": [0.1] + [0.0] * 29})
    scores = Scores(precision, np.repeat(list("NAV"), 10), np.arange(30), 0, 500)
    high = scores.summary().query("pos == 'mean'").set_index("model").ci_high
    # No hit among 30 independent words allows 11.4% by Wilson's interval.
    assert 11 < high["none"] < 15 and 11 < high["one"] < 25


@pytest.mark.parametrize("largest_kept", [0, 10**9])
def test_seeded_draws_are_the_streams_picks_whether_kept_or_not(monkeypatch, largest_kept):
    monkeypatch.setattr("dmhr.evaluation.bootstrap._LARGEST_KEPT_BYTES", largest_kept)
    picks = generator(3, "bootstrap", "N").integers(301, size=(700, 301))
    expected = [np.bincount(row, minlength=301) for row in picks]
    for _ in range(2):
        assert np.array_equal(np.vstack(list(seeded_draws(700, 3, "N")(301))), expected)
