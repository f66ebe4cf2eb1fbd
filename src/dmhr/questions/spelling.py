"""Words that look morphologically or orthographically related."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import scipy.sparse as sp
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from dmhr.core.arrays import offsets
from dmhr.core.progress import tracked

_SHORTEST_STEM = 4
_ROWS_AT_ONCE = 256
_ROUNDING = 1e-6  # so that a similarity exactly at the threshold counts


def alike(first: str, second: str, threshold: float) -> bool:
    """One lemma holds the other, or few edits turn one into the other."""
    short, long = sorted((first, second), key=len)
    contained = len(short) >= _SHORTEST_STEM and short in long
    return contained or Levenshtein.normalized_similarity(first, second) >= threshold - _ROUNDING


def alike_matrix(lemmas: list[str], threshold: float) -> sp.csr_array:
    """`alike` for every two of these distinct lemmas."""
    few_edits = []
    for start in tracked(range(0, len(lemmas), _ROWS_AT_ONCE), "Comparing spellings", "parts"):
        some = lemmas[start : start + _ROWS_AT_ONCE]
        similarity = cdist(some, lemmas, scorer=Levenshtein.normalized_similarity)
        few_edits.append(sp.csr_array(similarity >= threshold - _ROUNDING))
    row_of = {lemma: row for row, lemma in enumerate(lemmas)}
    contained = []
    for lemma in lemmas:
        contained.append([row_of[stem] for stem in _possible_stems(lemma) if stem in row_of])
    return sp.vstack(few_edits, "csr") + symmetric_matrix(contained)


def _possible_stems(lemma: str) -> Iterator[str]:
    for start in range(len(lemma)):
        for end in range(start + _SHORTEST_STEM, len(lemma) + 1):
            yield lemma[start:end]


def symmetric_matrix(related: list[list[int]]) -> sp.csr_array:
    """True between each row and those that it lists, both ways."""
    size = len(related)
    indptr = offsets(np.array([len(row) for row in related]))
    columns = np.fromiter(chain.from_iterable(related), np.int32, indptr[-1])
    matrix = sp.csr_array((np.ones(len(columns), bool), columns, indptr), shape=(size, size))
    return matrix + matrix.T
