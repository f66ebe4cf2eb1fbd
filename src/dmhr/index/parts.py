"""Parts of the corpus, such as one source or the documents of one year."""

from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import translate
from functools import cached_property

import numpy as np
import pandas as pd

from dmhr.core import spill
from dmhr.errors import InputError
from dmhr.index.layout import FLAG_BITS

_MOST_OFFERED = 60


@dataclass
class Subcorpus:
    bounds: np.ndarray  # the places where it begins and ends, by turns
    count_words: Callable[[], np.ndarray]

    @cached_property
    def counts(self) -> np.ndarray:
        return self.count_words()

    def holds(self, places: np.ndarray) -> np.ndarray:
        if len(self.bounds) == 2:  # several times as fast
            return (places >= int(self.bounds[0])) & (places < int(self.bounds[1]))
        return np.searchsorted(self.bounds, places, "right") % 2 == 1


def offered_parts(documents: pd.DataFrame) -> list[str]:
    """`field=value` for each field that has several values, but few enough to choose from."""
    values = {name: documents[name].unique() for name in documents.columns[1:]}
    return [
        f"{name}={value}"
        for name, own in values.items()
        if 1 < len(own) <= _MOST_OFFERED
        for value in sorted(own)
        if value
    ]


def in_full(where: str) -> str:
    field, value = where.split("=", 1) if "=" in where else ("source", where)
    return f"{field.strip()}={value.strip()}"


def bounds_of(where: str, documents: pd.DataFrame, tokens: int) -> np.ndarray:
    """Of the documents with `field=value`; `*` in a value is any text."""
    (field, value), fields = where.split("=", 1), list(documents.columns[1:])
    if field not in fields:
        raise InputError(f"documents have no `{field}`; they have {', '.join(fields)}")
    codes, found = documents[field].factorize()
    values = found.astype(object)
    chosen = (values == value) | values.str.match(translate(value))
    if not chosen.any():
        some = ", ".join(values[:10])
        raise InputError(f"no document has `{value}` as its {field}; some have {some}")
    turns = np.flatnonzero(np.diff(np.r_[False, chosen[codes], False]))
    return np.append(documents.start.to_numpy(), tokens)[turns]


def word_counts(bounds: np.ndarray, token: np.ndarray, type_word: np.ndarray) -> np.ndarray:
    counts = np.zeros(len(type_word), np.int64)
    for start, end in bounds.reshape(-1, 2).tolist():
        for first in range(start, end, spill.STEP):
            np.add.at(counts, token[first : min(first + spill.STEP, end)] >> FLAG_BITS, 1)
    spill.release_pages()
    return np.bincount(type_word, counts).astype(np.int64)
