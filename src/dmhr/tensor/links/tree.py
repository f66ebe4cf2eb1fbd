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
        letters = pc.utf8_slice_codeunits(self.words, -1).to_numpy(zero_copy_only=False)
        self._pos = np.append(letters.astype("S1").view(np.uint8), np.uint8(0))[self.word_code]

    def label(self, names: str) -> np.ndarray:
        """Tokens with one of these space-separated labels, or with a subtype of one."""
        wanted = names.split()
        known = [label in wanted or base_label(label) in wanted for label in self._labels]
        return np.array([*known, False]).take(self.label_code)

    def pos(self, letters: str) -> np.ndarray:
        return np.logical_or.reduce([self._pos == letter for letter in letters.encode()])

    def tag(self, pattern: str) -> np.ndarray:
        """Tokens whose MSD starts with this regular expression."""
        return _spread(pc.match_substring_regex(self._tags, f"^(?:{pattern})"), self._tag_code)

    def word(self, words: Collection[str]) -> np.ndarray:
        return _spread(pc.is_in(self.words, pa.array(list(words))), self.word_code)

    def child(self, test: np.ndarray) -> np.ndarray:
        """Each token's first child that passes the test, or `none`."""
        found = np.full(self.none + 1, self.none)
        rows = np.flatnonzero(test)
        np.minimum.at(found, self.parent[rows], rows)
        found[self.none] = self.none
        return found

    def last_child(self, test: np.ndarray) -> np.ndarray:
        found = np.full(self.none + 1, -1)
        rows = np.flatnonzero(test & (self.parent != self.none))
        np.maximum.at(found, self.parent[rows], rows)
        return np.where(found < 0, self.none, found)

    def has_child(self, test: np.ndarray) -> np.ndarray:
        found = np.zeros(self.none + 1, bool)
        found[self.parent[test]] = True
        found[self.none] = False
        return found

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
    """Every pair of indices (i, j) with left[i] == right[j]. The values are rows."""
    order = np.argsort(right, kind="stable")
    sizes = np.bincount(right, minlength=left.max(initial=0) + 1)
    counts, starts = sizes[left], (np.cumsum(sizes) - sizes)[left]
    i = np.repeat(np.arange(len(left)), counts)
    return i, order[np.arange(len(i)) + (starts - np.cumsum(counts) + counts)[i]]


def _coded(column: pa.ChunkedArray) -> tuple[pa.Array, np.ndarray]:
    array = column.combine_chunks()
    return array.dictionary, np.append(array.indices.to_numpy(), len(array.dictionary))


def _spread(by_value: pa.Array, codes: np.ndarray) -> np.ndarray:
    return np.append(by_value.to_numpy(zero_copy_only=False), False).take(codes)
