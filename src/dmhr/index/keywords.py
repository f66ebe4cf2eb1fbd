"""The words that set one text apart from another, by Kilgarriff's "simple maths"."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from dmhr.core.arrays import first_rows
from dmhr.errors import InputError
from dmhr.index.reader import Index

# Occurrences in a million, added to both sides. Less would favour rare words.
_SMOOTHING = 100


class Text(NamedTuple):
    counts: np.ndarray  # of the index's words
    size: int  # in tokens, without punctuation

    @classmethod
    def of(cls, index: Index, counts: np.ndarray) -> "Text":
        return cls(counts, int(counts.sum() - counts[index.punctuation].sum()))

    @classmethod
    def of_another(cls, index: Index, other: Index) -> "Text":
        """The whole of another corpus, counted by the words of `index`."""
        numbers = pc.index_in(index.words, other.words).fill_null(-1).to_numpy()
        counts = np.where(numbers >= 0, other.counts[numbers], 0)
        return cls(counts, cls.of(other, other.counts).size)

    def per_million(self, words: np.ndarray) -> np.ndarray:
        return 1e6 * self.counts[words] / self.size


def keywords(
    index: Index, focus: Text, reference: Text, top: int, left_out: np.ndarray | None
) -> pd.DataFrame:
    """The content words most typical of `focus`. `left_out` marks words to pass over."""
    if not reference.size:
        raise InputError("there is no other text to compare with: name a part, or an experiment")
    allowed = index.is_content if left_out is None else index.is_content & ~left_out
    words = np.flatnonzero(allowed & (focus.counts > 0))
    score = (focus.per_million(words) + _SMOOTHING) / (reference.per_million(words) + _SMOOTHING)
    best = first_rows([lambda rows: -score[rows]], top)
    return pd.DataFrame(
        {
            "word": index.words.take(words[best]).to_pylist(),
            "score": score[best],
            "count": focus.counts[words[best]],
            "reference_count": reference.counts[words[best]],
        }
    )
