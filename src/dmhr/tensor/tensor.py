"""The Distributional Memory: scored word-link-word tuples with their inverses."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike

from dmhr.core import spill
from dmhr.core.arrays import offsets, row_ranges, stable_order
from dmhr.core.files import StrPath
from dmhr.core.progress import Progress
from dmhr.core.spill import Buckets, Growing, release_pages
from dmhr.core.storage import Stored, writing
from dmhr.tensor.counts import TupleCounts

INVERSE = "-1"
_ARRAYS = ("indptr", "link", "other", "score")
# An exactly independent tuple must not survive on a rounding error.
_LEAST_LOG_RATIO = 1e-12


def with_positive_lmi(counts: TupleCounts) -> Iterator[TupleCounts]:
    """f · log(P(w1, l, w2) / (P(w1) P(l) P(w2))), with each P from the tuples' own slot."""
    as_head, as_dependent = np.zeros(len(counts.words)), np.zeros(len(counts.words))
    as_link = np.zeros(len(counts.links))
    for part in counts.parts():
        as_head += np.bincount(part.head, part.value, len(as_head))
        as_link += np.bincount(part.link, part.value, len(as_link))
        as_dependent += np.bincount(part.dependent, part.value, len(as_dependent))
    total = as_link.sum()
    # Each is 1 / P.
    head_rarity = total / np.maximum(as_head, 1)
    link_rarity = total / np.maximum(as_link, 1)
    dependent_rarity = total / np.maximum(as_dependent, 1)
    for part in counts.parts():
        ratio = part.value / total
        ratio *= head_rarity[part.head]
        ratio *= link_rarity[part.link]
        ratio *= dependent_rarity[part.dependent]
        log_ratio = np.log(ratio, out=ratio)
        yield replace(part, value=log_ratio * part.value).select(log_ratio >= _LEAST_LOG_RATIO)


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
        """Scores the tuples by LMI, and keeps those above zero."""
        return cls._sorted(counts, with_positive_lmi(counts), np.float32, scratch)

    @classmethod
    def with_inverses(cls, tuples: TupleCounts, scratch: StrPath | None = None) -> "Tensor":
        """Keep the tuples' values as they are."""
        return cls._sorted(tuples, tuples.parts(), tuples.value.dtype, scratch)

    @classmethod
    def _sorted(
        cls,
        tuples: TupleCounts,
        kept: Iterable[TupleCounts],
        dtype: DTypeLike,
        scratch: StrPath | None,
    ) -> "Tensor":
        """Sorts the `kept` ones of the tuples, and their inverses, through files in `scratch`."""
        entries = 2 * len(tuples.head)  # at most, with the inverses
        buckets = Buckets.for_rows(entries, scratch, word="i4", link="i4", other="i4", score=dtype)
        bucket_of_word = buckets.by_ranges(_tuples_per_word(tuples))
        progress = Progress("Sorting", "links", 2 * entries)  # each is dealt out, and then sorted
        for part in kept:
            head, dependent = part.head, part.dependent
            buckets.add(bucket_of_word[head], head, 2 * part.link, dependent, part.value)
            buckets.add(bucket_of_word[dependent], dependent, 2 * part.link + 1, head, part.value)
            progress.advance(2 * len(head))

        links, others = Growing("i4", scratch), Growing("i4", scratch)
        scores = Growing(dtype, scratch)
        lengths = np.zeros(len(tuples.words), np.int64)
        for word, link, other, score in buckets.drain():
            first, last = word.min(), word.max()
            order = stable_order(word - first, link, other)
            links.append(link[order])
            others.append(other[order])
            scores.append(score[order])
            lengths[first : last + 1] = np.bincount(word - first)
            progress.advance(len(word))

        link_names = []
        for name in tuples.links:
            link_names += [name, name + INVERSE]
        return cls(
            words=tuples.words,
            links=link_names,
            indptr=offsets(lengths),
            link=links.finished(),
            other=others.finished(),
            score=scores.finished(),
        )

    def row(self, word: str) -> int:
        """-1 for a word that the tensor lacks."""
        row = bisect_left(self.words, word)
        return row if row < len(self.words) and self.words[row] == word else -1

    def span(self, word: str) -> slice:
        row = self.row(word)
        return slice(self.indptr[row], self.indptr[row + 1]) if row >= 0 else slice(0, 0)

    def slices(self, entries: int, task: str) -> Iterator[tuple[slice, np.ndarray]]:
        """About `entries` tuples at a time, of whole words: their span, and each one's word."""
        progress = Progress(task, "links", len(self.link))
        for first, last in row_ranges(self.indptr, entries):
            word = np.repeat(np.arange(first, last), np.diff(self.indptr[first : last + 1]))
            yield slice(self.indptr[first], self.indptr[last]), word
            progress.advance(len(word))
            release_pages()

    @cached_property
    def _link_numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.links)}

    def score_of(self, word: str, link: str, other: str) -> float:
        """NaN for a tuple that the tensor lacks."""
        span = _narrowed(self.span(word), self.link, self._link_numbers.get(link, -1))
        span = _narrowed(span, self.other, self.row(other))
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
        arrays = {name: stored.array(name) for name in _ARRAYS}
        return cls(stored.strings("words"), stored.strings("links"), **arrays)


def _tuples_per_word(tuples: TupleCounts) -> np.ndarray:
    """In how many tuples each word stands, on either side."""
    counts = np.zeros(len(tuples.words), np.int64)
    for part in tuples.parts():
        counts += np.bincount(np.concatenate([part.head, part.dependent]), minlength=len(counts))
    return counts


def _narrowed(span: slice, column: np.ndarray, key: int) -> slice:
    """The part of the span where the column, which is sorted there, has this key."""
    # Keys of another type would make numpy copy the column.
    start, end = np.searchsorted(column[span], np.array([key, key + 1], column.dtype))
    return slice(span.start + start, span.start + end)
