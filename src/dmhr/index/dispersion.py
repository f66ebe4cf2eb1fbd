"""How a query's hits are spread over the documents."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from dmhr.core.arrays import run_starts
from dmhr.index.layout import pair_keys, split_keys
from dmhr.index.query.hits import Hits
from dmhr.index.query.spans import Spans

# A field with no more values than this lists those without a hit too.
_FEW_VALUES = 60


def hits_by_document(hits: Hits) -> np.ndarray:
    counts = np.zeros(len(hits.index.document_starts), np.int64)
    for spans in hits.blocks():
        np.add.at(counts, hits.index.document_of(spans.start), 1)
    return counts


class FieldCounts(NamedTuple):
    """A row for each value. The empty value stands for the documents that have none."""

    table: pd.DataFrame  # `value`, `count` of hits, and `tokens` of that value's documents
    total: int  # of the hits. A document with several values counts under each, but once here.
    by: str  # the field, as `HitsWithField` takes it
    in_time: bool
    note: str  # on dates that could not be read


def count_by_field(hits: Hits, field: str) -> FieldCounts:
    """Dates come in order of time, with the periods between them. Others come by their counts."""
    index = hits.index
    if index.document_table.dated_field(field):
        field = f"{field}:date"  # each as exact as it is known
    groups, by_document = index.groups(field, hits.part), hits_by_document(hits)
    counts = groups.totals(by_document).astype(np.int64)
    table = pd.DataFrame({"value": groups.values, "count": counts, "tokens": groups.tokens})
    in_time = ":" in field and field not in index.fields
    if in_time:
        table = table.set_index("value").reindex(_in_order_of_time(groups.values), fill_value=0)
        table = table.reset_index()
    else:
        if len(table) > _FEW_VALUES:
            table = table[counts > 0]
        table = table.sort_values(["count", "value"], ascending=[False, True], ignore_index=True)
    return FieldCounts(table, int(by_document.sum()), field, in_time, groups.note)


def _in_order_of_time(values: list[str]) -> list[str]:
    """For sorted dates. If all are years, months or days, none between them is left out."""
    periods = [value for value in values if value]
    if len(set(map(len, periods))) == 1:
        first, last = np.datetime64(periods[0]), np.datetime64(periods[-1])
        periods = [*np.arange(first, last).astype(str).tolist(), periods[-1]]
    return [*periods, ""] if "" in values else periods


class HitsWithField(Hits):
    """The hits that one row of `count_by_field` counts."""

    def __init__(self, hits: Hits, field: str, value: str) -> None:
        super().__init__(hits.index, hits.part)
        column = hits.index.field(field)
        is_wanted = pc.equal(column.values, value).to_numpy(zero_copy_only=False)
        self._hits, self._chosen = hits, column.documents_with(is_wanted)

    def blocks(self) -> Iterator[Spans]:
        for spans in self._hits.blocks():
            yield spans.where(self._chosen[self.index.document_of(spans.start)])


class WordSpread(NamedTuple):
    """Each has a number for each word of the index."""

    tokens: np.ndarray
    documents: np.ndarray


def spread_of_words(hits: Hits) -> WordSpread:
    """For hits of one token: how many of them each word has, and in how many documents."""
    index = hits.index
    tokens, documents = np.zeros((2, len(index.words)), np.int64)
    # A document may go on from one block to the next.
    last_document = np.full(len(index.words), -1)
    for spans in hits.blocks():
        words = index.word_at(spans.start)
        np.add.at(tokens, words, 1)
        pairs = np.sort(pair_keys(words, index.document_of(spans.start)))
        word, document = split_keys(pairs[run_starts(pairs)])
        np.add.at(documents, word[document != last_document[word]], 1)
        np.maximum.at(last_document, word, document)
    return WordSpread(tokens, documents)
