"""A contender's accuracy on an experiment's questions, to show that speed cost it nothing."""

from pathlib import Path

import pandas as pd

from dmhr.evaluation.answers import answer
from dmhr.evaluation.results import load_questions
from dmhr.models.model import Model
from dmhr.questions.columns import select


def mixed_questions(results: Path) -> pd.DataFrame:
    return select(load_questions(results / "questions"), "mixed")


def accuracy(model: Model, questions: pd.DataFrame) -> float:
    """In percent."""
    return 100 * answer(model, questions).credit.mean()
