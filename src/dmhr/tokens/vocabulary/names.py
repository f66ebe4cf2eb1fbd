"""Telling names from ordinary words, by their capitals and their tags."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.tokens.table import coded
from dmhr.tokens.vocabulary.words import Vocabulary

# Words such as `Vlada` are mostly capitalised too, but not always.
_ALWAYS = 0.97


class NameCounter:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._capitalised, self._inside, self._tagged = np.zeros((3, len(vocabulary)), np.int64)

    def add(self, batch: pa.Table) -> None:
        (words, word), (forms, form), (tags, tag) = (
            coded(batch, column) for column in ("word", "form", "tag")
        )
        rows = self._vocabulary.rows(words)[word]
        capital = _flags(pc.match_substring_regex(forms, r"^\p{Lu}"))[form] & (rows >= 0)
        # After punctuation, a capital may only open a quotation.
        after_word = np.roll(~_flags(pc.ends_with(words, "_Z"))[word], 1)
        inside = capital & after_word & (batch["position"].to_numpy() > 1)
        tagged = capital & _flags(pc.starts_with(tags, "Np"))[tag]
        totals = self._capitalised, self._inside, self._tagged
        for total, chosen in zip(totals, (capital, inside, tagged), strict=True):
            total += np.bincount(rows[chosen], minlength=len(total))

    def names(self) -> frozenset[str]:
        counts = self._vocabulary.counts
        always = (self._capitalised >= _ALWAYS * counts) & (4 * self._inside >= counts)
        found = np.flatnonzero(always | (2 * self._tagged > counts))
        return frozenset(self._vocabulary.words[row] for row in found)


def _flags(mask: pa.Array) -> np.ndarray:
    return mask.to_numpy(zero_copy_only=False)
