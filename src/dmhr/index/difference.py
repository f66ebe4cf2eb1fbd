"""Two words' collocations side by side."""

import numpy as np
import pandas as pd

from dmhr.core.arrays import first_rows, run_starts
from dmhr.index.parts import Subcorpus
from dmhr.index.reader import Index
from dmhr.index.sketch import Collocations

_TYPICAL = 2  # a lead in logDice
_COLUMNS = ["relation", "typical_of", "link", "word"]
_NUMBERS = {
    "count_first": int,
    "count_second": int,
    "logdice_first": float,
    "logdice_second": float,
}


def difference(
    index: Index, words: tuple[str, str], part: Subcorpus | None, relations: int, top: int
) -> pd.DataFrame:
    """Under each relation, the collocates typical of the first word, of both, and of the second."""
    sides = [Collocations(index, word, part) for word in words]
    keys = [index.same_name[own.relation] << 32 | own.collocate for own in sides]
    enough = [key[own.count >= own.floor()] for key, own in zip(keys, sides, strict=True)]
    shown = np.sort(np.concatenate(enough))
    shown = shown[run_starts(shown)]
    counts, logdice = np.zeros((2, len(shown)), int), np.full((2, len(shown)), np.nan)
    for side, (key, own) in enumerate(zip(keys, sides, strict=True)):
        if len(key):
            rows = np.searchsorted(key, shown).clip(max=len(key) - 1)
            has = np.flatnonzero((key[rows] == shown) & (own.count[rows] > 0))
            counts[side, has], logdice[side, has] = own.count[rows[has]], own.logdice(rows[has])
    firsts, found = run_starts(shown >> 32), []
    ends, weights = np.append(firsts[1:], len(shown)), np.add.reduceat(counts.sum(axis=0), firsts)
    for group in np.argsort(-weights, kind="stable")[:relations]:
        first, second = np.nan_to_num(logdice[:, firsts[group] : ends[group]])
        lead, weakness = first - second, -np.maximum(first, second)
        name, link = index.relations[shown[firsts[group]] >> 32]
        fitting = lead > _TYPICAL, np.abs(lead) <= _TYPICAL, lead < -_TYPICAL
        for typical_of, fits in zip((words[0], "both", words[1]), fitting, strict=True):
            rows = np.flatnonzero(fits)
            for row in firsts[group] + rows[first_rows([weakness[rows].__getitem__], top)]:
                word = index.words[shown[row] % 2**32].as_py()
                found.append((name, typical_of, link, word, *counts[:, row], *logdice[:, row]))
    return pd.DataFrame(found, columns=[*_COLUMNS, *_NUMBERS]).astype(_NUMBERS)
