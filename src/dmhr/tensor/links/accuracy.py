"""Precision and recall of the tuples from a parse, against those from gold trees."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from dmhr.core.files import StrPath
from dmhr.core.intervals import widened_if_few
from dmhr.errors import InputError
from dmhr.tensor.links.count import tuple_occurrences
from dmhr.tensor.links.patterns import KINDS
from dmhr.tokens.encoding import read_conll

ALL = "All links"
_MEASURES = ["gold", "predicted", "right"]
_INTERVAL = [0.025, 0.975]


class _Share(NamedTuple):
    right: np.ndarray
    cases: np.ndarray | int

    @property
    def value(self) -> np.ndarray:
        with np.errstate(invalid="ignore"):
            return self.right / self.cases


def tuple_table(
    gold_path: StrPath, predicted_path: StrPath, seed: int, resamples: int
) -> pd.DataFrame:
    """Scores by link in percent, with 95% intervals from a bootstrap over sentences.

    A tuple is right when the gold sentence has the same two words and link, so a wrong lemma
    counts against it. A sentence with a faulty gold tree is left out of both sides; one with a
    faulty parse has no predictions. A score with nothing to divide by is NaN.
    """
    gold, predicted = _read_both(gold_path, predicted_path)
    links, counts = _counts_by_sentence(gold, predicted)
    totals = counts.sum(axis=0)
    table = pd.DataFrame(
        {
            "link": links,
            "n": totals[:, _MEASURES.index("gold")].astype(int),
            "predicted": totals[:, _MEASURES.index("predicted")].astype(int),
            **{name: _score(name, share) for name, share in _shares(totals).items()},
        }
    )

    sentences = len(counts)
    random = np.random.default_rng(seed)
    times_drawn = random.multinomial(sentences, np.full(sentences, 1 / sentences), resamples)
    resampled = _shares(np.tensordot(times_drawn, counts, 1))
    for name, share in _shares(totals).items():
        low, high = pd.DataFrame(resampled[name].value).quantile(_INTERVAL).to_numpy()
        low, high = widened_if_few((low, high), share.right, share.cases)
        table[f"{name}_low"] = _score(name, _Share(low, cases=1))
        table[f"{name}_high"] = _score(name, _Share(high, cases=1))
    return table


def _read_both(gold_path: StrPath, predicted_path: StrPath) -> tuple[pa.Table, pa.Table]:
    gold, gold_summary = read_conll(gold_path)
    predicted, predicted_summary = read_conll(predicted_path)
    gold_size = gold_summary.sentences + sum(gold_summary.skipped.values())
    predicted_size = predicted_summary.sentences + sum(predicted_summary.skipped.values())
    if gold_size != predicted_size:
        raise InputError(
            f"{predicted_path} has {predicted_size} sentences, but {gold_path} {gold_size}"
        )
    for path, summary in ((gold_path, gold_summary), (predicted_path, predicted_summary)):
        if summary.scheme is None:
            raise InputError(f"{path}: has no dependency labels")
    return gold, predicted


def _counts_by_sentence(gold: pa.Table, predicted: pa.Table) -> tuple[list[str], np.ndarray]:
    """The kinds of link, with their total last, and an array of sentences × kinds × measures."""
    counts = pd.concat({"gold": _tuples(gold), "predicted": _tuples(predicted)}, axis=1).fillna(0)
    counts["right"] = counts.min(axis=1)
    counts = counts.groupby(["sentence", "kind"]).sum()
    added_kinds = set(counts.index.get_level_values("kind")) - set(KINDS)  # by a user's pattern
    kinds = list(KINDS) + sorted(added_kinds)
    sentences = np.unique(gold["sentence"].to_numpy())
    counts = counts.reindex(pd.MultiIndex.from_product([sentences, kinds]), fill_value=0)
    by_kind = counts[_MEASURES].to_numpy(float).reshape(len(sentences), len(kinds), len(_MEASURES))
    of_all_kinds = by_kind.sum(axis=1, keepdims=True)
    return [*kinds, ALL], np.concatenate([by_kind, of_all_kinds], axis=1)


def _tuples(tokens: pa.Table) -> pd.Series:
    """How often each tuple occurs in each sentence."""
    occurrences = tuple_occurrences(tokens)
    frame = occurrences.select(["kind", "head", "link", "dependent"]).to_pandas().astype(str)
    frame.insert(0, "sentence", tokens["sentence"].to_numpy()[occurrences["head_row"].to_numpy()])
    return frame.value_counts()


def _shares(counts: np.ndarray) -> dict[str, _Share]:
    """The share behind each score, from counts whose last axis is `_MEASURES`."""
    gold, predicted, right = np.moveaxis(counts, -1, 0)
    return {
        "precision": _Share(right, predicted),
        "recall": _Share(right, gold),
        "f1": _Share(right, gold + predicted - right),
    }


def _score(name: str, share: _Share) -> np.ndarray:
    """In percent. F1 counts the right tuples twice, once for each side."""
    if name == "f1":
        return 200 * _Share(share.right, share.cases + share.right).value
    return 100 * share.value
