"""The test questions about each word, and how each model answered them."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from dmhr.api.folder import RunFolder
from dmhr.core.provenance import Provenance
from dmhr.core.storage import fingerprint
from dmhr.evaluation.results import load_questions
from dmhr.questions.columns import CANDIDATES, select

_NO_PICK = -1


class AnsweredQuestion(NamedTuple):
    """Answers are places in `candidates`. A model with no single best answer picks -1."""

    candidates: list[str]
    correct: int
    picks: list[int]  # one for each model


def answered_questions(
    files: RunFolder, models: list[str], most: int
) -> dict[str, list[AnsweredQuestion]]:
    """Up to `most` mixed questions for each target. None, unless every model has answered."""
    if not files.is_scored or not all(_has_answered(files, name) for name in models):
        return {}
    questions = select(load_questions(files.artefact("questions")), "mixed")
    questions = questions.groupby("target").head(most)
    picks = [_picks(files.path / "answers" / name, questions.index) for name in models]
    candidates = questions[CANDIDATES].to_numpy().tolist()
    correct = questions.correct.tolist()
    by_target: dict[str, list[AnsweredQuestion]] = {}
    for row, target in enumerate(questions.target):
        picked = [of_model[row] for of_model in picks]
        question = AnsweredQuestion(candidates[row], correct[row], picked)
        by_target.setdefault(target, []).append(question)
    return by_target


def _has_answered(files: RunFolder, model: str) -> bool:
    """Answers are made after a run's record, so those in its folder may be an earlier run's."""
    provenance, answers = Provenance(files.path), files.path / "answers" / model
    record = provenance.record(answers)
    if record is None or record.content != fingerprint(answers):
        return False
    needed = files.artefact("questions"), files.model(model)
    return all(provenance.version(path) in record.inputs.values() for path in needed)


def _picks(answers: Path, rows: pd.Index) -> list[int]:
    table = pd.read_parquet(answers / "questions.parquet")
    scores = table.loc[rows, CANDIDATES].fillna(-np.inf).to_numpy()
    is_best = scores == scores.max(axis=1, keepdims=True, initial=-np.inf)
    return np.where(is_best.sum(axis=1) == 1, is_best.argmax(axis=1), _NO_PICK).tolist()
