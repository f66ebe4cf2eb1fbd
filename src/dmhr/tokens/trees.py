"""All the trees of a batch as arrays, in the terms that rules on syntax are written in."""

from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.tokens.schemes import base_label

COLUMNS = ("position", "word", "tag", "head", "label")


class Trees:
    """Every array has an entry for each token, and a last one for "no token".

    That last row, `none`, is the parent of roots and of itself, and passes no test. So
    `is_verb[parent]` needs no check of bounds.
    """

    def __init__(self, batch: pa.Table, column: str = "word") -> None:
        self.none = len(batch)
        self.rows = np.arange(self.none + 1)
        head, position = batch["head"].to_numpy(), batch["position"].to_numpy()
        parent = np.where(head > 0, self.rows[:-1] + (head - position), self.none)
        self.parent = np.append(parent, self.none)
        self.words, self.word_code = _coded(batch[column])
        self._tags, self._tag_code = _coded(batch["tag"])
        labels, self.label_code = _coded(batch["label"])
        self._labels = labels.to_pylist()
        # A word ends in its part of speech, which is kept here as that letter's byte.
        letters = pc.utf8_slice_codeunits(self.words, -1).to_numpy(zero_copy_only=False)
        self._pos = np.append(letters.astype("S1").view(np.uint8), np.uint8(0))[self.word_code]

    def label(self, names: str) -> np.ndarray:
        """Tokens with one of these space-separated labels, or with a subtype of one."""
        wanted = names.split()
        is_wanted = [label in wanted or base_label(label) in wanted for label in self._labels]
        return np.append(np.array(is_wanted, bool), False).take(self.label_code)

    def pos(self, letters: str) -> np.ndarray:
        """Tokens with one of these parts of speech."""
        return np.logical_or.reduce([self._pos == letter for letter in letters.encode()])

    def tag(self, pattern: str) -> np.ndarray:
        """Tokens whose MSD starts with this regular expression."""
        return spread(pc.match_substring_regex(self._tags, f"^(?:{pattern})"), self._tag_code)

    def word(self, words: Collection[str]) -> np.ndarray:
        """Tokens of these words, such as `biti_V`."""
        return spread(pc.is_in(self.words, pa.array(list(words))), self.word_code)

    def child(self, test: np.ndarray) -> np.ndarray:
        """Each token's first child that passes the test, or `none`."""
        first = np.full(self.none + 1, self.none)
        rows = np.flatnonzero(test)
        np.minimum.at(first, self.parent[rows], rows)
        first[self.none] = self.none
        return first

    def last_child(self, test: np.ndarray) -> np.ndarray:
        """Each token's last child that passes the test, or `none`."""
        last = np.full(self.none + 1, -1)
        rows = np.flatnonzero(test & (self.parent != self.none))
        np.maximum.at(last, self.parent[rows], rows)
        return np.where(last < 0, self.none, last)

    def has_child(self, test: np.ndarray) -> np.ndarray:
        """Tokens with a child that passes the test."""
        is_parent = np.zeros(self.none + 1, bool)
        is_parent[self.parent[test]] = True
        is_parent[self.none] = False
        return is_parent

    def climb(self, rises: np.ndarray) -> np.ndarray:
        """From each token, go up for as long as `rises` holds for the token reached."""
        top = self.rows.copy()
        moving = np.flatnonzero(rises & (self.parent != self.none))
        top[moving] = self.parent[moving]
        # Pointer doubling, so that a parser's long chains cost few passes.
        while len(moving):
            higher = top[top[moving]]
            moved = higher != top[moving]
            top[moving] = higher
            moving = moving[moved]
        return top


def _coded(column: pa.ChunkedArray) -> tuple[pa.Array, np.ndarray]:
    """A column's distinct values and each token's code. "No token" gets a code past the end."""
    array = column.combine_chunks()
    return array.dictionary, np.append(array.indices.to_numpy(), len(array.dictionary))


def spread(by_value: pa.Array, codes: np.ndarray) -> np.ndarray:
    """A test of a column's distinct values, as a test of its tokens."""
    return np.append(by_value.to_numpy(zero_copy_only=False), False).take(codes)
