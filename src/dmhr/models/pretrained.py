"""A word's vector from a model that knows only strings: the mean over the word's forms."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import scipy.sparse as sp

from dmhr.config.models import FormsDefinition
from dmhr.core.files import StrPath
from dmhr.core.text import lemma_of
from dmhr.models.model import Model
from dmhr.models.vectors import centred, unit, whitened
from dmhr.tokens.vocabulary.words import Vocabulary

# The weights of a word's forms sum to 1. Its lemma counts little, since it may be a wrong guess.
_LEMMA_WEIGHT = 0.1
# Words this frequent are clean enough to estimate the principal directions from.
_RELIABLE_COUNT = 20


def model_of_forms(
    encode: Callable[[list[str]], np.ndarray],
    vocabulary: Vocabulary,
    forms: StrPath,
    definition: FormsDefinition,
) -> Model:
    """Averaging keeps the meaning that the forms share, and cancels their endings."""
    texts, weights = _weighted_texts(vocabulary, forms, definition.forms)
    vectors = centred(weights @ unit(encode(texts)), vocabulary.pos)
    is_reliable = (vocabulary.counts >= _RELIABLE_COUNT) & np.isin(vocabulary.pos, list("NAV"))
    vectors = whitened(vectors, vectors[is_reliable], definition.whitening)
    return Model.of(vocabulary.words, vectors)


def _weighted_texts(
    vocabulary: Vocabulary, forms: StrPath, most_forms: int
) -> tuple[list[str], sp.csr_array]:
    """The distinct lemmas and commonest forms, and a words × texts matrix of their weights."""
    table = pd.read_parquet(forms).sort_values(["count", "form"], ascending=[False, True])
    table = table.groupby("word").head(most_forms)
    form_weights = 1 / table.groupby("word").form.transform("size").to_numpy()
    lemmas = [lemma_of(word) for word in vocabulary.words]

    columns, texts = pd.factorize(np.array(lemmas + table.form.tolist(), object))
    rows = np.append(np.arange(len(lemmas)), vocabulary.rows(table.word))
    weights = np.append(np.full(len(lemmas), _LEMMA_WEIGHT), form_weights).astype(np.float32)
    return list(texts), sp.csr_array((weights, (rows, columns)))
