"""A word's vector from a model that knows only strings: the mean over the word's forms."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from dmhr.core.files import StrPath
from dmhr.core.text import lemma_of
from dmhr.models.model import Model
from dmhr.models.vectors import centred, unit, whitened
from dmhr.tokens.vocabulary.words import Vocabulary

# Beside all its forms, whose weights sum to 1. A lemma may be a wrong guess; a form was seen.
_LEMMA_WEIGHT = 0.1
# Words this frequent are clean enough to estimate the principal directions from.
_RELIABLE = 20


def model_of_forms(
    encode: Callable[[list[str]], np.ndarray],
    vocabulary: Vocabulary,
    forms: StrPath,
    definition: dict[str, Any],
) -> Model:
    """Averaging keeps the meaning that the forms share, and cancels their endings."""
    table = pd.read_parquet(forms).sort_values(["count", "form"], ascending=[False, True])
    table = table.groupby("word").head(definition["forms"])
    lemmas = list(map(lemma_of, vocabulary.words))
    columns, texts = pd.factorize(np.array([*lemmas, *table.form], object))
    rows = np.append(np.arange(len(lemmas)), vocabulary.rows(table.word))
    shares = 1 / table.groupby("word").form.transform("size").to_numpy()
    weights = np.append(np.full(len(lemmas), _LEMMA_WEIGHT), shares).astype(np.float32)
    vectors = sp.csr_array((weights, (rows, columns))) @ unit(encode(list(texts)))
    vectors = centred(vectors, vocabulary.pos)
    sample = vectors[(vocabulary.counts >= _RELIABLE) & np.isin(vocabulary.pos, list("NAV"))]
    return Model.of(vocabulary.words, whitened(vectors, sample, definition["whitening"]))
