"""A phrase's sketch is that of its head, where the head stands in the phrase."""

import numpy as np

from dmhr.core.arrays import expanded_ranges, run_starts
from dmhr.index.query.spans import Spans
from dmhr.index.reader import ArcColumns, Index


class PhraseHead:
    """`word` is the headword that most often heads the spans. There must be a span."""

    def __init__(self, index: Index, spans: Spans) -> None:
        places = expanded_ranges(spans.start, spans.end)
        span = np.repeat(np.arange(len(spans)), spans.end - spans.start)
        above = places + index.arrays["head"][places]
        is_top = (above == places) | (above < spans.start[span]) | (above >= spans.end[span])
        words = index.word_at(places)
        number = np.bincount(words[is_top]).argmax()
        heads = np.flatnonzero(is_top & (words == number))
        heads = heads[np.argsort(places[heads], kind="stable")]
        heads = heads[run_starts(places[heads])]  # hits may overlap
        self.word: str = index.words[number].as_py()
        self._places, self._spans = places[heads], spans[span[heads]]

    def __len__(self) -> int:
        return len(self._places)

    def holds(self, arcs: ArcColumns) -> np.ndarray:
        """For each arc of the head, whether it leads out of the phrase."""
        place = arcs.place.astype(np.int64)
        rows = np.searchsorted(self._places, place).clip(max=len(self) - 1)
        collocate, spans = place + arcs.to_collocate, self._spans[rows]
        leads_out = (collocate < spans.start) | (collocate >= spans.end)
        return (self._places[rows] == place) & leads_out
