"""Words that look morphologically or orthographically related."""

from itertools import chain

import numpy as np
import scipy.sparse as sp
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from dmhr.core.arrays import offsets
from dmhr.core.progress import tracked

_SHORTEST_STEM = 4
_ROWS = 256


def alike(first: str, second: str, threshold: float) -> bool:
    """One lemma holds the other, or few edits turn one into the other."""
    short, long = sorted((first, second), key=len)
    contained = len(short) >= _SHORTEST_STEM and short in long
    return contained or Levenshtein.normalized_similarity(first, second) >= threshold - 1e-6


def alike_matrix(lemmas: list[str], threshold: float) -> sp.csr_array:
    """`alike` for every two of these distinct lemmas."""
    least, blocks = threshold - 1e-6, []
    for start in tracked(range(0, len(lemmas), _ROWS), "Comparing spellings", "parts"):
        rows = lemmas[start : start + _ROWS]
        similarity = cdist(rows, lemmas, scorer=Levenshtein.normalized_similarity)
        blocks.append(sp.csr_array(similarity >= least))
    index = {lemma: row for row, lemma in enumerate(lemmas)}
    held = [[index[part] for part in _parts(lemma) if part in index] for lemma in lemmas]
    return sp.vstack(blocks, "csr") + symmetric_matrix(held)


def _parts(lemma: str) -> list[str]:
    size = len(lemma)
    return [lemma[a:b] for a in range(size) for b in range(a + _SHORTEST_STEM, size + 1)]


def symmetric_matrix(related: list[list[int]]) -> sp.csr_array:
    """True between each row and those that it lists, both ways."""
    indptr = offsets(np.array([len(row) for row in related]))
    columns = np.fromiter(chain.from_iterable(related), np.int32, indptr[-1])
    matrix = sp.csr_array((np.ones(len(columns), bool), columns, indptr), (len(related),) * 2)
    return matrix + matrix.T
