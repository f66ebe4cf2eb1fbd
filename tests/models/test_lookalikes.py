from os.path import commonprefix

import numpy as np
import pytest
from toys import defined, vocabulary_of

from dmhr.models import anchors
from dmhr.models.agreement import trust_in
from dmhr.models.anchors import WordClass, smoothed, word_classes
from dmhr.models.kinds.inputs import ModelInputs, build_model
from dmhr.models.lookalikes import discounts, likeness, without_spelling
from dmhr.models.model import Model
from dmhr.models.vectors import unit


def random_words(count, dimensions, seed):
    random = np.random.default_rng(seed)
    lemmas = ["".join(random.choice(list("abcdeo"), random.integers(3, 8))) for _ in range(count)]
    return lemmas, unit(random.normal(0.15, 1, (count, dimensions)).astype(np.float32))


def plain_likeness(first, second):
    longest = [[0] * (len(second) + 1) for _ in range(len(first) + 1)]
    for i, one in enumerate(first):
        for j, other in enumerate(second):
            skipping = max(longest[i][j + 1], longest[i + 1][j])
            longest[i + 1][j + 1] = longest[i][j] + 1 if one == other else skipping
    overlap = 2 * longest[-1][-1] / (len(first) + len(second))
    beginning = len(commonprefix([first, second])) / max(len(first), len(second))
    return max((overlap - 0.55) / 0.45, beginning if beginning >= 0.45 else 0)


def plain_without_spelling(vectors, lemmas, anchor_count, strength):
    """For nouns, pair by pair, as docs/method.md says."""
    vectors = vectors.astype(float)
    covariance = sum(np.outer(vector, vector) for vector in vectors[:anchor_count])
    ridged = covariance + 3 * np.trace(covariance) / len(covariance) * np.eye(len(covariance))
    directions = [np.linalg.solve(ridged, vector) for vector in vectors[:anchor_count]]
    directions = [each / (each @ vectors[row]) for row, each in enumerate(directions)]
    goals = {}
    for word in range(len(vectors)):
        falls = {}
        for anchor in set(range(anchor_count)) - {word}:
            cosine = vectors[word] @ vectors[anchor]
            share = 0.35 + 0.65 * min(max((0.6 - cosine) / 0.3, 0), 1)
            alike = plain_likeness(lemmas[word], lemmas[anchor])
            falls[anchor] = min(strength * alike * share, cosine)
        for anchor in sorted(falls, key=falls.get)[-20:]:
            if falls[anchor] > 0:
                goals[word, anchor] = vectors[word] @ vectors[anchor] - falls[anchor]
    pushes, moved = dict.fromkeys(goals, 0), vectors
    for _ in range(4):
        for (word, anchor), goal in goals.items():
            excess = moved[word] @ moved[anchor] - goal
            pushes[word, anchor] = max(pushes[word, anchor] + 0.3 * excess, 0)
        moved = vectors.copy()
        for (word, anchor), push in pushes.items():
            moved[word] -= push * directions[anchor]
        moved /= np.linalg.norm(moved, axis=1)[:, None]
    return moved


def test_likeness_by_hand():
    # gorak and gord begin with 3 of 5 letters; krasan is 12 of the 15 letters of it and prekrasan.
    assert likeness(["gorak"], ["gord", "ljut", "gorak"])[0] == pytest.approx([0.6, 0, 1])
    assert likeness(["krasan"], ["prekrasan"])[0] == pytest.approx([0.25 / 0.45])


def test_discounts_by_hand():
    cosines = np.array([-0.1, 0.05, 0.3, 0.45, 0.8])
    for_nouns = [0, 0.05, 0.15, 0.15 * (0.35 + 0.65 / 2), 0.15 * 0.35]
    assert discounts(cosines, 0.5, "N", 0.3) == pytest.approx(for_nouns)
    for_verbs = [0, 0.05, 0.15 * 0.65, 0.15 * 0.65 / 2, 0]
    assert discounts(cosines, 0.5, "V", 0.3) == pytest.approx(for_verbs)


@pytest.mark.parametrize("scores_at_once", [500, 10**6])
def test_spelling_is_taken_out_as_in_a_plain_version(monkeypatch, scores_at_once):
    monkeypatch.setattr(anchors, "_SCORES_AT_ONCE", scores_at_once)
    lemmas, vectors = random_words(70, 90, seed=0)
    moved = without_spelling(vectors, WordClass("N", np.arange(70), lemmas, 35), 0.3)
    assert abs(moved - vectors).max() > 0.02
    assert moved == pytest.approx(plain_without_spelling(vectors, lemmas, 35, 0.3), abs=1e-4)


def test_smoothing_as_in_a_plain_version():
    _, vectors = random_words(50, 8, seed=1)
    for word, result in enumerate(smoothed(vectors, 25, 0.3)):
        cosines = {other: vectors[word] @ vectors[other] for other in range(25) if other != word}
        nearest = sorted(cosines, key=cosines.get)[-10:]
        pull = sum(max(cosines[other], 0) ** 2 * vectors[other] for other in nearest)
        plain = vectors[word] + 0.3 * pull / np.linalg.norm(pull)
        assert result == pytest.approx(plain / np.linalg.norm(plain), abs=1e-5)


def test_trust_as_in_a_plain_version():
    lemmas, part = random_words(90, 8, seed=3)
    others = unit(part + random_words(90, 8, seed=4)[1])
    agreement = []
    for word, lemma in enumerate(lemmas):
        unlike = [other for other in range(45) if plain_likeness(lemma, lemmas[other]) <= 0]
        nearest = sorted(unlike, key=lambda other: part[word] @ part[other])[-10:]
        agreement.append(np.mean([others[word] @ others[other] for other in nearest]))
    plain = [min(max(each / (0.8 * np.median(agreement[:45])), 0.1), 1) for each in agreement]
    assert min(plain) < 0.5 and max(plain) == 1
    words = WordClass("N", np.arange(90), lemmas, 45)
    assert trust_in(part, others, words, 0.8) == pytest.approx(plain, abs=1e-5)


def test_the_corpus_decides_for_a_word_that_the_pretrained_part_misplaces(tmp_path):
    vocabulary = vocabulary_of({f"{chr(0x430 + n)}_N": 100 - n // 3 for n in range(90)})
    fields = np.eye(3)[np.arange(90) % 3]
    guessed = fields.copy()
    guessed[89] = fields[0]
    for name, vectors in {"CORPUS": fields, "OUTSIDE": guessed}.items():
        Model.of(vocabulary.words, vectors).save(tmp_path / name)
    members = [tmp_path / "CORPUS", tmp_path / "OUTSIDE"]
    keys = {"members": {"CORPUS": 1, "OUTSIDE": 2}, "outside_members": ["OUTSIDE"]}

    def nearest_field(agreement):
        definition = defined(kind="ensemble", agreement=agreement, **keys)
        model = build_model(definition, ModelInputs(vocabulary, 1, tmp_path, members=members))
        return model.compare(np.array([89]), np.arange(3)).argmax()

    assert (nearest_field(0), nearest_field(0.8)) == (0, 2)


def test_anchors_are_the_commoner_half_of_the_common_words():
    vocabulary = vocabulary_of({"Ana_N": 9, "a_N": 1, "b_N": 5, "c_N": 3, "d_N": 7, "e_V": 8})
    vocabulary.names = frozenset(["Ana_N"])
    (nouns,) = word_classes(vocabulary, has_vector=np.array([1, 1, 1, 1, 0, 1], bool))
    assert (nouns.pos, nouns.rows.tolist(), nouns.anchor_count) == ("N", [2, 3, 1], 1)


def ensemble_of(folder, vocabulary, vectors, **keys):
    Model.of(vocabulary.words, vectors).save(folder / "PART")
    inputs = ModelInputs(vocabulary, 1, folder, members=[folder / "PART"])
    return build_model(defined(kind="ensemble", members={"PART": 1}, **keys), inputs)


def test_a_mere_lookalike_falls_behind_and_a_real_one_stays_first(tmp_path):
    planted = {"gorak": 1, "gord": 0.4, "ljut": 0.33, "pregorak": 0.8}
    lemmas, _ = random_words(200, 1, seed=2)
    counts = {f"{lemma}x_A": 10 for lemma in lemmas} | {f"{lemma}_A": 50 for lemma in planted}
    vocabulary = vocabulary_of(counts)
    vectors = np.eye(len(vocabulary))
    for lemma, cosine in planted.items():
        row = vocabulary.index[f"{lemma}_A"]
        vectors[row] *= (1 - cosine**2) ** 0.5
        vectors[row, vocabulary.index["gorak_A"]] = cosine

    def nearest(**keys):
        model = ensemble_of(tmp_path, vocabulary, vectors, **keys)
        cosines = model.compare(model.rows(["gorak_A"]), np.arange(len(model.words)))[0]
        return [model.words[row] for row in np.argsort(-cosines)[1:4]]

    assert nearest() == ["pregorak_A", "gord_A", "ljut_A"]
    assert nearest(spelling=0.3) == ["pregorak_A", "ljut_A", "gord_A"]


def test_the_dimension_of_frequency_by_hand(tmp_path):
    vocabulary = vocabulary_of({"Ana_N": 900, "a_N": 1, "b_N": 200**0.5, "c_N": 900, "d_N": 900})
    vocabulary.names = frozenset(["Ana_N"])
    model = ensemble_of(tmp_path, vocabulary, np.diag([1.0, 1, 1, 1, 0]), frequency=0.4)
    assert model.words == ["Ana_N", "a_N", "b_N", "c_N"]
    assert model.matrix[:, -1] == pytest.approx([0, 0, 0.2, 0.4])
