"""Answering a synonym question that the user asks."""

import numpy as np
import pandas as pd

from dmhr.api.models import Models
from dmhr.api.similarity import Similarities
from dmhr.api.words import Resolver, about
from dmhr.core.progress import log
from dmhr.core.text import pos_of
from dmhr.errors import InputError
from dmhr.evaluation.answers import tie_margin


def choose(
    words: Resolver,
    models: Models,
    similarities: Similarities,
    text: str,
    candidates: list[str],
    model: str | None,
) -> pd.DataFrame:
    """`attrs["words"]` has the target, then the candidates that the vocabulary has."""
    column = models.load(model).column
    target = words.for_model(text, column)
    models.for_words([target.word], model)  # raises if there is no vector for the target
    resolved, rows = [target], []
    for candidate in candidates:
        similarity = np.nan
        try:
            resolved.append(words.for_model(candidate, column, pos_of(target.word)))
            candidate = resolved[-1].word
            similarity = similarities.between(target.word, candidate, model)
        except InputError as error:
            log.warning("%s", error)
        rows.append((candidate, similarity))
    table = pd.DataFrame(rows, columns=["word", "similarity"])
    best = table.similarity.max()
    table = table.assign(chosen=table.similarity >= best - tie_margin(best))
    table.attrs["model"] = models.describe(model)
    return about(table, *resolved)
