"""All the trees of a batch as arrays, in the terms that the grammars are written in."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.tokens.schemes import base_label

COLUMNS = ("position", "word", "tag", "head", "label")


class Arcs(NamedTuple):
    """Occurrences of one kind of link, as rows. `via` is the word that names a lexicalised one."""

    kind: str
    head: np.ndarray
    dependent: np.ndarray
    via: np.ndarray | None = None

    def take(self, chosen: np.ndarray) -> "Arcs":
        via = None if self.via is None else self.via[chosen]
        return Arcs(self.kind, self.head[chosen], self.dependent[chosen], via)

    def between(self, wanted: np.ndarray) -> "Arcs":
        """The arcs that join two different tokens, both of them wanted."""
        return self.take(wanted[self.head] & wanted[self.dependent] & (self.head != self.dependent))


class Trees:
    """Every array has an entry for each token, and a last one for "no token".

    That last row, `none`, is the parent of roots and of itself, and passes no test. So
    `is_verb[parent]` needs no check of bounds.
    """

    def __init__(self, batch: pa.Table) -> None:
        self.none = len(batch)
        self.rows = np.arange(self.none + 1)
        head, position = batch["head"].to_numpy(), batch["position"].to_numpy()
        parent = np.where(head > 0, self.rows[:-1] + (head - position), self.none)
        self.parent = np.append(parent, self.none)
        self.words, self.word_code = _coded(batch["word"])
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
        return _spread(pc.match_substring_regex(self._tags, f"^(?:{pattern})"), self._tag_code)

    def word(self, words: Collection[str]) -> np.ndarray:
        """Tokens of these words, such as `biti_V`."""
        return _spread(pc.is_in(self.words, pa.array(list(words))), self.word_code)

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


def arcs(
    kind: str,
    where: np.ndarray,
    head: np.ndarray,
    dependent: np.ndarray | None = None,
    via: np.ndarray | None = None,
) -> Arcs:
    """An arc for each token that passes `where`. The token is the dependent unless one is given."""
    rows = np.flatnonzero(where)
    return Arcs(
        kind,
        head[rows],
        rows if dependent is None else dependent[rows],
        None if via is None else via[rows],
    )


def matches(left: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every pair of indices (i, j) with left[i] == right[j]. The values are tokens' rows."""
    # Sorted, the right side has a run for each value.
    order = np.argsort(right, kind="stable")
    run_lengths = np.bincount(right, minlength=left.max(initial=0) + 1)
    run_starts = np.cumsum(run_lengths) - run_lengths
    # Each left index is paired with the whole run of its value.
    partners = run_lengths[left]
    first_pair = np.cumsum(partners) - partners
    left_index = np.repeat(np.arange(len(left)), partners)
    pair_to_run = run_starts[left] - first_pair
    right_index = order[np.arange(len(left_index)) + pair_to_run[left_index]]
    return left_index, right_index


def _coded(column: pa.ChunkedArray) -> tuple[pa.Array, np.ndarray]:
    """A column's distinct values and each token's code. "No token" gets a code past the end."""
    array = column.combine_chunks()
    return array.dictionary, np.append(array.indices.to_numpy(), len(array.dictionary))


def _spread(by_value: pa.Array, codes: np.ndarray) -> np.ndarray:
    """A test of a column's distinct values, as a test of its tokens."""
    return np.append(by_value.to_numpy(zero_copy_only=False), False).take(codes)
