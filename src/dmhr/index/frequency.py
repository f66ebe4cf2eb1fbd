"""How often a query's hits have each form, lemma or tag."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.arrays import expanded_ranges, offsets
from dmhr.errors import InputError
from dmhr.index.query.hits import Hits
from dmhr.index.query.limits import require_room
from dmhr.index.query.spans import Spans
from dmhr.index.reader import Index
from dmhr.tokens.vocabulary.tally import tally

ATTRIBUTES = ("word", "lc", "lemma", "headword", "tag", "deprel", "head.lemma", "head.tag")
_NO_HEAD = "(none)"
_SPACE = pa.scalar(" ", pa.large_string())
_SCHEMA = pa.schema({"value": pa.large_string(), "count": pa.int64()})
_MOST_ROWS = 3_000_000  # summing cannot be interrupted, so it must stay quick


class _Attribute:
    """A `lemma` is the headword without its part of speech, so it keeps a capital and a `se`."""

    def __init__(self, index: Index, name: str) -> None:
        self._index, self._name = index, name
        if name in ("word", "lc"):
            self._texts = index.forms
        elif name in ("lemma", "headword"):
            self._texts = index.words
        else:
            self._texts = index.column(name).values.cast(pa.large_string())
        self.size = len(self._texts)

    def codes(self, places: np.ndarray) -> np.ndarray:
        """Two codes may have the same text."""
        if self._name in ("word", "lc"):
            return self._index.type_at(places)
        if self._name in ("lemma", "headword"):
            return self._index.word_at(places)
        return self._index.column(self._name).codes[places]

    def texts(self, codes: np.ndarray) -> pa.Array:
        texts = self._texts.take(codes)
        if self._name == "lemma":
            return pc.binary_slice(texts.cast(pa.large_binary()), 0, -2).view(pa.large_string())
        return pc.utf8_lower(texts) if self._name == "lc" else texts

    def values(self, spans: Spans) -> pa.Array:
        """For each span, the texts of its tokens with spaces between them."""
        texts = self.texts(self.codes(expanded_ranges(spans.start, spans.end)))
        by_span = pa.LargeListArray.from_arrays(offsets(spans.end - spans.start), texts)
        return pc.binary_join(by_span, _SPACE)


class _HeadAttribute(_Attribute):
    """The attribute of each token's head. A sentence's root has a code of its own, the last."""

    def __init__(self, index: Index, name: str) -> None:
        if index.column("deprel").is_empty:
            raise InputError("this corpus is not parsed, so its tokens have no heads")
        super().__init__(index, name)
        self._root = self.size
        self.size += 1

    def codes(self, places: np.ndarray) -> np.ndarray:
        steps = self._index.arrays["head"][places]
        return np.where(steps == 0, self._root, super().codes(places + steps).astype(np.int64))

    def texts(self, codes: np.ndarray) -> pa.Array:
        is_root = codes == self._root
        return pc.if_else(is_root, _NO_HEAD, super().texts(np.where(is_root, 0, codes)))


def _attribute(index: Index, name: str) -> _Attribute:
    if name.startswith("head."):
        return _HeadAttribute(index, name.removeprefix("head."))
    return _Attribute(index, name)


def count_values(hits: Hits, attribute: str, top: int | None = None) -> pa.Table:
    return commonest_rows(unsorted_counts(hits, attribute), top)


def unsorted_counts(hits: Hits, attribute: str) -> pa.Table:
    """The columns `value` and `count`."""
    tables = _partial_counts(hits, _attribute(hits.index, attribute))
    # The last table, of single tokens, has no more rows than the index and needs no limit.
    check_rows = partial(require_room, most=_MOST_ROWS, what="distinct values")
    return tally(tables, check_rows, value=pa.large_string())


def commonest_rows(table: pa.Table, top: int | None) -> pa.Table:
    """The commonest first. Ties go by code points."""
    if top is not None and top < len(table):
        counts = table["count"].to_numpy()
        table = table.filter(counts >= np.partition(counts, -top)[-top])
    return table.sort_by([("count", "descending"), ("value", "ascending")])[:top]


def _partial_counts(hits: Hits, attribute: _Attribute) -> Iterator[pa.Table]:
    # Hits of one token are counted by their codes, which is many times as fast as by their texts.
    by_code = np.zeros(attribute.size, np.int64)
    for spans in hits.blocks():
        is_longer = spans.end - spans.start > 1
        if is_longer.any():
            values = attribute.values(spans.where(is_longer))
            yield pa.table([values, np.ones(len(values), np.int64)], schema=_SCHEMA)
            spans = spans.where(~is_longer)
        np.add.at(by_code, attribute.codes(spans.start), 1)
    codes = np.flatnonzero(by_code)
    yield pa.table([attribute.texts(codes), by_code[codes]], schema=_SCHEMA)


class HitsWithValue(Hits):
    """The hits that one row of `count_values` counts."""

    def __init__(self, hits: Hits, attribute: str, value: str) -> None:
        super().__init__(hits.index, hits.part)
        self._hits, self._attribute, self._value = hits, _attribute(hits.index, attribute), value

    def blocks(self) -> Iterator[Spans]:
        for spans in self._hits.blocks():
            has_value = pc.equal(self._attribute.values(spans), self._value)
            yield spans.where(has_value.to_numpy(zero_copy_only=False))
