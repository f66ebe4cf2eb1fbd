"""One field of the documents, such as their source, their tags or their month."""

import unicodedata
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.index.layout import pair_keys, split_keys


class DocumentField:
    """Pairs of a document and a value. A list gives a pair for each distinct member.

    A document without any value has the empty one.
    """

    def __init__(self, column: pa.Array) -> None:
        self._column = column
        self._is_list = pa.types.is_large_list(column.type)
        if self._is_list:
            nothing = pa.scalar([""], column.type)
            lists = pc.if_else(pc.equal(pc.list_value_length(column), 0), nothing, column)
            coded = lists.flatten().dictionary_encode()
            pairs = pair_keys(pc.list_parent_indices(lists).to_numpy(), coded.indices.to_numpy())
            self._documents, self.codes = split_keys(np.unique(pairs))
        else:
            coded = column.dictionary_encode()
            self.codes = coded.indices.to_numpy()
        self.values: pa.Array = coded.dictionary.cast(pa.string())  # each once

    @cached_property
    def documents(self) -> np.ndarray:
        """For each pair its document, as `codes` has its value."""
        return self._documents if self._is_list else np.arange(len(self._column))

    def documents_with(self, wanted: np.ndarray) -> np.ndarray:
        """For each document, whether it has one of the values that `wanted` marks."""
        if not self._is_list:
            return wanted[self.codes]
        chosen = np.zeros(len(self._column), bool)
        chosen[self.documents[wanted[self.codes]]] = True
        return chosen

    def totals(self, by_document: np.ndarray) -> np.ndarray:
        """For each value, the sum of a count over the documents that have it."""
        sums = np.bincount(self.codes, by_document[self.documents], len(self.values))
        return sums.astype(np.int64)


def composed_texts(texts: pa.Array) -> pa.Array:
    """In Unicode's composed form. Few texts have a separate accent, and only those are redone."""
    has_mark = pc.match_substring_regex(texts, r"\p{Mn}")
    composed = [unicodedata.normalize("NFC", text) for text in texts.filter(has_mark).to_pylist()]
    return pc.replace_with_mask(texts, has_mark, pa.array(composed, texts.type))
