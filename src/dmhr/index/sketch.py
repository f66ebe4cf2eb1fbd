"""A word's collocations by relation."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dmhr.core.arrays import expanded_ranges, first_rows, offsets, run_starts
from dmhr.index.parts import Subcorpus
from dmhr.index.phrase import PhraseHead
from dmhr.index.reader import ArcColumns, Index
from dmhr.index.wording import Occurrences, commonest_phrases, good_examples, sentence_texts, varied

_MOST_LOGDICE = 14
_ARCS_READ = 300  # of one collocation, for its wording and its example
_NAME_HANDICAP = 100  # in logDice: enough to put a name after every other word
# A word is rare below the first number of occurrences, and common from the second.
_RARE_BELOW, _COMMON_FROM = 30, 1000


class SketchRow(NamedTuple):
    relation: str
    link: str
    word: str
    frequency: int
    logdice: float
    phrase: str
    example: str


class ChosenRows(NamedTuple):
    """A sketch's rows before they are put into words."""

    relation: np.ndarray
    collocate: np.ndarray
    frequency: np.ndarray
    logdice: np.ndarray
    sample: Occurrences


# The headings of a table of `SketchRow`s
COLUMNS = ["relation", "link", "word", "count", "logdice", "phrase", "example"]


def least_shown(occurrences: int) -> int:
    """The least count of a collocate. Once is chance, unless the word is too rare for more."""
    if occurrences < _RARE_BELOW:
        return 1
    return 2 if occurrences < _COMMON_FROM else 3


def counted_arcs(
    arcs: ArcColumns, part: Subcorpus | None, phrase: PhraseHead | None
) -> np.ndarray | None:
    """For each arc, whether a sketch of the part or the phrase counts it. None if all count."""
    if phrase:
        return phrase.holds(arcs)
    return part.holds(arcs.place) if part else None


class Collocations:
    """Every pair of a relation and a collocate that a word has, sorted by the two.

    With a `phrase`, which was sought in the same part, they are the word's only as its head.
    """

    def __init__(
        self, index: Index, word: str, part: Subcorpus | None, phrase: PhraseHead | None = None
    ) -> None:
        self._index = index
        self._word_counts = index.counts_in(part)
        number = index.number(word)
        self.occurrences = int(self._word_counts[number]) if number >= 0 else 0
        if phrase:
            self.occurrences = len(phrase)
        self.relation, self.collocate, self.count = index.collocations(number)
        self._arcs = index.arcs(number)
        self._counted = counted_arcs(self._arcs, part, phrase) if len(self.count) else None
        if self._counted is not None:
            self.count = np.add.reduceat(self._counted, offsets(self.count)[:-1], dtype=np.uint32)
        starts = run_starts(self.relation)
        self._relation_totals = np.zeros(len(index.relations), np.int64)
        self._relation_totals[self.relation[starts]] = np.add.reduceat(self.count, starts)

    def floor(self) -> int:
        return least_shown(self.occurrences)

    def logdice(self, rows: np.ndarray) -> np.ndarray:
        word_in_relation = self._relation_totals[self.relation[rows]]
        collocate = self._word_counts[self.collocate[rows]]
        dice = 2.0 * self.count[rows] / (word_in_relation + collocate)
        return np.minimum(_MOST_LOGDICE + np.log2(dice), _MOST_LOGDICE)

    def best(
        self, relations: int, top: int, min_count: int | None, is_name: np.ndarray | None = None
    ) -> list[int]:
        """The strongest rows of the relations that say most. Names come last."""
        frequent = np.flatnonzero(self.count >= (min_count or self.floor()))
        starts = run_starts(self.relation[frequent])
        evidence = np.add.reduceat(self.count[frequent], starts, dtype=int)
        evidence = evidence * self._index.relation_weights[self.relation[frequent[starts]]]
        by_relation = np.split(frequent, starts[1:])
        best = []
        for group in np.argsort(-evidence, kind="stable")[:relations]:
            rows = by_relation[group]
            weakness = -self.logdice(rows)
            if is_name is not None:
                weakness[is_name[self.collocate[rows]]] += _NAME_HANDICAP
            best += rows[first_rows([weakness.__getitem__], top)].tolist()
        return best

    def rows(self, rows: list[int], examples: bool = True) -> list[SketchRow]:
        (sketch,) = in_words(self._index, [self.chosen(rows)], examples)
        return sketch

    def chosen(self, rows: list[int]) -> ChosenRows:
        numbers = np.array(rows, int)
        return ChosenRows(
            relation=self.relation[numbers],
            collocate=self.collocate[numbers],
            frequency=self.count[numbers],
            logdice=self.logdice(numbers),
            sample=self._sample(numbers),
        )

    def _sample(self, rows: np.ndarray) -> Occurrences:
        """Some of each row's occurrences, spread evenly through the corpus or its part."""
        counts = self.count[rows].astype(np.int64)
        steps = counts // _ARCS_READ + 1
        sizes = (counts + steps - 1) // steps
        in_row = expanded_ranges(np.zeros_like(sizes), sizes) * steps.repeat(sizes)
        sampled = offsets(self.count)[rows].repeat(sizes) + in_row
        if self._counted is not None:
            sampled = np.flatnonzero(self._counted)[sampled]
        arcs = self._arcs.select(sampled)
        places = arcs.place.astype(np.int64)
        return Occurrences(sizes, places, places + arcs.to_collocate, places + arcs.to_preposition)


def in_words(index: Index, sketches: list[ChosenRows], examples: bool) -> list[list[SketchRow]]:
    """Each sketch's rows with their phrases and examples. Many at once cost far less each."""
    bounds = offsets(np.array([len(sketch.relation) for sketch in sketches])).tolist()
    if not bounds[-1]:
        return [[] for _ in sketches]
    *columns, samples = zip(*sketches, strict=True)
    relation, collocate, frequency, logdice = map(np.concatenate, columns)
    sample = Occurrences._make(map(np.concatenate, zip(*samples, strict=True)))
    names, links = zip(*(index.relations[number] for number in relation.tolist()), strict=True)
    texts = [""] * len(relation)
    if examples:
        ranked = good_examples(index, sample)
        shown = [each for start, end in pairwise(bounds) for each in varied(ranked[start:end])]
        texts = sentence_texts(index, shown)
    words, phrases = index.words.take(collocate), commonest_phrases(index, sample, list(names))
    cells = names, links, words.to_pylist(), frequency.tolist(), logdice.tolist(), phrases, texts
    rows = list(map(SketchRow, *cells))
    return [rows[start:end] for start, end in pairwise(bounds)]
