"""The tables of word similarity and analogies.

Their files hold bare lemmas, each of which is read as its commonest word.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from dmhr.core.progress import tracked
from dmhr.core.storage import skip_reason
from dmhr.core.text import lemma_of
from dmhr.evaluation.analogies import TERMS, offset_analogies, relation_analogies
from dmhr.evaluation.word_similarity import Correlation, word_similarity
from dmhr.models.columns import in_column
from dmhr.models.model import Model
from dmhr.tensor.tensor import Tensor
from dmhr.tokens.headwords.word_map import WordMap
from dmhr.tokens.vocabulary.words import Vocabulary


class _AnalogyRow(NamedTuple):
    model: str
    section: str
    n: int
    covered: int
    accuracy: float
    coverage: float


def task_tables(
    models: list[str],
    tensor: str,
    vocabulary: Vocabulary,
    word_map: WordMap,
    word_pairs: dict[str, pd.DataFrame],
    analogies: pd.DataFrame | None,
    seed: int,
) -> dict[str, pd.DataFrame]:
    commonest = commonest_words(vocabulary)

    def as_words(table: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
        return table.assign(**{column: table[column].map(commonest) for column in columns})

    word_pairs = {name: as_words(pairs, ["first", "second"]) for name, pairs in word_pairs.items()}
    if analogies is not None:
        # As categories, their many rows are numbered once for all models.
        analogies = as_words(analogies, TERMS).astype("category")

    similarity_rows, analogy_rows = [], []
    built = [path for path in models if not skip_reason(path)]
    for path in tracked(built, "Testing", "models"):
        name, model = Path(path).name, in_column(Model.load(path), vocabulary, word_map)
        for dataset, pairs in word_pairs.items():
            correlation = word_similarity(model, pairs, seed)
            similarity_rows.append({"model": name, "pairs": dataset} | correlation._asdict())
        if analogies is not None:
            credits = offset_analogies(model, analogies, vocabulary)
            analogy_rows += _analogy_rows(name, credits, analogies.section)
    if analogies is not None and not skip_reason(tensor):
        credits = relation_analogies(Tensor.load(tensor), analogies)
        analogy_rows += _analogy_rows("WW×L", credits, analogies.section)

    similarity_columns = ["model", "pairs", *Correlation._fields]
    return {
        "word_similarity": pd.DataFrame(similarity_rows, columns=similarity_columns),
        "analogies": pd.DataFrame(analogy_rows, columns=_AnalogyRow._fields),
    }


def commonest_words(vocabulary: Vocabulary) -> Callable[[str], str]:
    """A function from a lemma to its most frequent word, or to "" if the vocabulary lacks it."""
    rarest_first = [vocabulary.words[row] for row in np.argsort(vocabulary.counts, kind="stable")]
    words = {lemma_of(word): word for word in rarest_first}
    return lambda lemma: words.get(lemma, "")


def _analogy_rows(model: str, credits: pd.Series, sections: pd.Series) -> list[_AnalogyRow]:
    by_section = {"all": credits}
    for section, earned in credits.groupby(sections, sort=False, observed=True):
        by_section[section] = earned
    return [
        _AnalogyRow(
            model=model,
            section=section,
            n=len(earned),
            covered=earned.count(),
            accuracy=100 * earned.mean(),
            coverage=100 * earned.notna().mean(),
        )
        for section, earned in by_section.items()
    ]
