"""All the trees of a batch as arrays, in the terms that rules on syntax are written in."""

from collections.abc import Callable, Collection, Iterable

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
        self.parent = self.rows.copy()
        self.parent[:-1] += head - position
        self.parent[np.flatnonzero(head <= 0)] = self.none
        self._has_parent = self.parent != self.none
        self.words, self.word_code = _coded(batch[column])
        self._tags, self._tag_code = _coded(batch["tag"])
        labels, self.label_code = _coded(batch["label"])
        self._labels = [(label, base_label(label)) for label in labels.to_pylist()]
        self._narrow_label_code = self.label_code.astype(np.min_scalar_type(len(labels)))
        # A word ends in its part of speech, which is kept here as that letter's byte.
        self._pos = np.append(_last_bytes(self.words), np.uint8(0)).take(self.word_code)
        # Rules ask the same of tags and words many times.
        self._of_words: dict[tuple[str, ...], np.ndarray] = {}
        self._tagged: dict[str, np.ndarray] = {}

    def label(self, names: str) -> np.ndarray:
        """Tokens with one of these space-separated labels, or with a subtype of one."""
        return _among(self._narrow_label_code, self._label_codes(names))

    def labels_at(self, rows: np.ndarray) -> Callable[[str], np.ndarray]:
        """Gives `label(names)[rows]`, and sooner if it is asked for several names."""
        codes = self._narrow_label_code.take(rows)
        return lambda names: _among(codes, self._label_codes(names))

    def _label_codes(self, names: str) -> list[int]:
        wanted = set(names.split())
        return [code for code, label in enumerate(self._labels) if not wanted.isdisjoint(label)]

    def pos(self, letters: str) -> np.ndarray:
        """Tokens with one of these parts of speech."""
        return _among(self._pos, letters.encode())

    def tag(self, pattern: str) -> np.ndarray:
        """Tokens whose MSD starts with this regular expression."""
        if pattern not in self._tagged:
            fits = pc.match_substring_regex(self._tags, f"^(?:{pattern})")
            self._tagged[pattern] = spread(fits, self._tag_code)
        return self._tagged[pattern].copy()

    def word(self, words: Collection[str]) -> np.ndarray:
        """Tokens of these words, such as `biti_V`."""
        key = tuple(words)
        if key not in self._of_words:
            self._of_words[key] = spread(pc.is_in(self.words, pa.array(key)), self.word_code)
        return self._of_words[key].copy()

    def child(self, test: np.ndarray) -> np.ndarray:
        """Each token's first child that passes the test, or `none`."""
        first = np.full(self.none + 1, self.none)
        rows = np.flatnonzero(test)
        np.minimum.at(first, self.parent[rows], rows)
        first[self.none] = self.none
        return first

    def last_child(self, test: np.ndarray) -> np.ndarray:
        """Each token's last child that passes the test, or `none`."""
        last = np.full(self.none + 1, self.none)
        rows = np.flatnonzero(test & self._has_parent)
        last[self.parent[rows]] = 0
        np.maximum.at(last, self.parent[rows], rows)
        return last

    def has_child(self, test: np.ndarray) -> np.ndarray:
        """Tokens with a child that passes the test."""
        is_parent = np.zeros(self.none + 1, bool)
        is_parent[self.parent[np.flatnonzero(test)]] = True
        is_parent[self.none] = False
        return is_parent

    def climb(self, rises: np.ndarray) -> np.ndarray:
        """From each token, go up for as long as `rises` holds for the token reached."""
        top = self.rows.copy()
        moving = np.flatnonzero(rises & self._has_parent)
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


def _last_bytes(texts: pa.Array) -> np.ndarray:
    last = pc.binary_slice(texts.cast(pa.binary()), -1).cast(pa.binary(1))
    return np.frombuffer(last.buffers()[1], np.uint8, len(last))


def _among(codes: np.ndarray, wanted: Iterable[int]) -> np.ndarray:
    """For codes of one byte, a few comparisons take less time than one look-up in a table."""
    is_wanted = np.zeros(len(codes), bool)
    for code in wanted:
        is_wanted |= codes == code
    return is_wanted


def spread(by_value: pa.Array, codes: np.ndarray) -> np.ndarray:
    """A test of a column's distinct values, as a test of its tokens."""
    return np.append(by_value.to_numpy(zero_copy_only=False), False).take(codes)
