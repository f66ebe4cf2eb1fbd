"""Parts of the corpus, such as one source or the documents of one year."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from fnmatch import translate
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from dmhr.core import spill
from dmhr.errors import InputError
from dmhr.index.layout import FLAG_BITS

_MOST_OFFERED_VALUES = 60
_VALUES_IN_AN_ERROR = 10


class Condition(NamedTuple):
    """That a document's field has this value, in which `*` stands for any text."""

    field: str
    value: str

    @classmethod
    def parse(cls, text: str) -> "Condition":
        """Reads `field=value`, or the bare name of a source."""
        field, value = text.split("=", 1) if "=" in text else ("source", text)
        return cls(field.strip(), value.strip())

    def __str__(self) -> str:
        return f"{self.field}={self.value}"


@dataclass
class Subcorpus:
    bounds: np.ndarray  # the places where it begins and ends, by turns
    count_words: Callable[[], np.ndarray]

    @cached_property
    def counts(self) -> np.ndarray:
        return self.count_words()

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


def fields_of(columns: Iterable[str]) -> list[str]:
    """Of the table of documents, which also has each one's first place and its name."""
    return [name for name in columns if name not in ("start", "document")]


def offered_parts(documents: pd.DataFrame) -> list[Condition]:
    """Each value of the fields that have several values, but few enough to choose from."""
    offered = []
    for field in fields_of(documents.columns):
        values = documents[field].unique()
        if 1 < len(values) <= _MOST_OFFERED_VALUES:
            offered += [Condition(field, value) for value in sorted(values) if value]
    return offered


def bounds_of(
    conditions: Collection[Condition], documents: pd.DataFrame, tokens: int
) -> np.ndarray:
    """The places where the documents that meet the conditions begin and end, by turns.

    Values of one field are alternatives, and different fields must all hold.
    """
    by_field: dict[str, np.ndarray] = {}
    for condition in conditions:
        meeting = _documents_meeting(condition, documents)
        by_field[condition.field] = by_field.get(condition.field, False) | meeting
    chosen = np.logical_and.reduce(list(by_field.values()))
    if not chosen.any():
        wanted = ", ".join(f"`{condition}`" for condition in conditions)
        raise InputError(f"no document meets these conditions together: {wanted}")
    turns = np.flatnonzero(np.diff(chosen, prepend=False, append=False))
    return np.append(documents.start.to_numpy(), tokens)[turns]


def _documents_meeting(condition: Condition, documents: pd.DataFrame) -> np.ndarray:
    field, value = condition
    fields = fields_of(documents.columns)
    if field not in fields:
        raise InputError(f"documents have no `{field}`; they have {', '.join(fields)}")
    codes, distinct = documents[field].factorize()
    values = distinct.astype(object)
    fitting = (values == value) | values.str.match(translate(value))
    if not fitting.any():
        some = ", ".join(values[:_VALUES_IN_AN_ERROR])
        raise InputError(f"no document has `{value}` as its {field}; some have {some}")
    return fitting[codes]


def word_counts(bounds: np.ndarray, token: np.ndarray, type_word: np.ndarray) -> np.ndarray:
    """How often each word occurs within the bounds."""
    type_counts = np.zeros(len(type_word), np.int64)
    for start, end in bounds.reshape(-1, 2).tolist():
        for first in range(start, end, spill.STEP):
            types = token[first : min(first + spill.STEP, end)] >> FLAG_BITS
            np.add.at(type_counts, types, 1)
    spill.release_pages()
    return np.bincount(type_word, type_counts).astype(np.int64)
