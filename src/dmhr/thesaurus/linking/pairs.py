"""Pairs of a word and a synset, and what each pair takes from the things that its synset has."""

from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

# A column of numbers for each feature, with a row for each pair. NaN means that it does not apply.
Features = dict[str, np.ndarray]

_PAIRS_AT_ONCE = 2000


class Pairs(NamedTuple):
    words: np.ndarray  # places in a batch of words, in rising order
    synsets: np.ndarray

    @classmethod
    def union(cls, parts: list["Pairs"], synset_count: int) -> "Pairs":
        keys = [part.words.astype(np.int64) * synset_count + part.synsets for part in parts]
        return cls(*np.divmod(np.unique(np.concatenate(keys)), synset_count))

    def cosines(self, word_vectors: np.ndarray, synset_vectors: np.ndarray) -> np.ndarray:
        cosines = np.zeros(len(self.words), np.float32)
        for start in range(0, len(cosines), _PAIRS_AT_ONCE):
            chunk = slice(start, start + _PAIRS_AT_ONCE)
            of_words = word_vectors[self.words[chunk]]
            cosines[chunk] = np.einsum("ij,ij->i", of_words, synset_vectors[self.synsets[chunk]])
        return cosines


class Spread:
    """An item for each thing that a pair's synset has, such as its members.

    `relation` has a row for each synset and a column for each thing.
    """

    def __init__(self, pairs: Pairs, relation: sp.csr_array) -> None:
        rows = relation[pairs.synsets]
        self.sizes = np.diff(rows.indptr)
        self.pairs = np.repeat(np.arange(len(self.sizes)), self.sizes)
        self.words = pairs.words[self.pairs]
        self.things, self.values = rows.indices, rows.data
        self._starts = rows.indptr[:-1][self.sizes > 0]

    def take(self, by_word_and_thing: np.ndarray) -> np.ndarray:
        return by_word_and_thing[self.words, self.things]

    def sum(self, by_item: np.ndarray) -> np.ndarray:
        return np.bincount(self.pairs, by_item, len(self.sizes))

    def mean(self, by_item: np.ndarray) -> np.ndarray:
        return self.sum(by_item) / np.where(self.sizes, self.sizes, np.nan)

    def max(self, by_item: np.ndarray) -> np.ndarray:
        return self.by_pair(np.maximum.reduceat(by_item, self._starts))

    def best_items(self, by_item: np.ndarray) -> np.ndarray:
        """The highest item of each pair that has any."""
        return np.lexsort((-by_item, self.pairs))[self._starts]

    def by_pair(self, by_pair_with_items: np.ndarray) -> np.ndarray:
        values = np.full(len(self.sizes), np.nan, np.float32)
        values[self.sizes > 0] = by_pair_with_items
        return values


def highest_columns(scores: np.ndarray, count: int) -> np.ndarray:
    """Of each row, in no order."""
    if scores.shape[1] <= count:
        return np.tile(np.arange(scores.shape[1]), (len(scores), 1))
    return np.argpartition(scores, -count, axis=1)[:, -count:]


def places_within(groups: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Each score's place in its group, from 0 for the highest. `groups` is in rising order."""
    places = np.empty(len(groups), int)
    group_starts = np.searchsorted(groups, groups)
    places[np.lexsort((-scores, groups))] = np.arange(len(groups)) - group_starts
    return places


def relation_of(things_by_row: list[list[int]], columns: int) -> sp.csr_array:
    """Ones, in the order given."""
    starts = np.cumsum([0, *map(len, things_by_row)])
    things = np.array([thing for things in things_by_row for thing in things], int)
    shape = (len(things_by_row), columns)
    return sp.csr_array((np.ones(len(things), np.float32), things, starts), shape)
