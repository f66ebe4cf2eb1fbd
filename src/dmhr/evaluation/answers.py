"""A model's answers to the four-choice questions, and its ranks of the dictionary's synonyms.

Words are handled as their rows in the model, where -1 stands for a word that it lacks.
"""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dmhr.core.arrays import run_starts
from dmhr.core.progress import Progress
from dmhr.models.model import Model
from dmhr.questions.columns import CANDIDATES
from dmhr.tokens.vocabulary.words import Vocabulary

_ABSOLUTE_MARGIN, _RELATIVE_MARGIN = 1e-12, 1e-6


class Results(NamedTuple):
    answers: pd.DataFrame  # as from `answer`
    ranks: pd.DataFrame  # as from `rank_synonyms`


def tie_margin(score: np.ndarray) -> np.ndarray:
    """Scores this close are equal but for rounding."""
    return _margin(np.nan_to_num(score, neginf=0))


def _margin(finite_score: Any) -> Any:
    return _ABSOLUTE_MARGIN + _RELATIVE_MARGIN * abs(finite_score)


def credit(scores: np.ndarray, correct: np.ndarray) -> np.ndarray:
    """1/n for a correct answer in an n-way tie for first; NaN if no candidate has a score."""
    by_candidate = np.ascontiguousarray(scores.T)  # numpy is slow along short rows
    best = np.fmax.reduce(by_candidate, initial=-np.inf)
    tied = by_candidate >= best - tie_margin(best)
    correct_is_tied = tied[correct, np.arange(len(scores))]
    earned = correct_is_tied / np.maximum(tied.sum(axis=0), 1)
    return np.where(np.isfinite(best), earned, np.nan)


def model_rows(model: Model, words: pd.Series) -> np.ndarray:
    """`Model.rows`, with each distinct word looked up once."""
    codes, distinct = pd.factorize(words)
    return model.rows(distinct)[codes]


def answer(model: Model, questions: pd.DataFrame) -> pd.DataFrame:
    """Each candidate's score and the credit earned, row for row with the questions."""
    answering = _Answering(model, questions)
    _compare_targets(model, [answering])
    return answering.table()


def rank_synonyms(model: Model, synonyms: pd.DataFrame, vocabulary: Vocabulary) -> pd.DataFrame:
    """For each pair, how many non-synonyms of its part of speech the model puts ahead.

    A tie counts as half. The answer is infinite for an unmodelled synonym, and NaN for an
    unmodelled target.
    """
    ranking = _Ranking(model, synonyms, vocabulary)
    _compare_targets(model, [ranking])
    return ranking.table()


def answer_and_rank(
    model: Model, questions: pd.DataFrame, synonyms: pd.DataFrame, vocabulary: Vocabulary
) -> Results:
    """Both tests have the same targets, whose similarities are computed only once."""
    answering, ranking = _Answering(model, questions), _Ranking(model, synonyms, vocabulary)
    _compare_targets(model, [ranking, answering])
    return Results(answering.table(), ranking.table())


class _Answering:
    """The four-choice test."""

    def __init__(self, model: Model, questions: pd.DataFrame) -> None:
        self._questions, self._word_count = questions, len(model.words)
        self._candidates = np.column_stack(
            [model_rows(model, questions[column]) for column in CANDIDATES]
        )
        self._scores = np.full(self._candidates.shape, np.nan)
        self.items = _by_pos_and_target(questions.pos, model_rows(model, questions.target))

    def compared_with(self, pos: str) -> np.ndarray:
        # The extra last entry takes the row -1.
        is_candidate = np.zeros(self._word_count + 1, bool)
        asked = np.concatenate(list(self.items[pos].values()))
        is_candidate[self._candidates.take(asked, axis=0)] = True
        return np.flatnonzero(is_candidate[:-1])

    def score(self, pos: str, target: int, similarities: np.ndarray, places: np.ndarray) -> None:
        asked = self.items[pos][target]
        self._scores[asked] = similarities[places[self._candidates.take(asked, axis=0)]]

    def table(self) -> pd.DataFrame:
        scores, questions = self._scores, self._questions
        scores[self._candidates < 0] = np.nan
        table = pd.DataFrame(scores.astype(np.float32), questions.index, CANDIDATES)
        return table.assign(credit=credit(scores, questions.correct.to_numpy()))


class _Ranking:
    """Retrieval among all words of a part of speech, which must be the first of those compared."""

    def __init__(self, model: Model, synonyms: pd.DataFrame, vocabulary: Vocabulary) -> None:
        targets = model_rows(model, synonyms.target)
        self._index, self._sought = synonyms.index, model_rows(model, synonyms.synonym)
        self._ahead = np.where(targets >= 0, np.inf, np.nan)
        self.items = _by_pos_and_target(synonyms.pos, np.where(self._sought >= 0, targets, -1))
        rows = model.rows(vocabulary.words)
        self._rivals = {
            pos: np.unique(rows[(vocabulary.pos == pos) & (rows >= 0)]) for pos in self.items
        }

    def compared_with(self, pos: str) -> np.ndarray:
        # A model that was read from a file may have a pair's words though the vocabulary has not.
        pairs = np.concatenate(list(self.items[pos].values()))
        return np.concatenate([self._rivals[pos], list(self.items[pos]), self._sought[pairs]])

    def score(self, pos: str, target: int, similarities: np.ndarray, places: np.ndarray) -> None:
        pairs = self.items[pos][target]
        synonym_places = places[self._sought[pairs]]
        others = similarities.copy()
        # Neither a target's synonyms nor the target itself can be ahead.
        others[synonym_places] = others[places[target]] = -np.inf
        rivals = others[: len(self._rivals[pos])]
        for pair, score in zip(pairs.tolist(), similarities[synonym_places].tolist(), strict=True):
            margin = _margin(score)
            higher = np.count_nonzero(rivals > score + margin)
            higher_or_tied = np.count_nonzero(rivals >= score - margin)
            self._ahead[pair] = (higher + higher_or_tied) / 2

    def table(self) -> pd.DataFrame:
        return pd.DataFrame({"ahead": self._ahead}, self._index)


def _compare_targets(model: Model, tests: list[_Ranking | _Answering]) -> None:
    """Give each test the similarities of its targets, and each word's place among them."""
    for pos in sorted({pos for test in tests for pos in test.items}):
        of_pos = [test for test in tests if pos in test.items]
        targets = sorted({target for test in of_pos for target in test.items[pos]})
        columns = pd.unique(np.concatenate([test.compared_with(pos) for test in of_pos]))
        if not len(columns):
            continue
        # The place of an unmodelled word is arbitrary.
        places = np.zeros(len(model.words), np.int64)
        places[columns] = np.arange(len(columns))
        progress = Progress(f"Comparing ({pos})", "words", len(targets))
        lines = model.compare_each(np.array(targets), columns)
        for target, similarities in zip(targets, lines, strict=True):
            for test in of_pos:
                if target in test.items[pos]:
                    test.score(pos, target, similarities, places)
            progress.advance(1)


def _by_pos_and_target(pos: pd.Series, targets: np.ndarray) -> dict[str, dict[int, np.ndarray]]:
    """The numbers of the items that have each modelled target."""
    codes, names = pd.factorize(pos)
    groups = {}
    for code, name in enumerate(names):
        items = np.flatnonzero((codes == code) & (targets >= 0))
        if len(items):
            items = items[np.argsort(targets[items], kind="stable")]
            starts = run_starts(targets[items])
            distinct = targets[items[starts]].tolist()
            groups[name] = dict(zip(distinct, np.split(items, starts[1:]), strict=True))
    return groups
