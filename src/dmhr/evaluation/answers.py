"""A model's answers to the four-choice questions, and its ranks of the dictionary's synonyms."""

import numpy as np
import pandas as pd

from dmhr.core.progress import Progress
from dmhr.models.model import Model
from dmhr.questions.columns import CANDIDATES
from dmhr.tokens.vocabulary.words import Vocabulary

_CELLS = 30_000_000  # similarities held at once


def tie_margin(score: np.ndarray) -> np.ndarray:
    """Scores this close are equal but for rounding."""
    return 1e-12 + 1e-6 * np.abs(np.nan_to_num(score, neginf=0))


def credit(scores: np.ndarray, correct: np.ndarray) -> np.ndarray:
    """1/n for a correct answer in an n-way tie for first; NaN if no candidate has a score."""
    scores = np.where(np.isnan(scores), -np.inf, scores)
    best = scores.max(axis=1, keepdims=True, initial=-np.inf)
    tied = scores >= best - tie_margin(best)
    earned = tied[np.arange(len(scores)), correct] / tied.sum(axis=1)
    return np.where(np.isfinite(best[:, 0]), earned, np.nan)


def _rows(model: Model, words: pd.Series) -> np.ndarray:
    codes, distinct = pd.factorize(words)
    return model.rows(distinct)[codes]


def answer(model: Model, questions: pd.DataFrame) -> pd.DataFrame:
    """Each candidate's score and the credit earned, row for row with the questions."""
    targets = _rows(model, questions.target)
    candidates = np.column_stack([_rows(model, questions[column]) for column in CANDIDATES])
    scores = np.full(candidates.shape, np.nan)
    progress = Progress("Answering", "questions", int((targets >= 0).sum()))
    for own in questions.groupby("pos").indices.values():
        own = own[targets[own] >= 0]
        rows, row_of = np.unique(targets[own], return_inverse=True)
        columns = np.unique(candidates[own][candidates[own] >= 0])
        column_of = np.searchsorted(columns, candidates[own])
        step = max(_CELLS // max(len(columns), 1), 1)
        for start in range(0, len(rows) if len(columns) else 0, step):
            block = model.compare(rows[start : start + step], columns)
            inside = (row_of >= start) & (row_of < start + step)
            scores[own[inside]] = block[row_of[inside, None] - start, column_of[inside]]
            progress.advance(int(inside.sum()))
    scores[candidates < 0] = np.nan
    table = pd.DataFrame(scores.astype(np.float32), questions.index, CANDIDATES)
    return table.assign(credit=credit(scores, questions.correct.to_numpy()))


def rank_synonyms(model: Model, synonyms: pd.DataFrame, vocabulary: Vocabulary) -> pd.DataFrame:
    """For each pair, how many non-synonyms of its part of speech the model puts ahead.

    A tie counts as half. The answer is infinite for an unmodelled synonym, and NaN for an
    unmodelled target.
    """
    ahead = np.full(len(synonyms), np.nan)
    targets, gold = _rows(model, synonyms.target), _rows(model, synonyms.synonym)
    pairs_of = pd.Series(targets).groupby(targets).indices
    in_model = model.rows(vocabulary.words)
    progress = Progress("Ranking synonyms", "targets", len(pairs_of))
    for pos, own in synonyms.groupby("pos").indices.items():
        columns = np.sort(in_model[(vocabulary.pos == pos) & (in_model >= 0)])
        rows = np.unique(targets[own][targets[own] >= 0])
        step = max(_CELLS // max(len(columns), 1), 1)
        for start in range(0, len(rows), step):
            batch = rows[start : start + step]
            for row, scores in zip(batch, model.compare(batch, columns), strict=True):
                pairs = pairs_of[row]
                ahead[pairs] = np.inf
                pairs = pairs[gold[pairs] >= 0]
                places = np.searchsorted(columns, gold[pairs])
                mine = scores[places, None]
                scores[places] = scores[np.searchsorted(columns, row)] = -np.inf
                above = (scores > mine + tie_margin(mine)).sum(axis=1)
                ahead[pairs] = (above + (scores >= mine - tie_margin(mine)).sum(axis=1)) / 2
            progress.advance(len(batch))
    return pd.DataFrame({"ahead": ahead}, synonyms.index)
