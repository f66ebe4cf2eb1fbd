"""Precision and recall of the tuples from a parse, against those from gold trees."""

import numpy as np
import pandas as pd
import pyarrow as pa

from dmhr.core.files import StrPath
from dmhr.errors import InputError
from dmhr.tensor.links.count import tuple_occurrences
from dmhr.tensor.links.patterns import KINDS
from dmhr.tokens.table import read_conll

ALL = "All links"


def tuple_table(
    gold_path: StrPath, predicted_path: StrPath, seed: int, resamples: int
) -> pd.DataFrame:
    """Scores by link in percent, with 95% intervals from a bootstrap over sentences.

    A tuple is right when the gold sentence has the same two words and link, so a wrong lemma
    counts against it. A sentence with a faulty gold tree is left out of both sides; one with a
    faulty parse has no predictions. A score with nothing to divide by is NaN.
    """
    (gold, gold_summary), (predicted, summary) = read_conll(gold_path), read_conll(predicted_path)
    sizes = [s.sentences + sum(s.skipped.values()) for s in (gold_summary, summary)]
    if sizes[0] != sizes[1]:
        raise InputError(f"{predicted_path} has {sizes[1]} sentences, but {gold_path} {sizes[0]}")
    for path, scheme in ((gold_path, gold_summary.scheme), (predicted_path, summary.scheme)):
        if scheme is None:
            raise InputError(f"{path}: has no dependency labels")

    counts = pd.concat({"gold": _tuples(gold), "predicted": _tuples(predicted)}, axis=1).fillna(0)
    counts["right"] = counts.min(axis=1)
    counts = counts.groupby(["sentence", "kind"]).sum()
    kinds = [*KINDS, *sorted(set(counts.index.get_level_values("kind")) - set(KINDS))]
    sentences = np.unique(gold["sentence"].to_numpy())
    counts = counts.reindex(pd.MultiIndex.from_product([sentences, kinds]), fill_value=0)
    cube = counts.to_numpy(float).reshape(len(sentences), len(kinds), 3)
    cube = np.concatenate([cube, cube.sum(axis=1, keepdims=True)], axis=1)

    totals = cube.sum(axis=0)
    table = pd.DataFrame({"link": [*kinds, ALL]})
    table[["n", "predicted"]] = totals[:, :2].astype(int)
    rng = np.random.default_rng(seed)
    draws = rng.multinomial(len(cube), np.full(len(cube), 1 / len(cube)), resamples)
    resampled = _scores(np.tensordot(draws, cube, 1))
    table = table.assign(**_scores(totals))
    for name, values in resampled.items():
        low, high = pd.DataFrame(values).quantile([0.025, 0.975]).to_numpy()
        table[f"{name}_low"], table[f"{name}_high"] = low, high
    return table


def _tuples(tokens: pa.Table) -> pd.Series:
    found = tuple_occurrences(tokens)
    frame = found.select(["kind", "head", "link", "dependent"]).to_pandas().astype(str)
    frame.insert(0, "sentence", tokens["sentence"].to_numpy()[found["head_row"].to_numpy()])
    return frame.value_counts()


def _scores(counts: np.ndarray) -> dict[str, np.ndarray]:
    gold, predicted, right = np.moveaxis(counts, -1, 0)
    with np.errstate(invalid="ignore"):
        return {
            "precision": 100 * right / predicted,
            "recall": 100 * right / gold,
            "f1": 200 * right / (gold + predicted),
        }
