"""The Distributional Memory: scored word-link-word tuples with their inverses."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from dmhr.core import spill
from dmhr.core.arrays import offsets, row_ranges, stable_order
from dmhr.core.files import StrPath
from dmhr.core.progress import Progress
from dmhr.core.spill import Buckets, Growing, release_pages
from dmhr.core.storage import Stored, writing
from dmhr.tensor.counts import TupleCounts

INVERSE = "-1"
_ARRAYS = ("indptr", "link", "other", "score")


def with_positive_lmi(counts: TupleCounts) -> Iterator[TupleCounts]:
    """f · log(P(w1, l, w2) / (P(w1) P(l) P(w2))), with each P from the tuples' own slot."""
    sizes = {"head": len(counts.words), "link": len(counts.links), "dependent": len(counts.words)}
    totals = {slot: np.zeros(size) for slot, size in sizes.items()}
    for part in counts.parts():
        for slot, size in sizes.items():
            totals[slot] += np.bincount(getattr(part, slot), part.value, size)
    total = totals["link"].sum()
    rarity = {slot: total / np.maximum(own, 1) for slot, own in totals.items()}
    for part in counts.parts():
        ratio = part.value / total
        for slot in sizes:
            ratio *= rarity[slot][getattr(part, slot)]
        np.log(ratio, out=ratio)
        # An exactly independent tuple must not survive on a rounding error.
        yield replace(part, value=ratio * part.value).select(ratio >= 1e-12)


@dataclass
class Tensor:
    """Word `w` has the tuples `indptr[w]:indptr[w + 1]`, sorted by link and other word.

    Link `2k` runs from a head to its dependent, and link `2k + 1` is its inverse.
    """

    words: list[str]
    links: list[str]
    indptr: np.ndarray
    link: np.ndarray
    other: np.ndarray
    score: np.ndarray

    @classmethod
    def from_counts(cls, counts: TupleCounts, scratch: StrPath | None = None) -> "Tensor":
        return cls._sorted(counts, with_positive_lmi(counts), np.float32, scratch)

    @classmethod
    def with_inverses(cls, tuples: TupleCounts, scratch: StrPath | None = None) -> "Tensor":
        """Keep the tuples' values as they are."""
        return cls._sorted(tuples, tuples.parts(), tuples.value.dtype, scratch)

    @classmethod
    def _sorted(
        cls, tuples: TupleCounts, kept: Iterable[TupleCounts], dtype: Any, scratch: StrPath | None
    ) -> "Tensor":
        """Through files in `scratch`, a range of words at a time."""
        size, entries = len(tuples.words), 2 * len(tuples.head)
        most, lengths = np.zeros((2, size), np.int64)
        for part in tuples.parts():
            most += np.bincount(np.concatenate([part.head, part.dependent]), minlength=size)
        buckets = Buckets.for_rows(entries, scratch, own="i4", link="i4", other="i4", score=dtype)
        bucket, progress = buckets.by_ranges(most), Progress("Sorting", "links", 2 * entries)
        for part in kept:
            head, dependent = part.head, part.dependent
            buckets.add(bucket[head], head, 2 * part.link, dependent, part.value)
            buckets.add(bucket[dependent], dependent, 2 * part.link + 1, head, part.value)
            progress.advance(2 * len(head))
        arrays = [Growing(own, scratch) for own in ("i4", "i4", dtype)]
        for own, *columns in buckets.drain():
            order = stable_order(own - own.min(), *columns[:2])
            for array, column in zip(arrays, columns, strict=True):
                array.append(column[order])
            lengths[own.min() : own.max() + 1] = np.bincount(own - own.min())
            progress.advance(len(own))
        names = [name for link_name in tuples.links for name in (link_name, link_name + INVERSE)]
        return cls(tuples.words, names, offsets(lengths), *(array.finished() for array in arrays))

    def row(self, word: str) -> int:
        row = bisect_left(self.words, word)
        return row if self.words[row : row + 1] == [word] else -1

    def span(self, word: str) -> slice:
        row = self.row(word)
        return slice(self.indptr[row], self.indptr[row + 1]) if row >= 0 else slice(0, 0)

    def slices(self, entries: int, task: str) -> Iterator[tuple[slice, np.ndarray]]:
        """About `entries` tuples at a time, of whole words: their span, and each one's word."""
        progress = Progress(task, "links", len(self.link))
        for first, last in row_ranges(self.indptr, entries):
            own = np.repeat(np.arange(first, last), np.diff(self.indptr[first : last + 1]))
            yield slice(self.indptr[first], self.indptr[last]), own
            progress.advance(len(own))
            release_pages()

    @cached_property
    def _link_numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.links)}

    def score_of(self, word: str, link: str, other: str) -> float:
        """NaN for a tuple that the tensor lacks."""
        span = self.span(word)
        for column, key in (
            (self.link, self._link_numbers.get(link, -1)),
            (self.other, self.row(other)),
        ):
            # Keys of another type would copy the column.
            first, last = np.searchsorted(column[span], np.array([key, key + 1], column.dtype))
            span = slice(span.start + first, span.start + last)
        return float(self.score[span.start]) if span.stop > span.start else np.nan

    def tuples_of(self, word: str, top: int | None = None) -> pd.DataFrame:
        """A word's tuples, best first: the columns link, word and lmi."""
        span = self.span(word)
        best = np.argsort(-self.score[span], kind="stable")[:top] + span.start
        return pd.DataFrame(
            {
                "link": [self.links[link] for link in self.link[best]],
                "word": [self.words[other] for other in self.other[best]],
                "lmi": self.score[best].astype(np.float64),
            }
        )

    def relation(self, first: str, second: str) -> dict[int, float]:
        """One row of the WW×L matricisation: the pair's score under each link."""
        span = self.span(first)
        places = np.flatnonzero(self.other[span] == self.row(second)) + span.start
        return dict(zip(self.link[places].tolist(), self.score[places].tolist(), strict=True))

    def statistics(self) -> dict[str, float]:
        lemmas = int(np.count_nonzero(np.diff(self.indptr)))
        used = np.zeros(len(self.links), bool)
        for span, _ in self.slices(spill.STEP, "Reading"):
            used[self.link[span]] = True
        return {
            "lemmas": lemmas,
            "links": len(self.link),
            "link types": int(used.sum()),
            "links per lemma": len(self.link) / max(lemmas, 1),
        }

    def save(self, path: StrPath) -> None:
        with writing(path, "tensor") as out:
            out.strings("words", self.words)
            out.strings("links", self.links)
            for name in _ARRAYS:
                out.array(name, getattr(self, name))

    @classmethod
    def load(cls, path: StrPath) -> "Tensor":
        stored = Stored(path, "tensor")
        return cls(stored.strings("words"), stored.strings("links"), *map(stored.array, _ARRAYS))
