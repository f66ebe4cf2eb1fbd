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
    mixed, credits = select(questions, "mixed"), {}
    for name, (path, exponent) in decompositions.items():
        if skip_reason(path):
            continue
        decomposition = Decomposition.load(path)
        for size in sorted(size for size in dimensions if size <= len(decomposition.values)):
            model = Model.of(words, decomposition.reduced(size, exponent))
            credits[f"{name} {size}"] = answer(model, mixed).credit
    table = Scores.of_questions(
        mixed, pd.DataFrame(credits, mixed.index), seed, resamples
    ).summary()
    table.insert(1, "dimensions", [int(label.split()[1]) for label in table.model])
    table["model"] = [label.split()[0] for label in table.model]
    return table.sort_values(["model", "dimensions"], kind="stable")
