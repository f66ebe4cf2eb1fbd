"""Parts of the corpus, such as one source or the documents of one year."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dmhr.core import spill
from dmhr.index.documents.conditions import PartCondition
from dmhr.index.documents.table import DocumentTable
from dmhr.index.layout import FLAG_BITS, RELEASE_TOKENS

_MOST_OFFERED_VALUES = 60


@dataclass
class Subcorpus:
    bounds: np.ndarray  # the places where it begins and ends, by turns
    count_words: Callable[[], np.ndarray]
    note: str = ""  # on the documents that it leaves out for want of an exact date

    @cached_property
    def counts(self) -> np.ndarray:
        return self.count_words()

    @property
    def tokens(self) -> int:
        return int((self.bounds[1::2] - self.bounds[::2]).sum())

    def first_from(self, place: int, otherwise: int) -> int:
        """Its first place from this one on."""
        turn = int(np.searchsorted(self.bounds, place, "right"))
        if turn % 2 == 1:
            return place
        return int(self.bounds[turn]) if turn < len(self.bounds) else otherwise

    def holds(self, places: np.ndarray) -> np.ndarray:
        if len(self.bounds) == 2:  # for one stretch, comparing is several times as fast
            return (places >= int(self.bounds[0])) & (places < int(self.bounds[1]))
        return np.searchsorted(self.bounds, places, "right") % 2 == 1


def offered_parts(documents: DocumentTable) -> list[PartCondition]:
    """Each value of the fields that have several values, but few enough to choose from.

    Dates are offered by their years.
    """
    offered = []
    for field in documents.fields:
        name = f"{field}:year" if field in documents.date_counts else field
        values = documents.field(name).values
        if 1 < len(values) <= _MOST_OFFERED_VALUES:
            for value in sorted(filter(None, values.to_pylist())):
                offered.append(PartCondition.exactly(name, value, documents))
    return offered


def bounds_of(chosen: np.ndarray, documents: DocumentTable) -> np.ndarray:
    """The places where the runs of chosen documents begin and end, by turns."""
    turns = np.flatnonzero(np.diff(chosen, prepend=False, append=False))
    return documents.bounds[turns]


def word_counts(bounds: np.ndarray, token: np.ndarray, type_word: np.ndarray) -> np.ndarray:
    """How often each word occurs within the bounds."""
    type_counts = np.zeros(len(type_word), np.int64)
    released = 0  # the place up to which pages have been given back
    for start, end in bounds.reshape(-1, 2).tolist():
        for first in range(start, end, spill.STEP):
            types = token[first : min(first + spill.STEP, end)] >> FLAG_BITS
            np.add.at(type_counts, types, 1)
            if first - released > RELEASE_TOKENS:
                spill.release_pages()
                released = first
    spill.release_pages()
    return np.bincount(type_word, type_counts).astype(np.int64)
