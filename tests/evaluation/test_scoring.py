import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr
from toys import tuple_counts, vocabulary_of

from dmhr.evaluation.analogies import offset_analogies, relation_analogies
from dmhr.evaluation.answers import answer, answer_and_rank, credit, rank_synonyms
from dmhr.evaluation.retrieval import retrieval_scores
from dmhr.evaluation.word_similarity import spearman, word_similarity
from dmhr.evaluation.wrong_answers import disagreement_table, tag_causes
from dmhr.models.model import Model
from dmhr.tensor.tensor import Tensor

nan = np.nan


def on_a_circle(**degrees):
    angles = np.radians(list(degrees.values()))
    return Model.of([f"{name}_N" for name in degrees], np.c_[np.cos(angles), np.sin(angles)])


def test_resampled_correlations_equal_scipys_with_ties():
    random = np.random.default_rng(0)
    first, second = random.integers(0, 9, (2, 40))
    picks = random.integers(40, size=(5, 40))
    expected = [spearmanr(first[picked], second[picked])[0] for picked in picks]
    assert spearman(first, second, picks) == pytest.approx(expected)


def test_credit_by_hand():
    cases = [
        ([0.9, 0.1, 0.2, 0.3], 1),
        ([0.1, 0.9, 0.2, 0.3], 0),
        ([0.5, 0.5 + 1e-8, 0.2, 0.3], 1 / 2),
        ([0, 0, 0, 0], 1 / 4),
        ([0, 0, 0, nan], 1 / 3),
        ([-0.5, nan, nan, nan], 1),
        ([nan, -0.5, nan, nan], 0),
        ([nan, nan, nan, nan], nan),
    ]
    scores, expected = zip(*cases, strict=True)
    assert credit(np.array(scores), np.zeros(len(cases), int)) == pytest.approx(
        expected, nan_ok=True
    )


def test_answers_and_coverage():
    model = on_a_circle(t=0, near=10, far=60)
    rows = [
        ("t", "far", "near", "z", "z", 1),
        ("t", "far", "near", "z", "z", 0),
        ("z", "t", "far", "near", "z", 0),
        ("t", "z", "z", "z", "z", 0),
    ]
    questions = pd.DataFrame(
        [[f"{w}_N" for w in row[:5]] + [row[5], "N"] for row in rows],
        columns=["target", *"abcd", "correct", "pos"],
    )
    answers = answer(model, questions)
    assert answers.credit.tolist() == pytest.approx([1, 0, nan, nan], nan_ok=True)
    assert answers.loc[0, list("abc")].tolist() == pytest.approx(
        [0.5, np.cos(np.radians(10)), nan], nan_ok=True
    )


def test_retrieval_by_hand():
    model = on_a_circle(t=0, x=5, s1=10, y=20, s2=30, tied=-30, far=90)
    pairs = [("t_N", "s1_N"), ("t_N", "s2_N"), ("t_N", "absent_N"), ("absent_N", "t_N")]
    synonyms = pd.DataFrame(pairs, columns=["target", "synonym"]).assign(pos="N", community=0)
    ranks = rank_synonyms(
        model, synonyms, vocabulary_of(dict.fromkeys([*model.words, "absent_N"], 5))
    )
    assert ranks.ahead.tolist() == pytest.approx([1, 2.5, np.inf, nan], nan_ok=True)
    scores = retrieval_scores(synonyms, ranks, 0, 100)
    assert scores["MRR"].values.ahead.tolist() == pytest.approx([nan, 1 / 2], nan_ok=True)
    assert scores["P@10"].values.ahead.tolist() == pytest.approx([nan, 0.2], nan_ok=True)


def test_answers_and_ranks_together_match_plain_counting():
    random = np.random.default_rng(0)
    words = sorted(f"w{n}_{pos}" for n in range(30) for pos in "NV")
    vectors = random.normal(size=(60, 5))
    unit = dict(zip(words, vectors / np.linalg.norm(vectors, axis=1)[:, None], strict=True))
    # The model has a word that the vocabulary lacks, and a candidate may be of any part of speech.
    known = [word for word in words if word != "w0_N"]
    questions = pd.DataFrame(random.choice(words, (200, 5)), columns=["target", *"abcd"])
    questions = questions.assign(correct=0, pos=questions.target.str[-1])
    pairs = [(f"w{n // 2}_N", f"w{n}_N") for n in range(1, 30)] + [("w3_N", "w0_N")]
    synonyms = pd.DataFrame(pairs, columns=["target", "synonym"]).assign(pos="N")
    answers, ranks = answer_and_rank(
        Model.of(words, vectors), questions, synonyms, vocabulary_of(dict.fromkeys(known, 5))
    )
    for column in "abcd":
        cosines = [unit[a] @ unit[b] for a, b in questions[["target", column]].to_numpy()]
        assert answers[column].tolist() == pytest.approx(cosines, abs=1e-6)
    for (target, synonym), ahead in zip(pairs, ranks.ahead, strict=True):
        rivals = [w for w in known if w[-1] == "N" and w != target and (target, w) not in pairs]
        assert ahead == sum(unit[target] @ (unit[word] - unit[synonym]) > 0 for word in rivals)


def test_word_similarity_matches_scipy():
    random = np.random.default_rng(0)
    angles, scores = random.uniform(1, 170, 30), random.integers(5, size=31)
    model = on_a_circle(t=0, **{f"w{n}": angle for n, angle in enumerate(angles)})
    pairs = pd.DataFrame(
        {"first": "t_N", "second": [f"w{n}_N" for n in range(31)], "score": scores}
    )
    result = word_similarity(model, pairs, 0)
    assert result.spearman == pytest.approx(100 * spearmanr(-angles, scores[:30])[0])
    assert result.ci_low < result.spearman < result.ci_high
    assert result.coverage == pytest.approx(100 * 30 / 31)


def test_offset_analogies_match_a_plain_search():
    random = np.random.default_rng(0)
    words = sorted(f"w{n}_N" for n in range(90))
    vectors = random.normal(size=(90, 4))
    unit = vectors / np.linalg.norm(vectors, axis=1)[:, None]
    rows, expected = [], []
    for a, b, c in random.integers(90, size=(300, 3)):
        ranked = np.argsort(-unit @ (unit[b] - unit[a] + unit[c]))
        place = random.integers(3)
        d = [word for word in ranked if word not in (a, b, c)][place]
        rows.append([words[term] for term in (a, b, c, d)])
        expected.append(place == 0)
    analogies = pd.DataFrame(rows, columns=list("abcd"))
    vocabulary = vocabulary_of(dict.fromkeys(words, 5))
    assert offset_analogies(Model.of(words, vectors), analogies, vocabulary).tolist() == expected


def test_analogies_by_offsets_and_by_relations():
    vectors = {
        "man": [1, 0, 0],
        "woman": [1, 1, 0],
        "king": [1, 0, 1],
        "queen": [1, 1, 1],
        "crown": [0, 0, 1],
    }
    model = Model.of([f"{word}_N" for word in vectors], np.array(list(vectors.values())))
    rows = [("s", "man_N", "woman_N", "king_N", d) for d in ("queen_N", "crown_N", "")]
    analogies = pd.DataFrame(rows, columns=["section", *"abcd"])
    right = offset_analogies(model, analogies, vocabulary_of(dict.fromkeys(model.words, 5)))
    assert right.tolist() == pytest.approx([1, 0, nan], nan_ok=True)
    tuples = {
        ("man_N", "s", "woman_N"): 2,
        ("king_N", "s", "queen_N"): 1,
        ("king_N", "bez", "crown_N"): 9,
    }
    right = relation_analogies(Tensor.with_inverses(tuple_counts(tuples)), analogies)
    assert right.tolist() == pytest.approx([1, 0, nan], nan_ok=True)


def test_each_cause_is_tagged_by_its_own_rule():
    counts = {"težak_N": 10, "krov_N": 10, "lice_N": 10, "jaran_N": 1, "dom_N": 10}
    rows = [
        (target, "dom_N", "dom_N", "zid_N", "x_N", "y_N", 7 if target == "lice_N" else 1)
        for target in list(counts)[:4]
    ]
    questions = pd.DataFrame(rows, columns=["target", "answer", *"abcd", "most_senses"])
    forms = pd.DataFrame(
        [(w[:-2], w, n) for w, n in (counts | {"težak_A": 30}).items()],
        columns=["form", "word", "count"],
    )
    tensor = Tensor.with_inverses(
        tuple_counts({("zid_N", "pod", "krov_N"): 1, ("lice_N", "u", "dom_N"): 1})
    )
    assert np.array_equal(tag_causes(questions, vocabulary_of(counts), forms, tensor), np.eye(4))


def test_disagreement_by_hand():
    credits = pd.DataFrame({"DM": [1, 1, 1, 0, nan], "LSA": [1, 0, 0.5, 0, 1]})
    row = disagreement_table(pd.DataFrame({"pos": ["N"] * 5}), credits).iloc[0]
    assert row[["n", "both", "only_first", "only_second", "neither"]].tolist() == [4, 25, 50, 0, 25]
