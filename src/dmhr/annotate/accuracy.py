"""Tagging, lemma and attachment accuracy against gold trees (Šnajder et al., Table 1)."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dmhr.annotate.conllu import DEPREL, HEAD, LEMMA, XPOS, Sentence
from dmhr.annotate.treebank import label_scheme, tagset

COLUMNS = ["annotator", "test_set", "measure", "n", "accuracy", "ci_low", "ci_high", "note"]

Compared = Callable[[list[str]], Any]


class Annotations(NamedTuple):
    gold: list[Sentence]
    predicted: list[Sentence]
    gold_tags: list[Sentence]  # predicted trees over gold lemmas and tags


def _arc(row: list[str]) -> tuple[str, str]:
    return row[HEAD], row[DEPREL]


def annotation_table(
    annotator: str,
    test_sets: dict[str, Annotations],
    seed: int,
    resamples: int = 10000,
    note: str = "",
) -> pd.DataFrame:
    """Percent of all tokens, punctuation included, with 95% intervals over sentences."""
    rows = []
    for name, (gold, predicted, gold_tags) in test_sets.items():
        measures: dict[str, tuple[list[Sentence], Compared]] = {
            "POS": (predicted, lambda row: row[XPOS][0]),
            "MSD": (predicted, lambda row: row[XPOS]),
            "Lemma": (predicted, lambda row: row[LEMMA]),
            "LAS": (predicted, _arc),
            "LAS (gold tags)": (gold_tags, _arc),
        }
        lengths = np.array([len(sentence.rows) for sentence in gold])
        labels = _mismatch("labels", label_scheme(predicted), label_scheme(gold))
        tags = _mismatch("tags", tagset(predicted), tagset(gold))
        obstacles = {"MSD": tags, "LAS": labels, "LAS (gold tags)": labels or tags}
        for measure, (sentences, compared) in measures.items():
            if obstacle := obstacles.get(measure):
                scores = [np.nan] * 3
            else:
                right = correct(gold, sentences, compared)
                scores = _with_interval(right, lengths, seed, resamples)
            rows.append([annotator, name, measure, lengths.sum(), *scores, obstacle or note])
    return pd.DataFrame(rows, columns=COLUMNS)


def _mismatch(what: str, own: str | None, gold: str | None) -> str:
    differ = own and gold and own != gold
    return f"The annotator gives {own} {what} and the test set has {gold}." if differ else ""


def correct(
    gold: list[Sentence], predicted: list[Sentence], compared: Compared = _arc
) -> np.ndarray:
    """For each sentence, how many tokens are right."""
    return np.array(
        [
            sum(compared(a) == compared(b) for a, b in zip(one.rows, other.rows, strict=True))
            for one, other in zip(gold, predicted, strict=True)
        ]
    )


def _with_interval(
    right: np.ndarray, lengths: np.ndarray, seed: int, resamples: int
) -> list[float]:
    random = np.random.default_rng(seed)
    draws = (random.integers(len(right), size=len(right)) for _ in range(resamples))
    resampled = [100 * right[draw].sum() / lengths[draw].sum() for draw in draws]
    return [100 * right.sum() / lengths.sum(), *np.percentile(resampled, [2.5, 97.5])]
