"""Accuracy against the number of dimensions kept of one decomposition."""

import pandas as pd

from dmhr.core.storage import skip_reason
from dmhr.evaluation.answers import answer
from dmhr.evaluation.curves import Curve
from dmhr.evaluation.scores import Scores
from dmhr.models.columns import in_column
from dmhr.models.model import Model
from dmhr.models.svd.stored import Decomposition
from dmhr.questions.columns import select
from dmhr.tokens.headwords.word_map import WordMap
from dmhr.tokens.vocabulary.words import Vocabulary


def dimension_table(
    curves: dict[str, Curve],
    vocabulary: Vocabulary,
    word_map: WordMap | None,
    questions: pd.DataFrame,
    dimensions: list[int],
    seed: int,
    resamples: int,
) -> pd.DataFrame:
    """`curves` has a model's name for each curve, and `vocabulary` the questions' words."""
    mixed = select(questions, "mixed")
    credits, model_of, size_of = {}, {}, {}
    for name, curve in curves.items():
        if skip_reason(curve.decomposition):
            continue
        decomposition = Decomposition.load(curve.decomposition)
        rows = Vocabulary.load(curve.vocabulary)
        for size in sorted(dimensions):
            if size > len(decomposition.values):
                break
            model = Model.of(rows.words, decomposition.reduced(size, curve.exponent))
            model.column = rows.column
            label = f"{name} {size}"
            credits[label] = answer(in_column(model, vocabulary, word_map), mixed).credit
            model_of[label], size_of[label] = name, size
    scores = Scores.of_questions(mixed, pd.DataFrame(credits, mixed.index), seed, resamples)
    table = scores.summary()
    table.insert(1, "dimensions", [size_of[label] for label in table.model])
    table["model"] = [model_of[label] for label in table.model]
    return table.sort_values(["model", "dimensions"], kind="stable")
