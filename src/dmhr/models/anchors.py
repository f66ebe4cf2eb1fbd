"""Moving each word with respect to the anchors: the commoner words of its part of speech.

The vectors of rare words are too unsure to move others by. All vectors here have unit length.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from dmhr.core.text import lemma_of, plain_verb
from dmhr.models.vectors import unit
from dmhr.tokens.vocabulary.words import Vocabulary

# With this limit the time grows with the vocabulary, and not with its square.
_MOST_ANCHORS = 10_000
_SCORES_AT_ONCE = 4_000_000
_WORDS_AT_ONCE = 4  # their anchors' vectors fit the processor's cache
_NEAREST = 10


class WordClass(NamedTuple):
    """The common words of one part of speech, the most frequent first."""

    pos: str
    rows: np.ndarray  # in the vocabulary
    lemmas: list[str]  # without `se`
    anchor_count: int  # the first so many are the anchors


class ChosenAnchors(NamedTuple):
    """Both have a row for each word, and a column for each of the anchors chosen for it."""

    anchors: np.ndarray
    scores: np.ndarray

    def cosines(self, vectors: np.ndarray) -> np.ndarray:
        """Of each word to each of its chosen anchors, in these vectors."""
        cosines = np.empty(self.anchors.shape, np.float32)
        for start in range(0, len(vectors), _WORDS_AT_ONCE):
            block = slice(start, start + _WORDS_AT_ONCE)
            cosines[block] = (vectors[self.anchors[block]] @ vectors[block, :, None])[:, :, 0]
        return cosines

    def weighted_sums(self, weights: np.ndarray, anchor_vectors: np.ndarray) -> np.ndarray:
        words, chosen = self.anchors.shape
        indptr = np.arange(words + 1) * chosen
        shape = (words, len(anchor_vectors))
        matrix = sp.csr_array((weights.ravel(), self.anchors.ravel(), indptr), shape, copy=True)
        matrix.eliminate_zeros()
        return matrix @ anchor_vectors


def word_classes(vocabulary: Vocabulary, has_vector: np.ndarray) -> Iterator[WordClass]:
    """Nouns, adjectives, verbs and adverbs, without names. The commoner half are the anchors."""
    is_name = np.array([word in vocabulary.names for word in vocabulary.words], bool)
    by_frequency = np.argsort(-vocabulary.counts, kind="stable")
    for pos in "NAVR":
        belongs = (vocabulary.pos == pos) & has_vector & ~is_name
        rows = by_frequency[belongs[by_frequency]]
        if anchor_count := min(len(rows) // 2, _MOST_ANCHORS):
            lemmas = [lemma_of(plain_verb(vocabulary.words[row])) for row in rows]
            yield WordClass(pos, rows, lemmas, anchor_count)


def best_anchors(
    scores_of: Callable[[slice], np.ndarray], words: int, anchors: int, top: int
) -> ChosenAnchors:
    """`scores_of` scores some words against all anchors. Its own score, or one below 0, is 0."""
    top = min(top, anchors)
    chosen = ChosenAnchors(np.empty((words, top), np.int64), np.empty((words, top), np.float32))
    step = max(_SCORES_AT_ONCE // anchors, 1)
    for start in range(0, words, step):
        block = slice(start, min(start + step, words))
        scores = scores_of(block)
        themselves = np.arange(start, min(block.stop, anchors))
        scores[themselves - start, themselves] = -np.inf
        best = np.sort(np.argpartition(-scores, top - 1, axis=1)[:, :top], axis=1)
        chosen.anchors[block] = best
        chosen.scores[block] = np.maximum(np.take_along_axis(scores, best, axis=1), 0)
    return chosen


def smoothed(vectors: np.ndarray, anchor_count: int, weight: float) -> np.ndarray:
    """Each word plus its nearest anchors, which count by the squares of their cosines to it."""
    anchors = vectors[:anchor_count]
    nearest = best_anchors(
        lambda block: vectors[block] @ anchors.T, len(vectors), anchor_count, _NEAREST
    )
    return unit(vectors + weight * unit(nearest.weighted_sums(nearest.scores**2, anchors)))
