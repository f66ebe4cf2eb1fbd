"""Tagging, lemma and attachment accuracy against gold trees (Šnajder et al., Table 1)."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dmhr.annotate.conllu import DEPREL, FORM, HEAD, LEMMA, XPOS, Sentence
from dmhr.annotate.treebank import label_scheme, tagset
from dmhr.core.intervals import widened_if_few

# Picks out of a CoNLL-U row what a measure compares.
Compared = Callable[[list[str]], Any]

# Tokens with a mark inside, on which tokenisers disagree, and which are scored apart too.
_MARKED_FORMS = {
    "ordinals": re.compile(r"(?:\d+|[IVX]{2,})\."),
    "abbreviations": re.compile(r"(?![IVX]{2})(?:[^\W\d_]+\.)+"),
    "hyphenated words": re.compile(r"(?=.*[^\W\d_])\w+(?:-\w+)+"),
}


class Annotations(NamedTuple):
    gold: list[Sentence]
    predicted: list[Sentence]
    gold_tags: list[Sentence]  # predicted trees over gold lemmas and tags


class _Measure(NamedTuple):
    name: str
    sentences: list[Sentence]
    compared: Compared
    obstacle: str = ""  # why it cannot be scored on this test set
    forms: re.Pattern[str] | None = None  # those that are scored, if not all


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
        for measure in _measures(annotations):
            gold = _only(measure.forms, annotations.gold)
            if not gold:
                continue
            lengths = np.array([len(sentence.rows) for sentence in gold])
            tokens = lengths.sum()
            row = _AccuracyRow(
                annotator, test_set, measure.name, tokens, note=measure.obstacle or note
            )
            if not measure.obstacle:
                right = correct(gold, _only(measure.forms, measure.sentences), measure.compared)
                low, high = _bootstrap_interval(right, lengths, seed, resamples)
                row = row._replace(accuracy=100 * right.sum() / tokens, ci_low=low, ci_high=high)
            rows.append(row)
    return pd.DataFrame(rows, columns=COLUMNS)


def _measures(annotations: Annotations) -> list[_Measure]:
    gold, predicted, gold_tags = annotations
    other_labels = _mismatch("labels", label_scheme(predicted), label_scheme(gold))
    other_tags = _mismatch("tags", tagset(predicted), tagset(gold))
    of_all_tokens = [
        _Measure("POS", predicted, lambda row: row[XPOS][0]),
        _Measure("MSD", predicted, lambda row: row[XPOS], other_tags),
        _Measure("Lemma", predicted, lambda row: row[LEMMA]),
        _Measure("LAS", predicted, _arc, other_labels),
        _Measure("LAS (gold tags)", gold_tags, _arc, other_labels or other_tags),
    ]
    return of_all_tokens + [
        _Measure(f"MSD of {name}", predicted, lambda row: row[XPOS], other_tags, forms)
        for name, forms in _MARKED_FORMS.items()
    ]


def _only(forms: re.Pattern[str] | None, sentences: list[Sentence]) -> list[Sentence]:
    """The sentences that have such forms, without their other tokens."""
    if forms is None:
        return sentences
    kept = []
    for sentence in sentences:
        if rows := [row for row in sentence.rows if forms.fullmatch(row[FORM])]:
            kept.append(Sentence(sentence.comments, rows))
    return kept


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
        accuracies.append(right[drawn].sum() / lengths[drawn].sum())
    low, high = np.percentile(accuracies, [2.5, 97.5])
    low, high = widened_if_few((low, high), right.sum(), lengths.sum())
    return 100 * float(low), 100 * float(high)
