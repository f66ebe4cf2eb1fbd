"""The tables that the README quotes, against plain computations on random answers."""

import math
import statistics

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_1samp

from dmhr.evaluation.accuracy import polysemy_table, redraw_table
from dmhr.evaluation.claims import claim_table
from dmhr.evaluation.curves import Curve
from dmhr.evaluation.dimensions import dimension_table
from dmhr.models.svd.stored import Decomposition
from dmhr.tokens.vocabulary.words import Vocabulary

WORDS = [f"w{number}_{pos}" for pos in "NAV" for number in range(40)]
SKILLS = {"DM": 0.62, "BOW": 0.5, "LSA500P": 0.4, "FREQ": 0.3}


@pytest.fixture(scope="module")
def questions():
    """Independent questions: each is a community of its own."""
    random, rows = np.random.default_rng(0), []
    for pos, count in {"N": 260, "A": 90, "V": 170}.items():
        for item in range(count):
            community, level = len(rows), int(random.integers(5, 22))
            for name, draw in [("mixed", 0), ("mixed", 1), ("mixed", 2), ("balanced", 0)]:
                words = random.choice([w for w in WORDS if w[-1] == pos], 5, replace=False)
                row = dict(zip(["target", *"abcd"], words.tolist(), strict=True))
                row |= {"questions": name, "draw": draw, "pos": pos, "item": item}
                row |= {"community": community, "answer_community": community}
                rows.append(row | {"polysemy": level, "correct": int(random.integers(4))})
    return pd.DataFrame(rows)


@pytest.fixture(scope="module")
def credits(questions):
    random = np.random.default_rng(1)
    table = pd.DataFrame({m: (random.random(len(questions)) < p) * 1.0 for m, p in SKILLS.items()})
    table.loc[::7, "BOW"] = np.nan
    return table


def asked(questions, credits, name, pos, draw=0):
    rows = questions.join(credits).to_dict("records")
    return [r for r in rows if (r["questions"], r["pos"], r["draw"]) == (name, pos, draw)]


def percent(values):
    return 100 * statistics.mean(value for value in values if not math.isnan(value))


def plain_holm(values):
    ranked = sorted(values)
    steps = [p * (len(ranked) - rank) for rank, p in enumerate(ranked)]
    return [min(max(steps[: ranked.index(p) + 1]), 1) for p in values]


def test_claims(questions, credits):
    table = claim_table(questions, credits, 0, 4000)
    assert len(table) == 12 and {"holds", "reversed", "not shown"} == set(table.verdict)
    for row in table.itertuples():
        gaps = [
            [q[row.model] - q[row.against] for q in asked(questions, credits, row.questions, pos)]
            for pos in ("NAV" if row.pos == "mean" else row.pos)
        ]
        assert row.difference == pytest.approx(statistics.mean(map(percent, gaps)))
        assert row.n == np.isfinite(sum(gaps, [])).sum()
        if row.pos != "mean":
            plain = ttest_1samp(gaps[0], 0, nan_policy="omit").pvalue
            assert math.log(float(row.p)) == pytest.approx(math.log(plain), rel=0.1, abs=0.05)
        if float(row.p_holm) < 0.05:
            assert row.verdict == ("holds" if row.difference > 0 else "reversed")
    p, by_set, overall = (table[c].astype(float) for c in ("p", "p_holm", "p_holm_both_sets"))
    by_column = p.groupby(table.questions).transform(lambda column: plain_holm(column.tolist()))
    assert by_set.tolist() == pytest.approx(by_column.tolist(), rel=0.1, abs=1e-5)
    assert overall.tolist() == pytest.approx(plain_holm(p.tolist()), rel=0.1, abs=2e-5)
    assert table.borderline.tolist() == ((by_set < 0.05) & (overall >= 0.05)).tolist()


def test_a_claim_that_passes_only_within_its_set_is_borderline():
    outcomes = [1] * 35 + [-1] * 19 + [0] * 46  # a paired t-test gives p = 0.029
    rows = [(name, n) for name in ("mixed", "balanced") for n in range(100)]
    questions = pd.DataFrame(rows, columns=["questions", "item"]).assign(draw=0, pos="N")
    questions = questions.assign(community=questions["item"], answer_community=questions["item"])
    gaps = np.array(outcomes + [1, -1] * 50)
    credits = pd.DataFrame({"DM": 1.0 * (gaps > 0), "BOW": 1.0 * (gaps < 0)})
    table = claim_table(questions, credits, 0, 10_000).query("pos == 'N'")
    assert table[["verdict", "borderline"]].to_numpy().tolist() == [
        ["holds", True],
        ["not shown", False],
    ]


def test_polysemy(questions, credits):
    table = polysemy_table(questions, credits, [5, 8, 17], 0, 100).query("questions == 'mixed'")
    assert table.query("bins == 'paper'").level.unique().tolist() == ["5–7", "8–16", "17+"]
    assert set(table.groupby(["model", "bins"]).n.sum()) == {520}
    by_pos = {pos: asked(questions, credits, "mixed", pos) for pos in "NAV"}
    for row in table.itertuples():
        low, high = map(int, row.level.replace("+", "–99").split("–"))
        inside = [q[row.model] for q in by_pos[row.pos] if low <= q["polysemy"] <= high]
        assert (row.n, row.few) == (len(inside), len(inside) < 30)
        assert row.accuracy == pytest.approx(percent(inside))


def test_redraws(questions, credits):
    table = redraw_table(questions, credits)
    assert len(table) == 12
    for row in table.itertuples():
        draws = [asked(questions, credits, "mixed", row.pos, draw) for draw in range(3)]
        each = [percent(question[row.model] for question in draw) for draw in draws]
        plain = 3, statistics.mean(each), statistics.stdev(each), min(each), max(each)
        assert (row.draws, row.mean, row.sd, row.lowest, row.highest) == pytest.approx(plain)


def test_dimensions(questions, credits, tmp_path):
    u = np.random.default_rng(2).standard_normal((len(WORDS), 8)).astype(np.float32)
    values = np.arange(8.0, 0, -1) ** 2
    Decomposition(u, values, 50).save(tmp_path / "svd")
    ones = np.ones(len(WORDS), int)
    vocabulary = Vocabulary(WORDS, ones, ones, {}, {})
    vocabulary.save(tmp_path / "vocabulary")
    curves = {"X": Curve(tmp_path / "svd", 0.5, tmp_path / "vocabulary")}
    table = dimension_table(curves, vocabulary, None, questions, [3, 8, 9], 0, 100)
    assert set(table.dimensions) == {3, 8}
    for row in table.query("pos != 'mean'").itertuples():
        cut = (u * values**0.5)[:, : row.dimensions]
        unit = {word: v / np.linalg.norm(v) for word, v in zip(WORDS, cut, strict=True)}
        right = [
            np.argmax([unit[q["target"]] @ unit[q[key]] for key in "abcd"]) == q["correct"]
            for q in asked(questions, credits, "mixed", row.pos)
        ]
        assert row.accuracy == pytest.approx(100 * np.mean(right))
