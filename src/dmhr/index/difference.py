"""Two words' collocations side by side."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from dmhr.core.arrays import first_rows, run_starts
from dmhr.index.layout import pair_keys, split_keys
from dmhr.index.parts import Subcorpus
from dmhr.index.reader import Index
from dmhr.index.sketch import Collocations

_TYPICAL_LEAD = 2  # in logDice


class DifferenceRow(NamedTuple):
    relation: str
    typical_of: str  # one of the two words, or "both"
    link: str
    word: str
    count_first: int
    count_second: int
    logdice_first: float
    logdice_second: float


_NUMBER_TYPES = {
    "count_first": int,
    "count_second": int,
    "logdice_first": float,
    "logdice_second": float,
}


class _Side:
    """One word's collocations, under keys that both words share."""

    def __init__(self, index: Index, word: str, part: Subcorpus | None) -> None:
        self._collocations = collocations = Collocations(index, word, part)
        self._keys = pair_keys(index.same_name[collocations.relation], collocations.collocate)
        self.frequent_keys = self._keys[collocations.count >= collocations.floor()]

    def scores(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The count and the logDice for each key; 0 and NaN where the word lacks it."""
        counts, logdice = np.zeros(len(keys), int), np.full(len(keys), np.nan)
        if len(self._keys):
            rows = np.searchsorted(self._keys, keys).clip(max=len(self._keys) - 1)
            present = (self._keys[rows] == keys) & (self._collocations.count[rows] > 0)
            counts[present] = self._collocations.count[rows[present]]
            logdice[present] = self._collocations.logdice(rows[present])
        return counts, logdice


def difference(
    index: Index, words: tuple[str, str], part: Subcorpus | None, relations: int, top: int
) -> pd.DataFrame:
    """Under each relation, the collocates typical of the first word, of both, and of the second."""
    first, second = _Side(index, words[0], part), _Side(index, words[1], part)
    keys = np.sort(np.concatenate([first.frequent_keys, second.frequent_keys]))
    keys = keys[run_starts(keys)]
    relation, collocate = split_keys(keys)
    count_first, logdice_first = first.scores(keys)
    count_second, logdice_second = second.scores(keys)

    starts = run_starts(relation)
    ends = np.append(starts[1:], len(keys))
    evidence = np.add.reduceat(count_first + count_second, starts)
    evidence = evidence * index.relation_weights[relation[starts]]
    table = []
    for group in np.argsort(-evidence, kind="stable")[:relations]:
        start, end = starts[group], ends[group]
        name, link = index.relations[relation[start]]
        thirds = _typical_rows(logdice_first[start:end], logdice_second[start:end], top)
        for typical_of, rows in zip((words[0], "both", words[1]), thirds, strict=True):
            table += [
                DifferenceRow(
                    relation=name,
                    typical_of=typical_of,
                    link=link,
                    word=index.words[collocate[row]].as_py(),
                    count_first=count_first[row],
                    count_second=count_second[row],
                    logdice_first=logdice_first[row],
                    logdice_second=logdice_second[row],
                )
                for row in start + rows
            ]
    return pd.DataFrame(table, columns=list(DifferenceRow._fields)).astype(_NUMBER_TYPES)


def _typical_rows(first: np.ndarray, second: np.ndarray, top: int) -> list[np.ndarray]:
    """By logDice, the strongest rows that are typical of the first word, of both, of the second."""
    first, second = np.nan_to_num(first), np.nan_to_num(second)
    lead = first - second
    weakness = -np.maximum(first, second)
    thirds = []
    for is_typical in (lead > _TYPICAL_LEAD, np.abs(lead) <= _TYPICAL_LEAD, lead < -_TYPICAL_LEAD):
        rows = np.flatnonzero(is_typical)
        thirds.append(rows[first_rows([weakness[rows].__getitem__], top)])
    return thirds
