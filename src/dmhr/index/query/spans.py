"""Stretches of the corpus, and the ways in which two sets of them combine."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from dmhr.index.query.limits import require_room

_LENGTH_BITS = 16  # far more than a sentence needs


@dataclass(frozen=True)
class Spans:
    """An end is the place after the last token.

    A query's spans are distinct, and sorted by start and then by end. Comparing needs them so.
    """

    start: np.ndarray
    end: np.ndarray

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, rows: np.ndarray | slice) -> "Spans":
        return Spans(self.start[rows], self.end[rows])

    def where(self, wanted: np.ndarray) -> "Spans":
        # Row numbers are several times as fast as a mask whose values come at random.
        return self[np.flatnonzero(wanted)]

    @classmethod
    def of_tokens(cls, places: np.ndarray) -> "Spans":
        start = places.astype(np.int64, copy=False)
        return cls(start, start + 1)

    @classmethod
    def joined(cls, pieces: Sequence["Spans"]) -> "Spans":
        """For pieces that follow each other in the corpus."""
        if len(pieces) == 1:
            return pieces[0]
        starts, ends = [piece.start for piece in pieces], [piece.end for piece in pieces]
        return cls(np.concatenate([NONE.start, *starts]), np.concatenate([NONE.end, *ends]))

    @classmethod
    def union(cls, pieces: Iterable["Spans"]) -> "Spans":
        held, size = [], 0
        for piece in filter(len, pieces):
            held.append(piece)
            size += len(piece)
            require_room(size)
        if len(held) < 2:
            return cls.joined(held)
        return cls._of_keys(np.concatenate([piece.keys() for piece in held]))

    @classmethod
    def distinct(cls, start: np.ndarray, end: np.ndarray) -> "Spans":
        """From spans in any order, some of which may be the same."""
        return cls._of_keys(cls(start, end).keys())

    @classmethod
    def _of_keys(cls, keys: np.ndarray) -> "Spans":
        keys.sort()
        repeated = keys[1:] == keys[:-1]
        if repeated.any():
            keys = keys[np.append(True, ~repeated)]
        start = keys >> _LENGTH_BITS
        return cls(start, start + (keys & (2**_LENGTH_BITS - 1)))

    def keys(self) -> np.ndarray:
        """One number for each span, in the same order."""
        return (self.start << _LENGTH_BITS) | (self.end - self.start)

    def among(self, others: "Spans") -> np.ndarray:
        """For each span, whether it is one of the others."""
        keys, known = self.keys(), np.append(others.keys(), -1)
        return known[np.searchsorted(known[:-1], keys)] == keys

    def inside(self, others: "Spans") -> np.ndarray:
        """For each span, whether one of the others holds all of it."""
        return others.furthest_end(starting_before=self.start + 1) >= self.end

    def around(self, others: "Spans") -> np.ndarray:
        """For each span, whether it holds all of one of the others."""
        nearest_end = np.append(np.minimum.accumulate(others.end[::-1])[::-1], np.iinfo(int).max)
        return nearest_end[np.searchsorted(others.start, self.start)] <= self.end

    def overlapping(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """For each of these stretches, whether a span has one of its tokens."""
        return (self.furthest_end(starting_before=end) > start) & (start < end)

    def furthest_end(self, starting_before: np.ndarray) -> np.ndarray:
        furthest = np.append(-1, np.maximum.accumulate(self.end))
        return furthest[np.searchsorted(self.start, starting_before)]


NONE = Spans(np.zeros(0, np.int64), np.zeros(0, np.int64))
