import numpy as np
import pytest
import scipy.sparse as sp

from dmhr.models import neighbours
from dmhr.models.model import Model
from dmhr.models.neighbours import NO_WORD, nearest, nearest_rows

WORDS = sorted(f"w{number:03}_{'NNNVA'[number % 5]}" for number in range(300))


def model_with_ties(kind):
    random = np.random.default_rng(5)
    if kind == "frequency":
        return Model.of(WORDS, random.integers(1, 40, (len(WORDS), 1)), kind)
    matrix = random.integers(1, 3, (len(WORDS), 12)) * (random.random((len(WORDS), 12)) < 0.25)
    if kind == "dense":
        return Model.of(WORDS, matrix * random.choice([-1, 1], matrix.shape))
    return Model.of(WORDS, sp.csr_array(matrix), kind)


def plainly_nearest(model, word, top, candidates, names):
    allowed = [
        other
        for other in candidates
        if other != word and other[-1] == word[-1] and (word in names or other not in names)
    ]
    (similarities,) = model.compare(model.rows([word]), model.rows(allowed)).round(6)
    ranked = sorted(zip(allowed, similarities, strict=True), key=lambda near: (-near[1], near[0]))
    return [near for near in ranked if near[1] > 0][:top]


@pytest.fixture(autouse=True)
def narrow_strips(monkeypatch):
    monkeypatch.setattr(neighbours, "_MOST_TARGETS_AT_ONCE", 17)


@pytest.mark.parametrize("top", [1, 7, 1000])
@pytest.mark.parametrize("kind", ["dense", "cosine", "lin", "frequency"])
def test_neighbours_of_many_words_are_those_of_each_alone(kind, top):
    model = model_with_ties(kind)
    asked, names = model.words[::-2] + model.words[-3:], set(model.words[::7])
    found = list(nearest(model, [*asked, "missing_N"], top, names))
    assert sorted(word for word, _ in found) == sorted(asked)
    for word, near in found:
        assert near == plainly_nearest(model, word, top, model.words, names)


def test_neighbours_may_be_sought_among_the_targets_alone():
    model = model_with_ties("cosine")
    targets = model.words[::3]
    found = nearest_rows(model, model.rows(targets), 9, only_targets=True)
    assert (found.rows == NO_WORD).any() and not found.similarities[found.rows == NO_WORD].any()
    for word, rows in zip(targets, found.rows, strict=True):
        expected = [other for other, _ in plainly_nearest(model, word, 9, targets, ())]
        assert [model.words[row] for row in rows if row != NO_WORD] == expected


def test_no_words_have_no_neighbours():
    assert list(nearest(model_with_ties("dense"), [], 5)) == []
