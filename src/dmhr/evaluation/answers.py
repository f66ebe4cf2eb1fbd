"""A model's answers to the four-choice questions, and its ranks of the dictionary's synonyms.

Words are handled as their rows in the model, where -1 stands for a word that it lacks.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from dmhr.core.progress import Progress
from dmhr.models.model import Model
from dmhr.questions.columns import CANDIDATES
from dmhr.tokens.vocabulary.words import Vocabulary

_SIMILARITIES_AT_ONCE = 30_000_000
_ABSOLUTE_MARGIN, _RELATIVE_MARGIN = 1e-12, 1e-6


class _Block(NamedTuple):
    """Some distinct targets, which are compared with all candidates at once."""

    targets: np.ndarray
    items: np.ndarray  # which of all the items have one of these targets
    lines: np.ndarray  # for each of those items, its target's place in `targets`


def tie_margin(score: np.ndarray) -> np.ndarray:
    """Scores this close are equal but for rounding."""
    return _ABSOLUTE_MARGIN + _RELATIVE_MARGIN * np.abs(np.nan_to_num(score, neginf=0))


def credit(scores: np.ndarray, correct: np.ndarray) -> np.ndarray:
    """1/n for a correct answer in an n-way tie for first; NaN if no candidate has a score."""
    scores = np.where(np.isnan(scores), -np.inf, scores)
    best = scores.max(axis=1, keepdims=True, initial=-np.inf)
    tied = scores >= best - tie_margin(best)
    correct_is_tied = tied[np.arange(len(scores)), correct]
    earned = np.where(correct_is_tied, 1 / tied.sum(axis=1), 0)
    return np.where(np.isfinite(best[:, 0]), earned, np.nan)


def model_rows(model: Model, words: pd.Series) -> np.ndarray:
    """`Model.rows`, with each distinct word looked up once."""
    codes, distinct = pd.factorize(words)
    return model.rows(distinct)[codes]


def answer(model: Model, questions: pd.DataFrame) -> pd.DataFrame:
    """Each candidate's score and the credit earned, row for row with the questions."""
    targets = model_rows(model, questions.target)
    candidates = np.column_stack([model_rows(model, questions[column]) for column in CANDIDATES])
    scores = np.full(candidates.shape, np.nan)
    progress = Progress("Answering", "questions", int((targets >= 0).sum()))
    for of_pos in questions.groupby("pos", observed=True).indices.values():
        asked = of_pos[targets[of_pos] >= 0]
        columns, column_of = _distinct(model, candidates[asked])
        if not len(columns):
            continue
        for block in _blocks(model, targets[asked], len(columns)):
            similarities = model.compare(block.targets, columns)
            scores[asked[block.items]] = similarities[block.lines[:, None], column_of[block.items]]
            progress.advance(len(block.lines))
    scores[candidates < 0] = np.nan
    table = pd.DataFrame(scores.astype(np.float32), questions.index, CANDIDATES)
    return table.assign(credit=credit(scores, questions.correct.to_numpy()))


def rank_synonyms(model: Model, synonyms: pd.DataFrame, vocabulary: Vocabulary) -> pd.DataFrame:
    """For each pair, how many non-synonyms of its part of speech the model puts ahead.

    A tie counts as half. The answer is infinite for an unmodelled synonym, and NaN for an
    unmodelled target.
    """
    targets, sought = model_rows(model, synonyms.target), model_rows(model, synonyms.synonym)
    ahead = np.where(targets >= 0, np.inf, np.nan)
    vocabulary_rows = model.rows(vocabulary.words)
    progress = Progress("Ranking synonyms", "pairs", int(((targets >= 0) & (sought >= 0)).sum()))
    for pos, of_pos in synonyms.groupby("pos").indices.items():
        columns = np.unique(vocabulary_rows[(vocabulary.pos == pos) & (vocabulary_rows >= 0)])
        for block in _blocks(model, targets[of_pos], len(columns)):
            pairs = of_pos[block.items]
            modelled = sought[pairs] >= 0
            pairs, lines = pairs[modelled], block.lines[modelled]
            similarities = model.compare(block.targets, columns)
            synonym_columns = np.searchsorted(columns, sought[pairs])
            synonym_scores = similarities[lines, synonym_columns]
            # Neither a target's synonyms nor the target itself can be ahead.
            similarities[lines, synonym_columns] = -np.inf
            target_columns = np.searchsorted(columns, block.targets)
            similarities[np.arange(len(block.targets)), target_columns] = -np.inf
            ahead[pairs] = _count_ahead(similarities, lines, synonym_scores)
            progress.advance(len(pairs))
    return pd.DataFrame({"ahead": ahead}, synonyms.index)


def _count_ahead(similarities: np.ndarray, lines: np.ndarray, scores: np.ndarray) -> list[float]:
    """How many similarities on each score's line are higher. A tie counts as half."""
    margins = tie_margin(scores)
    counts: list[float] = []
    for line, low, high in zip(lines, scores - margins, scores + margins, strict=True):
        higher = np.count_nonzero(similarities[line] > high)
        higher_or_tied = np.count_nonzero(similarities[line] >= low)
        counts.append((higher + higher_or_tied) / 2)
    return counts


def _distinct(model: Model, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct modelled rows in order, and each row's place among them.

    The place of an unmodelled word is arbitrary.
    """
    # The extra last entry takes the row -1.
    used = np.zeros(len(model.words) + 1, bool)
    used[rows] = True
    used[-1] = False
    return np.flatnonzero(used), (np.cumsum(used) - 1)[rows]


def _blocks(model: Model, targets: np.ndarray, candidate_count: int) -> Iterator[_Block]:
    """The items' modelled targets, in blocks whose similarities fit in memory."""
    distinct, places = _distinct(model, targets)
    size = max(_SIMILARITIES_AT_ONCE // max(candidate_count, 1), 1)
    for start in range(0, len(distinct), size):
        items = (targets >= 0) & (places >= start) & (places < start + size)
        yield _Block(distinct[start : start + size], items, places[items] - start)
