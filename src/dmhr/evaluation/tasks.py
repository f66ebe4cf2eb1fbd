"""Word similarity and analogies. Their files hold bare lemmas, read as their commonest word."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from dmhr.core.hashing import generator
from dmhr.core.progress import tracked
from dmhr.core.storage import skip_reason
from dmhr.core.text import lemma_of
from dmhr.models.model import Model
from dmhr.tensor.tensor import Tensor
from dmhr.tokens.vocabulary.words import Vocabulary

# As in the usual analogy test, answers are sought among the most frequent words.
ANALOGY_CANDIDATES = 30_000
_SIMILARITY_COLUMNS = ["model", "pairs", "n", "spearman", "ci_low", "ci_high", "coverage"]
_ANALOGY_COLUMNS = ["model", "section", "n", "covered", "accuracy", "coverage"]


def task_tables(
    models: list[str],
    tensor: str,
    vocabulary: Vocabulary,
    word_pairs: dict[str, pd.DataFrame],
    analogies: pd.DataFrame | None,
    seed: int,
) -> dict[str, pd.DataFrame]:
    word = commonest_words(vocabulary)
    word_pairs = {
        name: pairs.assign(first=pairs["first"].map(word), second=pairs["second"].map(word))
        for name, pairs in word_pairs.items()
    }
    if analogies is not None:
        analogies = analogies.assign(**{column: analogies[column].map(word) for column in "abcd"})
    similarity, solved = [], []
    for path in tracked([path for path in models if not skip_reason(path)], "Testing", "models"):
        name, model = Path(path).name, Model.load(path)
        for dataset, pairs in word_pairs.items():
            similarity.append(
                {"model": name, "pairs": dataset} | word_similarity(model, pairs, seed)
            )
        if analogies is not None:
            solved += _analogy_rows(name, offset_analogies(model, analogies, vocabulary), analogies)
    if analogies is not None and not skip_reason(tensor):
        solved += _analogy_rows(
            "WW×L", relation_analogies(Tensor.load(tensor), analogies), analogies
        )
    return {
        "word_similarity": pd.DataFrame(similarity, columns=_SIMILARITY_COLUMNS),
        "analogies": pd.DataFrame(solved, columns=_ANALOGY_COLUMNS),
    }


def commonest_words(vocabulary: Vocabulary) -> Callable[[str], str]:
    order = np.argsort(vocabulary.counts, kind="stable")
    words = {lemma_of(vocabulary.words[row]): vocabulary.words[row] for row in order}
    return lambda lemma: words.get(lemma, "")


def _centred_ranks(values: np.ndarray, picks: np.ndarray) -> np.ndarray:
    """Within each row of picks, by counting equal values and not by sorting. Ties share theirs."""
    rows, size = picks.shape
    cells = (
        np.unique(values, return_inverse=True)[1][picks] + len(values) * np.arange(rows)[:, None]
    )
    counts = np.bincount(cells.ravel(), minlength=rows * len(values)).reshape(rows, -1)
    return (counts.cumsum(axis=1) - (counts + size) / 2).take(cells)


def spearman(first: np.ndarray, second: np.ndarray, picks: np.ndarray) -> np.ndarray:
    """For each row of picks from the pairs; NaN where one side is constant."""
    x, y = (_centred_ranks(values, picks) for values in (first, second))
    with np.errstate(invalid="ignore"):
        return (x * y).sum(axis=-1) / np.sqrt((x * x).sum(axis=-1) * (y * y).sum(axis=-1))


def word_similarity(model: Model, pairs: pd.DataFrame, seed: int) -> dict[str, Any]:
    """Spearman's ρ × 100 over the covered pairs, with a bootstrap interval over pairs."""
    first, second = model.rows(pairs["first"]), model.rows(pairs["second"])
    covered = (first >= 0) & (second >= 0)
    result = {"n": len(pairs), "coverage": 100 * covered.mean()}
    if covered.sum() < 5:
        return result
    columns, column_of = np.unique(second[covered], return_inverse=True)
    ours = model.compare(first[covered], columns)[np.arange(covered.sum()), column_of].round(6)
    theirs = pairs.score.to_numpy(float)[covered]
    picks = generator(seed, "word pairs").integers(len(ours), size=(2000, len(ours)))
    low, high = 100 * pd.Series(spearman(ours, theirs, picks)).quantile([0.025, 0.975])
    return result | {
        "spearman": 100 * float(spearman(ours, theirs, np.arange(len(ours))[None])[0]),
        "ci_low": low,
        "ci_high": high,
    }


def offset_analogies(model: Model, analogies: pd.DataFrame, vocabulary: Vocabulary) -> pd.Series:
    """a : b :: c : d is right if d is the word nearest to b − a + c. NaN if not covered."""
    frequent = np.argsort(-vocabulary.counts, kind="stable")[:ANALOGY_CANDIDATES]
    candidates = model.rows(vocabulary.words[row] for row in frequent)
    candidates = np.sort(candidates[candidates >= 0])
    coded = (pd.factorize(analogies[column]) for column in "abcd")
    rows = np.column_stack([model.rows(distinct)[codes] for codes, distinct in coded])
    covered = np.isin(rows, candidates).sum(axis=1) == 4
    right = np.full(len(rows), np.nan)
    for section in analogies.groupby("section").indices.values():
        own = section[covered[section]]
        if not len(own):
            continue
        words, word_of = np.unique(rows[own, :3], return_inverse=True)
        similarities = model.compare(words, candidates).astype(np.float32)
        for question, (a, b, c) in zip(own, word_of.reshape(-1, 3), strict=True):
            scores = similarities[b] - similarities[a] + similarities[c]
            scores[np.searchsorted(candidates, rows[question, :3])] = -np.inf
            right[question] = candidates[scores.argmax()] == rows[question, 3]
    return pd.Series(right, analogies.index)


def relation_analogies(tensor: Tensor, analogies: pd.DataFrame) -> pd.Series:
    """Through WW×L: d is right if (c, d) has the links most like those of (a, b).

    A question is covered when the tensor links both pairs. Ties share the credit.
    """
    relation = cache(tensor.relation)

    def solve(a: str, b: str, c: str, d: str) -> float:
        if not relation(a, b) or not relation(c, d):
            return np.nan
        span = tensor.span(c)
        pattern = np.zeros(len(tensor.links))
        pattern[list(relation(a, b))] = list(relation(a, b).values())
        others, pair_of = np.unique(tensor.other[span], return_inverse=True)
        score = tensor.score[span].astype(np.float64)
        lengths = np.sqrt(np.bincount(pair_of, score**2)) * np.linalg.norm(pattern)
        cosines = np.bincount(pair_of, score * pattern[tensor.link[span]]) / lengths
        tied = others[cosines >= cosines.max() - 1e-9]
        return (tensor.row(d) in tied) / len(tied)

    answers = [solve(*words) for words in analogies[list("abcd")].itertuples(index=False)]
    return pd.Series(answers, analogies.index, float)


def _analogy_rows(model: str, right: pd.Series, analogies: pd.DataFrame) -> list[tuple]:
    sections = {"all": right} | dict(list(right.groupby(analogies.section, sort=False)))
    return [
        (model, name, len(own), own.count(), 100 * own.mean(), 100 * own.notna().mean())
        for name, own in sections.items()
    ]
