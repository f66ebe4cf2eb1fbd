"""The Distributional Memory: scored word-link-word tuples with their inverses."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dmhr.core.arrays import offsets, row_ranges
from dmhr.core.files import StrPath
from dmhr.core.progress import Progress, tracked
from dmhr.core.storage import Stored, writing
from dmhr.tensor.counts import TupleCounts

INVERSE = "-1"
_ARRAYS = ("indptr", "link", "other", "score")
_STEP = 8_000_000


def lmi(counts: TupleCounts) -> np.ndarray:
    """f · log(P(w1, l, w2) / (P(w1) P(l) P(w2))), with each P from the tuples' own slot."""
    frequency = counts.value.astype(np.float64)
    total = frequency.sum()
    ratio = frequency / total
    for slot in (counts.head, counts.link, counts.dependent):
        ratio *= (total / np.maximum(np.bincount(slot, frequency), 1))[slot]
    np.log(ratio, out=ratio)
    # An exactly independent tuple must not survive on a rounding error.
    ratio[np.abs(ratio) < 1e-12] = 0
    ratio *= frequency
    return ratio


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
    def from_counts(cls, counts: TupleCounts) -> "Tensor":
        scored = replace(counts, value=lmi(counts).astype(np.float32))
        scored = scored.select(scored.value > 0)
        return cls.with_inverses(scored)

    @classmethod
    def with_inverses(cls, tuples: TupleCounts) -> "Tensor":
        """Keep the tuples' values as they are."""
        size = len(tuples.words)
        lengths = sum(np.bincount(slot, minlength=size) for slot in (tuples.head, tuples.dependent))
        indptr = offsets(np.asarray(lengths))
        link, other = np.empty(indptr[-1], np.int32), np.empty(indptr[-1], np.int32)
        score = np.empty(indptr[-1], tuples.value.dtype)
        # A range of words at a time, so that sorting never needs a copy of everything.
        ranges = row_ranges(indptr, max(_STEP, int(indptr[-1]) // 16))
        for first, last in tracked(ranges, "Sorting the tensor", "parts"):
            ahead = tuples.select((tuples.head >= first) & (tuples.head < last))
            back = tuples.select((tuples.dependent >= first) & (tuples.dependent < last))
            links = np.concatenate([2 * ahead.link, 2 * back.link + 1])
            others = np.concatenate([ahead.dependent, back.head])
            order = np.argsort(links.astype(np.int64) * size + others)
            own = np.concatenate([ahead.head, back.dependent])[order]
            order = order[np.argsort(own.astype(np.int64) * len(own) + np.arange(len(own)))]
            place = slice(indptr[first], indptr[last])
            link[place], other[place] = links[order], others[order]
            score[place] = np.concatenate([ahead.value, back.value])[order]
        names = [name for link_name in tuples.links for name in (link_name, link_name + INVERSE)]
        return cls(tuples.words, names, indptr, link, other, score)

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
        used[self.link] = True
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
