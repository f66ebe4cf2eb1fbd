"""Solving a : b :: c : d, by vector offsets and by the tensor's links.

Both ways give each analogy's credit, which is NaN where the analogy is not covered.
"""

from functools import cache

import numpy as np
import pandas as pd

from dmhr.evaluation.answers import model_rows
from dmhr.models.model import Model
from dmhr.tensor.tensor import Tensor
from dmhr.tokens.vocabulary.words import Vocabulary

TERMS = ["a", "b", "c", "d"]
# As in the usual analogy test, answers are sought among the most frequent words.
ANALOGY_CANDIDATES = 30_000
_TIE_MARGIN = 1e-9


def offset_analogies(model: Model, analogies: pd.DataFrame, vocabulary: Vocabulary) -> pd.Series:
    """An analogy is solved if d is the word nearest to b − a + c."""
    frequent = np.argsort(-vocabulary.counts, kind="stable")[:ANALOGY_CANDIDATES]
    candidates = model.rows(vocabulary.words[row] for row in frequent)
    candidates = np.unique(candidates[candidates >= 0])
    terms = np.column_stack([model_rows(model, analogies[term]) for term in TERMS])
    covered = np.asarray(np.isin(terms, candidates).all(axis=1))
    prompts, solutions = terms[:, :-1], terms[:, -1]
    credits = np.full(len(terms), np.nan)
    # The analogies of one section share their few words, whose similarities are computed once.
    for section in analogies.groupby("section").indices.values():
        asked = section[covered[section]]
        if not len(asked):
            continue
        words, places = np.unique(prompts[asked], return_inverse=True)
        similarities = model.compare(words, candidates).astype(np.float32)
        for analogy, (a, b, c) in zip(asked, places.reshape(len(asked), -1), strict=True):
            scores = similarities[b] - similarities[a] + similarities[c]
            scores[np.searchsorted(candidates, prompts[analogy])] = -np.inf
            credits[analogy] = candidates[scores.argmax()] == solutions[analogy]
    return pd.Series(credits, analogies.index)


def relation_analogies(tensor: Tensor, analogies: pd.DataFrame) -> pd.Series:
    """Through WW×L: an analogy is solved if (c, d) has the links most like those of (a, b).

    It is covered when the tensor links both pairs. Ties share the credit.
    """
    relation = cache(tensor.relation)
    credits: list[float] = []
    for a, b, c, d in analogies[TERMS].itertuples(index=False):
        if relation(a, b) and relation(c, d):
            best = _linked_most_alike(tensor, c, relation(a, b))
            credits.append(1 / len(best) if tensor.row(d) in best else 0)
        else:
            credits.append(np.nan)
    return pd.Series(credits, analogies.index, float)


def _linked_most_alike(tensor: Tensor, word: str, relation: dict[int, float]) -> np.ndarray:
    """The rows of the words whose links to `word` have the highest cosine with `relation`."""
    pattern = np.zeros(len(tensor.links))
    pattern[list(relation)] = list(relation.values())
    span = tensor.span(word)
    others, other_of_entry = np.unique(tensor.other[span], return_inverse=True)
    scores = tensor.score[span].astype(np.float64)
    lengths = np.sqrt(np.bincount(other_of_entry, scores**2)) * np.linalg.norm(pattern)
    cosines = np.bincount(other_of_entry, scores * pattern[tensor.link[span]]) / lengths
    return others[cosines >= cosines.max() - _TIE_MARGIN]
