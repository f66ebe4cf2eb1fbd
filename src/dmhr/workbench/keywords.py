"""The words that set one text apart from another, by Kilgarriff's "simple maths"."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from dmhr.errors import InputError
from dmhr.workbench.index import Index

# Occurrences in a million, added to both sides. Less would favour rare words.
_SMOOTHING = 100


def word_counts(index: Index, selection: np.ndarray | None) -> pd.Series:
    counts = pd.Series(index.counts_in(selection), index.words.to_pylist())
    return counts[(counts > 0) & ~counts.index.str.endswith("_Z")]


def keywords(
    focus: pd.Series, reference: pd.Series, top: int, left_out: Collection[str]
) -> pd.DataFrame:
    if reference.empty:
        raise InputError("there is no other text to compare with: name a part, or an experiment")
    other = reference.reindex(focus.index, fill_value=0)
    ours, theirs = 1e6 * focus / focus.sum(), 1e6 * other / reference.sum()
    score = (ours + _SMOOTHING) / (theirs + _SMOOTHING)
    table = pd.DataFrame({"score": score, "count": focus, "reference_count": other}).sort_index()
    table = table[table.index.str.fullmatch(r"[^\W\d].*_[NAVR]") & ~table.index.isin(left_out)]
    return table.nlargest(top, "score").rename_axis("word").reset_index()
