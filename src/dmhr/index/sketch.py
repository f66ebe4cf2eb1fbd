"""A word's collocations by relation."""

from typing import NamedTuple

import numpy as np

from dmhr.core.arrays import first_rows, offsets, run_starts
from dmhr.index.parts import Subcorpus
from dmhr.index.phrase import PhraseHead
from dmhr.index.reader import ArcColumns, Index
from dmhr.index.wording import Occurrences, best_example, commonest_phrase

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


# The headings of a table of such rows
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
        self._index, self._part, self._phrase = index, part, phrase
        self._word_counts = index.counts_in(part)
        number = index.number(word)
        self.occurrences = int(self._word_counts[number]) if number >= 0 else 0
        if phrase:
            self.occurrences = len(phrase)
        self.relation, self.collocate, self.count = index.collocations(number)
        self._arcs = index.arcs(number)
        self._arc_starts = offsets(self.count)
        if len(self.count) and (counted := counted_arcs(self._arcs, part, phrase)) is not None:
            self.count = np.add.reduceat(counted, self._arc_starts[:-1], dtype=np.uint32)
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
        index = self._index
        shown_sentences: set[int] = set()
        table = []
        for row, logdice in zip(rows, self.logdice(np.array(rows, int)), strict=True):
            relation = index.relations[self.relation[row]]
            sample = self._sample(row)
            table.append(
                SketchRow(
                    relation=relation.name,
                    link=relation.link,
                    word=index.words[self.collocate[row]].as_py(),
                    frequency=int(self.count[row]),
                    logdice=logdice,
                    phrase=commonest_phrase(index, sample, relation.name),
                    example=best_example(index, sample, shown_sentences) if examples else "",
                )
            )
        return table

    def _sample(self, row: int) -> Occurrences:
        """Some of a row's occurrences, spread evenly through the corpus or its part."""
        arcs = self._arcs.select(slice(self._arc_starts[row], self._arc_starts[row + 1]))
        step = int(self.count[row]) // _ARCS_READ + 1
        if (counted := counted_arcs(arcs, self._part, self._phrase)) is not None:
            arcs = arcs.select(np.flatnonzero(counted)[::step])
        else:
            arcs = arcs.select(slice(0, None, step))
        places = arcs.place.astype(np.int64)
        return Occurrences(places, places + arcs.to_collocate, places + arcs.to_preposition)
