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


def _distinct(model: Model, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The modelled ones in order, and each one's place among them; that of -1 is arbitrary."""
    used = np.zeros(len(model.words) + 1, bool)
    used[rows] = True
    used[-1] = False
    return np.flatnonzero(used), (np.cumsum(used) - 1)[rows]


def answer(model: Model, questions: pd.DataFrame) -> pd.DataFrame:
    """Each candidate's score and the credit earned, row for row with the questions."""
    targets = _rows(model, questions.target)
    candidates = np.column_stack([_rows(model, questions[column]) for column in CANDIDATES])
    scores = np.full(candidates.shape, np.nan)
    progress = Progress("Answering", "questions", int((targets >= 0).sum()))
    for own in questions.groupby("pos", observed=True).indices.values():
        own = own[targets[own] >= 0]
        rows, row_of = _distinct(model, targets[own])
        columns, column_of = _distinct(model, candidates[own])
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
    ahead[targets >= 0] = np.inf
    in_model = model.rows(vocabulary.words)
    progress = Progress("Ranking synonyms", "pairs", int(((targets >= 0) & (gold >= 0)).sum()))
    for pos, own in synonyms.groupby("pos").indices.items():
        columns = np.sort(in_model[(vocabulary.pos == pos) & (in_model >= 0)])
        rows, row_of = _distinct(model, targets[own])
        step = max(_CELLS // max(len(columns), 1), 1)
        for start in range(0, len(rows), step):
            batch = rows[start : start + step]
            inside = (row_of >= start) & (row_of < start + step)
            inside &= (targets[own] >= 0) & (gold[own] >= 0)
            pairs, lines = own[inside], row_of[inside] - start
            block, places = model.compare(batch, columns), np.searchsorted(columns, gold[pairs])
            mine = block[lines, places]
            block[lines, places] = -np.inf
            block[np.arange(len(batch)), np.searchsorted(columns, batch)] = -np.inf
            ahead[pairs] = [
                (np.count_nonzero(block[line] > high) + np.count_nonzero(block[line] >= low)) / 2
                for line, low, high in zip(
                    lines, mine - tie_margin(mine), mine + tie_margin(mine), strict=True
                )
            ]
            progress.advance(len(pairs))
    return pd.DataFrame({"ahead": ahead}, synonyms.index)
