"""Words that look morphologically or orthographically related."""

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

_SHORTEST_STEM = 4


def alike(first: str, second: str, threshold: float) -> bool:
    """One lemma holds the other, or few edits turn one into the other."""
    short, long = sorted((first, second), key=len)
    contained = len(short) >= _SHORTEST_STEM and short in long
    return contained or Levenshtein.normalized_similarity(first, second) >= threshold - 1e-6


def alike_matrix(lemmas: list[str], threshold: float) -> np.ndarray:
    """`alike` for every two of these distinct lemmas."""
    matrix = np.empty((len(lemmas), len(lemmas)), bool)
    for start in range(0, len(lemmas), 1000):
        rows = slice(start, start + 1000)
        similarity = cdist(lemmas[rows], lemmas, scorer=Levenshtein.normalized_similarity)
        matrix[rows] = similarity >= threshold - 1e-6
    index = {lemma: row for row, lemma in enumerate(lemmas)}
    for row, lemma in enumerate(lemmas):
        for start in range(len(lemma)):
            for end in range(start + _SHORTEST_STEM, len(lemma) + 1):
                if (inner := index.get(lemma[start:end])) is not None:
                    matrix[row, inner] = matrix[inner, row] = True
    return matrix
