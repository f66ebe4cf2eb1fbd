"""The first pass of the corpus index: which types there are, and how often each occurs."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core import spill
from dmhr.core.spill import Growing
from dmhr.index.layout import factorized, pair_keys, split_keys
from dmhr.tokens.table import coded

COLUMNS = ["headword", "form"]


class Types(NamedTuple):
    """In the order of their words and forms."""

    texts: pa.Array  # `headword<TAB>form`
    counts: np.ndarray
    by_arrival: np.ndarray  # the numbers of the types, in the order in which they first came
    arrival_of_draft: np.ndarray

    def of_drafts(self, drafts: np.ndarray) -> np.ndarray:
        return self.by_arrival.take(self.arrival_of_draft.take(drafts))


class TypeTally:
    """Each batch's types get draft numbers of their own, until many batches are merged at once.

    Arrow merges them several times as fast as a `dict` would, and in less memory.
    """

    def __init__(self, scratch: Path) -> None:
        self._known, self._counts = pa.array([], pa.large_string()), np.zeros(0, np.int64)
        self._waiting: list[pa.Array] = []
        self._waiting_counts: list[np.ndarray] = []
        self._arrival_of_draft = Growing(np.int32, scratch)
        self._drafts = 0

    def add(self, batch: pa.Table) -> np.ndarray:
        """Returns the draft number of each token's type."""
        (words, word_code), (forms, form_code) = (coded(batch, column) for column in COLUMNS)
        codes, keys = factorized(pair_keys(word_code, form_code))
        type_word, type_form = split_keys(keys)
        texts = pc.binary_join_element_wise(words.take(type_word), forms.take(type_form), "\t")
        self._waiting.append(texts.cast(pa.large_string()))
        self._waiting_counts.append(np.bincount(codes))
        # Waiting until they outnumber the known types is what keeps the time linear.
        if sum(map(len, self._waiting)) > max(len(self._known), spill.STEP):
            self._merge()
        drafts = codes.view(np.uint32) + self._drafts
        self._drafts += len(texts)
        return drafts

    def _merge(self) -> None:
        if not self._waiting:
            return
        # The known types come first, so they keep their numbers.
        chunks = pa.chunked_array([self._known, *self._waiting]).dictionary_encode().chunks
        numbers = np.concatenate([chunk.indices.to_numpy() for chunk in chunks])
        self._arrival_of_draft.append(numbers[len(self._known) :])
        counts = np.concatenate([self._counts, *self._waiting_counts])
        self._known, self._counts = chunks[-1].dictionary, np.bincount(numbers, counts).astype(int)
        self._waiting, self._waiting_counts = [], []

    def finished(self) -> Types:
        self._merge()
        order = pc.sort_indices(self._known).to_numpy()
        by_arrival = np.empty(len(order), np.uint32)
        by_arrival[order] = np.arange(len(order))
        texts, counts = self._known.take(order), self._counts[order]
        return Types(texts, counts, by_arrival, self._arrival_of_draft.finished())
