"""The indexed corpus: where words stand, what they are linked to, and the text around them."""

from fnmatch import translate
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.feather as feather

from dmhr.core.arrays import offsets
from dmhr.core.files import StrPath
from dmhr.core.storage import Stored
from dmhr.core.text import as_written
from dmhr.errors import InputError
from dmhr.workbench.layout import ARRAYS, KIND


class Index:
    def __init__(self, path: StrPath) -> None:
        self._stored = Stored(path, KIND)
        self.relations: list[list[str]] = self._stored.facts["relations"]  # name and link
        self.form, self.word = self._array("form"), self._array("word")
        self.sentence_starts, self.penalty = self._array("sentence_starts"), self._array("penalty")
        self._glued, self._places = self._array("glued"), self._array("places")
        self._word_starts = self._array("word_starts")
        self._arcs = [self._array(f"arc_{name}") for name in ("place", "other", "via", "relation")]
        self.counts = np.diff(self._word_starts)
        self.forms, self.words = self._strings("forms"), self._strings("words")

    def _array(self, name: str) -> np.ndarray:
        file = self._stored.folder / f"{name}.bin"
        return (
            np.asarray(np.memmap(file, ARRAYS[name], "r"))
            if file.stat().st_size
            else np.zeros(0, int)
        )

    def _strings(self, name: str) -> pa.Array:
        return feather.read_table(self._stored.folder / f"{name}.arrow", memory_map=True)[0].chunk(
            0
        )

    @cached_property
    def documents(self) -> pd.DataFrame:
        return pd.read_parquet(self._stored.folder / "documents.parquet")

    @cached_property
    def lower_forms(self) -> pa.Array:
        return pc.utf8_lower(self.forms)

    @cached_property
    def spelling(self) -> np.ndarray:
        """For each form, itself in lower case, unless it is never written so."""
        lower = pc.index_in(self.lower_forms, self.forms).fill_null(-1).to_numpy()
        return np.where(lower < 0, np.arange(len(lower)), lower)

    @cached_property
    def same_name(self) -> np.ndarray:
        """For each relation, the first that has its name."""
        first: dict[str, int] = {}
        return np.array([first.setdefault(own[0], n) for n, own in enumerate(self.relations)], int)

    def number(self, word: str) -> int:
        """-1 for a word that the corpus lacks."""
        return pc.index(self.words, word).as_py()

    def count_of(self, word: str) -> int:
        return int(self.counts[number]) if (number := self.number(word)) >= 0 else 0

    def places(self, number: int) -> np.ndarray:
        span = slice(*self._word_starts[number : number + 2]) if number >= 0 else slice(0)
        return self._places[span].astype(np.int64)

    def arcs(self, places: np.ndarray) -> tuple[np.ndarray, ...]:
        """Of each arc from these places: its place, other end, preposition and relation."""
        starts, other, via, relation = self._arcs
        keys = places.astype(starts.dtype)  # another type would copy the whole array
        first = np.searchsorted(starts, keys)
        sizes = np.searchsorted(starts, keys, "right") - first
        rows = np.arange(sizes.sum()) + np.repeat(first - offsets(sizes)[:-1], sizes)
        own = np.repeat(places, sizes)
        return own, own + other[rows], own + via[rows], relation[rows]

    def sentence_of(self, places: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.sentence_starts, places, "right") - 1

    def document_of(self, places: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.documents.start.to_numpy(), places, "right") - 1

    def text(self, start: int, end: int) -> str:
        return as_written(self.forms.take(self.form[start:end]).to_pylist(), self._glued[start:end])

    def around(self, start: int, end: int) -> tuple[str, str, str]:
        """The sentence before, in and after the span. Joined, the three are the text as written."""
        sentence = self.sentence_of(np.array([start]))[0]
        first, last = self.sentence_starts[sentence : sentence + 2]
        left = self.text(first, start) + " " * int(start > first and not self._glued[start - 1])
        right = " " * int(end < last and not self._glued[end - 1]) + self.text(end, last)
        return left, self.text(start, end), right

    def selection(self, where: str | None) -> np.ndarray | None:
        """The documents of `source`, or with `field=value`; `*` in a value is any text."""
        if not where:
            return None
        field, value = where.split("=", 1) if "=" in where else ("source", where)
        fields = list(self.documents.columns[1:])
        if field.strip() not in fields:
            raise InputError(f"documents have no `{field}`; they have {', '.join(fields)}")
        column = self.documents[field.strip()].astype(object)
        chosen = ((column == value.strip()) | column.str.match(translate(value.strip()))).to_numpy()
        if not chosen.any():
            some = ", ".join(column.unique()[:10])
            raise InputError(f"no document has `{value}` as its {field}; some have {some}")
        return chosen

    def within(self, places: np.ndarray, selection: np.ndarray | None) -> np.ndarray:
        return places if selection is None else places[selection[self.document_of(places)]]

    def counts_in(self, selection: np.ndarray | None) -> np.ndarray:
        if selection is None:
            return self.counts
        bounds = np.append(self.documents.start.to_numpy(), len(self.word))
        counts = np.zeros(len(self.counts), np.int64)
        for start, end in bounds[np.flatnonzero(np.diff(np.r_[False, selection, False]))].reshape(
            -1, 2
        ):
            np.add.at(counts, self.word[start:end], 1)
        return counts
