"""Solving a : b :: c : d, by vector offsets and by the tensor's links.

Both ways give each analogy's credit, which is NaN where the analogy is not covered.
"""

from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from dmhr.evaluation.answers import model_rows
from dmhr.models.model import Model
from dmhr.tensor.tensor import Tensor
from dmhr.tokens.vocabulary.words import Vocabulary

TERMS = ["a", "b", "c", "d"]
# As in the usual analogy test, answers are sought among the most frequent words.
ANALOGY_CANDIDATES = 30_000
_LIKELY_RIVALS = 12
_TIE_MARGIN = 1e-9
_WORDS_KEPT = 200  # more than a section has


def offset_analogies(model: Model, analogies: pd.DataFrame, vocabulary: Vocabulary) -> pd.Series:
    """An analogy is solved if d is the word nearest to b − a + c."""
    frequent = np.argsort(-vocabulary.counts, kind="stable")[:ANALOGY_CANDIDATES]
    candidates = model.rows(vocabulary.words)[frequent]
    candidates = np.unique(candidates[candidates >= 0])
    terms = np.column_stack([model_rows(model, analogies[term]) for term in TERMS])
    covered = np.logical_and.reduce([np.isin(term, candidates) for term in terms.T])
    credits = np.full(len(terms), np.nan)
    if covered.any():
        columns = np.searchsorted(candidates, terms[covered])
        # The analogies share their few words, whose similarities are computed once.
        words, lines = np.unique(terms[covered, :-1], return_inverse=True)
        line_type = np.dtype((np.float32, len(candidates)))
        similarities = np.fromiter(model.compare_each(words, candidates), line_type, len(words))
        credits[covered] = _is_solved(similarities, lines.reshape(len(columns), -1), columns)
    return pd.Series(credits, analogies.index)


def _is_solved(similarities: np.ndarray, lines: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """`lines` has each analogy's a, b and c as rows of `similarities`, `columns` all four terms."""
    prompts, solutions = columns[:, :-1], columns[:, -1]
    a, b, c = lines.T[:, :, None]

    def scores_of(words: np.ndarray) -> np.ndarray:
        return similarities[b, words] - similarities[a, words] + similarities[c, words]

    # Most analogies fail on a near neighbour of b or c, and need no search among all words.
    # The neighbours tried are the nearest in each part of the candidates.
    size = similarities.shape[1] // _LIKELY_RIVALS + 1
    starts = range(0, similarities.shape[1], size)
    nearest = np.column_stack([n + similarities[:, n : n + size].argmax(axis=1) for n in starts])
    rivals = np.hstack([nearest[b[:, 0]], nearest[c[:, 0]]])
    is_ahead = scores_of(rivals) > scores_of(solutions[:, None])
    for prompt in prompts.T:
        is_ahead &= rivals != prompt[:, None]
    solved = np.zeros(len(columns), bool)
    for analogy in np.flatnonzero(~is_ahead.any(axis=1)):
        of_a, of_b, of_c = (similarities[line] for line in lines[analogy].tolist())
        scores = of_b - of_a
        scores += of_c
        scores[prompts[analogy]] = -np.inf
        solved[analogy] = scores.argmax() == solutions[analogy]
    return solved


class _Links(NamedTuple):
    """A word's tuples, as a sparse row of WW×L for each word that it is linked to."""

    others: np.ndarray
    lengths: np.ndarray  # of their rows
    other_of_entry: np.ndarray
    links: np.ndarray
    scores: np.ndarray

    @classmethod
    def of(cls, tensor: Tensor, word: str) -> "_Links":
        span = tensor.span(word)
        others, other_of_entry = np.unique(tensor.other[span], return_inverse=True)
        scores = tensor.score[span].astype(np.float64)
        lengths = np.sqrt(np.bincount(other_of_entry, scores**2))
        return cls(others, lengths, other_of_entry, tensor.link[span], scores)


def relation_analogies(tensor: Tensor, analogies: pd.DataFrame) -> pd.Series:
    """Through WW×L: an analogy is solved if (c, d) has the links most like those of (a, b).

    It is covered when the tensor links both pairs. Ties share the credit.
    """
    relation = cache(tensor.relation)
    links_of = lru_cache(_WORDS_KEPT)(partial(_Links.of, tensor))
    credits: list[float] = []
    for a, b, c, d in analogies[TERMS].to_numpy(object).tolist():
        if relation(a, b) and relation(c, d):
            best = _linked_most_alike(links_of(c), relation(a, b), len(tensor.links))
            credits.append(1 / len(best) if tensor.row(d) in best else 0)
        else:
            credits.append(np.nan)
    return pd.Series(credits, analogies.index, float)


def _linked_most_alike(word: _Links, relation: dict[int, float], link_count: int) -> np.ndarray:
    """The rows of the words whose links to `word` have the highest cosine with `relation`."""
    pattern = np.zeros(link_count)
    pattern[list(relation)] = list(relation.values())
    products = np.bincount(word.other_of_entry, word.scores * pattern[word.links])
    cosines = products / (word.lengths * np.linalg.norm(list(relation.values())))
    return word.others[cosines >= cosines.max() - _TIE_MARGIN]
