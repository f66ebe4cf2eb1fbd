"""Accuracy against the number of dimensions kept of one decomposition."""

import pandas as pd

from dmhr.core.storage import skip_reason
from dmhr.evaluation.answers import answer
from dmhr.evaluation.scores import Scores
from dmhr.models.model import Model
from dmhr.models.svd.stored import Decomposition
from dmhr.questions.columns import select


def dimension_table(
    decompositions: dict[str, tuple[str, float]],
    words: list[str],
    questions: pd.DataFrame,
    dimensions: list[int],
    seed: int,
    resamples: int,
) -> pd.DataFrame:
    """`decompositions` maps a model to its decomposition's path and its exponent."""
    mixed = select(questions, "mixed")
    credits, model_of, size_of = {}, {}, {}
    for name, (path, exponent) in decompositions.items():
        if skip_reason(path):
            continue
        decomposition = Decomposition.load(path)
        for size in sorted(dimensions):
            if size > len(decomposition.values):
                break
            model = Model.of(words, decomposition.reduced(size, exponent))
            label = f"{name} {size}"
            credits[label] = answer(model, mixed).credit
            model_of[label], size_of[label] = name, size
    scores = Scores.of_questions(mixed, pd.DataFrame(credits, mixed.index), seed, resamples)
    table = scores.summary()
    table.insert(1, "dimensions", [size_of[label] for label in table.model])
    table["model"] = [model_of[label] for label in table.model]
    return table.sort_values(["model", "dimensions"], kind="stable")
