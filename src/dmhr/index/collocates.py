"""The words that stand near a query's hits, within their sentences."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dmhr.errors import InputError
from dmhr.index.query.hits import Hits
from dmhr.index.query.spans import Spans
from dmhr.index.reader import Index

MOST_WINDOW = 50  # tokens on each side
_MOST_LOGDICE = 14
_TOKENS_AT_ONCE = 2**20
_NO_WORD = -1


class Window(NamedTuple):
    """So many tokens before a hit, and so many after it. Punctuation counts as tokens."""

    left: int
    right: int

    @classmethod
    def parse(cls, size: int | str) -> "Window":
        """`5` is five on each side, and `3,0` three on the left alone."""
        sides = [side.strip() for side in str(size).split(",")]
        allowed = [str(number) for number in range(MOST_WINDOW + 1)]
        if len(sides) > 2 or any(side not in allowed for side in sides) or set(sides) == {"0"}:
            raise InputError(
                f"`{size}` is no window: give up to {MOST_WINDOW} tokens for both sides, as in 5, "
                "or for the left and the right, as in 3,0"
            )
        return cls(int(sides[0]), int(sides[-1]))

    def __str__(self) -> str:
        return f"{self.left},{self.right}"

    def around(self, index: Index, spans: Spans) -> Spans:
        """Each span with its window, as far as its sentence goes."""
        sentence = index.sentence_of(spans.start)
        return Spans(
            np.maximum(spans.start - self.left, index.sentence_starts[sentence]),
            np.minimum(spans.end + self.right, index.sentence_starts[sentence + 1]),
        )


class CollocateCounts(NamedTuple):
    lines: np.ndarray  # for each word, the hits that have it in their window
    total: int  # of all hits


def count_collocates(hits: Hits, window: Window) -> CollocateCounts:
    """A word counts once for a hit, so that its count is that of the lines that it opens."""
    lines, total = np.zeros(len(hits.index.words), np.int64), 0
    for spans in _pieces(hits, window):
        words = np.sort(_words_beside(hits.index, spans, window), axis=1)
        is_new = words != _NO_WORD
        is_new[:, 1:] &= words[:, 1:] != words[:, :-1]
        np.add.at(lines, words[is_new], 1)
        total += len(spans)
    return CollocateCounts(lines, total)


def logdice(together: np.ndarray, hits: float, collocate_counts: np.ndarray) -> np.ndarray:
    return _MOST_LOGDICE + np.log2(2.0 * together / (hits + collocate_counts))


class HitsWithCollocate(Hits):
    """The hits that `count_collocates` counts for one word."""

    def __init__(self, hits: Hits, word: str, window: Window) -> None:
        super().__init__(hits.index, hits.part)
        self._hits, self._number, self._window = hits, hits.index.number(word), window
        if self._number < 0:
            raise InputError(f"`{word}` is no word of this corpus: give an exact one, as kuća_N")

    def blocks(self) -> Iterator[Spans]:
        for spans in _pieces(self._hits, self._window):
            words = _words_beside(self.index, spans, self._window)
            yield spans.where((words == self._number).any(axis=1))


class HitsNear(Hits):
    """What `syntax.Near` does, for hits that no pattern spells. It holds the other hits."""

    def __init__(self, hits: Hits, others: Hits, window: Window, negated: bool) -> None:
        super().__init__(hits.index, hits.part)
        self._hits, self._others, self._window, self._negated = hits, others, window, negated

    def blocks(self) -> Iterator[Spans]:
        others, _ = self._others.first(self._others.count())
        for spans in self._hits.blocks():
            wide = self._window.around(self.index, spans)
            before = others.overlapping(wide.start, spans.start)
            after = others.overlapping(spans.end, wide.end)
            yield spans.where((before | after) != self._negated)


def _pieces(hits: Hits, window: Window) -> Iterator[Spans]:
    size = _TOKENS_AT_ONCE // (window.left + window.right)
    for spans in hits.blocks():
        for first in range(0, len(spans), size):
            yield spans[first : first + size]


def _words_beside(index: Index, spans: Spans, window: Window) -> np.ndarray:
    """A row for each span, and a column for each token of the window."""
    before = spans.start[:, None] + np.arange(-window.left, 0)
    after = spans.end[:, None] + np.arange(window.right)
    places, wide = np.hstack([before, after]), window.around(index, spans)
    in_sentence = (places >= wide.start[:, None]) & (places < wide.end[:, None])
    words = index.word_at(places.clip(0, len(index.token) - 1))
    return np.where(in_sentence, words, _NO_WORD)
