"""Tagging, lemma and attachment accuracy against gold trees (Šnajder et al., Table 1)."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dmhr.annotate.conllu import DEPREL, HEAD, LEMMA, XPOS, Sentence
from dmhr.annotate.treebank import label_scheme, tagset

# Picks out of a CoNLL-U row what a measure compares.
Compared = Callable[[list[str]], Any]


class Annotations(NamedTuple):
    gold: list[Sentence]
    predicted: list[Sentence]
    gold_tags: list[Sentence]  # predicted trees over gold lemmas and tags


class _Measure(NamedTuple):
    name: str
    sentences: list[Sentence]
    compared: Compared
    obstacle: str = ""  # why it cannot be scored on this test set


class _AccuracyRow(NamedTuple):
    annotator: str
    test_set: str
    measure: str
    n: int
    accuracy: float = np.nan
    ci_low: float = np.nan
    ci_high: float = np.nan
    note: str = ""


COLUMNS = list(_AccuracyRow._fields)


def annotation_table(
    annotator: str,
    test_sets: dict[str, Annotations],
    seed: int,
    resamples: int = 10000,
    note: str = "",
) -> pd.DataFrame:
    """Percent of all tokens, punctuation included, with 95% intervals over sentences."""
    rows = []
    for test_set, annotations in test_sets.items():
        lengths = np.array([len(sentence.rows) for sentence in annotations.gold])
        tokens = lengths.sum()
        for measure in _measures(annotations):
            row = _AccuracyRow(
                annotator, test_set, measure.name, tokens, note=measure.obstacle or note
            )
            if not measure.obstacle:
                right = correct(annotations.gold, measure.sentences, measure.compared)
                low, high = _bootstrap_interval(right, lengths, seed, resamples)
                row = row._replace(accuracy=100 * right.sum() / tokens, ci_low=low, ci_high=high)
            rows.append(row)
    return pd.DataFrame(rows, columns=COLUMNS)


def _measures(annotations: Annotations) -> list[_Measure]:
    gold, predicted, gold_tags = annotations
    other_labels = _mismatch("labels", label_scheme(predicted), label_scheme(gold))
    other_tags = _mismatch("tags", tagset(predicted), tagset(gold))
    return [
        _Measure("POS", predicted, lambda row: row[XPOS][0]),
        _Measure("MSD", predicted, lambda row: row[XPOS], other_tags),
        _Measure("Lemma", predicted, lambda row: row[LEMMA]),
        _Measure("LAS", predicted, _arc, other_labels),
        _Measure("LAS (gold tags)", gold_tags, _arc, other_labels or other_tags),
    ]


def _arc(row: list[str]) -> tuple[str, str]:
    return row[HEAD], row[DEPREL]


def _mismatch(what: str, predicted_scheme: str | None, gold_scheme: str | None) -> str:
    if predicted_scheme and gold_scheme and predicted_scheme != gold_scheme:
        return f"The annotator gives {predicted_scheme} {what} and the test set has {gold_scheme}."
    return ""


def correct(
    gold: list[Sentence], predicted: list[Sentence], compared: Compared = _arc
) -> np.ndarray:
    """For each sentence, how many tokens are right."""
    counts = []
    for gold_sentence, sentence in zip(gold, predicted, strict=True):
        row_pairs = zip(gold_sentence.rows, sentence.rows, strict=True)
        counts.append(sum(compared(gold_row) == compared(row) for gold_row, row in row_pairs))
    return np.array(counts)


def _bootstrap_interval(
    right: np.ndarray, lengths: np.ndarray, seed: int, resamples: int
) -> tuple[float, float]:
    random = np.random.default_rng(seed)
    accuracies = []
    for _ in range(resamples):
        drawn = random.integers(len(right), size=len(right))
        accuracies.append(100 * right[drawn].sum() / lengths[drawn].sum())
    low, high = np.percentile(accuracies, [2.5, 97.5])
    return low, high
