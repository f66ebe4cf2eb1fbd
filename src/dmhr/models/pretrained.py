"""A word's vector from a model that knows only strings: from the word's forms, and in a phrase."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy.sparse as sp

from dmhr.config.models import EncoderDefinition, FormsDefinition
from dmhr.core.files import StrPath
from dmhr.core.text import is_reflexive, lemma_of, plain_verb, pos_of
from dmhr.models.model import Model
from dmhr.models.vectors import centred, unit, whitened
from dmhr.tokens.vocabulary.words import Vocabulary

# The weights of a word's forms sum to 1. Its lemma counts little, since it may be a wrong guess.
_LEMMA_WEIGHT = 0.1
# Words this frequent are worth several forms, and clean enough to estimate directions from.
_RELIABLE_COUNT = 20
# These phrases tell a multilingual encoder the language and the part of speech, and little else.
_FRAMES = {"N": "taj {}", "A": "vrlo {} čovjek", "V": "Treba {}."}
_REFLEXIVE_FRAME = "Treba se {}."
# So short a lemma is often a foreign word too, as `most` is, and its frame counts more.
_SHORT_LEMMA = 4
_SHORT_LEMMA_FACTOR = 2


class _Text(NamedTuple):
    row: int  # of its word
    text: str
    weight: float


def model_of_forms(
    encode: Callable[[list[str]], np.ndarray],
    vocabulary: Vocabulary,
    forms: StrPath,
    definition: FormsDefinition,
) -> Model:
    """Averaging keeps the meaning that the forms share, and cancels their endings."""
    framed = _framed_lemmas(vocabulary, definition)
    framed_rows = {text.row for text in framed}
    bare = _commonest_forms(vocabulary, forms, definition)
    for row, word in enumerate(vocabulary.words):
        if row not in framed_rows:
            bare.append(_Text(row, _as_read(word, _plain_lemma(word), definition), _LEMMA_WEIGHT))

    texts = pd.Index(sorted({text.text for text in bare + framed}), dtype=object)
    encoded = unit(encode(list(texts)))

    def centred_sums(chosen: list[_Text]) -> np.ndarray:
        table = pd.DataFrame(chosen, columns=_Text._fields)
        places = (table.row.to_numpy(int), texts.get_indexer(table.text))
        shape = (len(vocabulary), len(texts))
        weights = sp.csr_array((table.weight.to_numpy(np.float32), places), shape)
        return centred(weights @ encoded, vocabulary.pos)

    vectors = np.zeros((len(vocabulary), encoded.shape[1]), np.float32)
    if bare:
        vectors = centred_sums(bare)
    if framed:
        # They are centred apart, which takes out what the frame itself means.
        frame_weights = np.zeros(len(vocabulary), np.float32)
        frame_weights[[text.row for text in framed]] = [text.weight for text in framed]
        vectors = unit(vectors + frame_weights[:, None] * centred_sums(framed))
    is_reliable = (vocabulary.counts >= _RELIABLE_COUNT) & np.isin(vocabulary.pos, list("NAV"))
    vectors = whitened(vectors, vectors[is_reliable], definition.whitening)
    return Model.of(vocabulary.words, vectors)


def _plain_lemma(word: str) -> str:
    return lemma_of(plain_verb(word))


def _as_read(word: str, form: str, definition: FormsDefinition) -> str:
    """An encoder reads a reflexive verb with its `se`. Word vectors know only single words."""
    reads_phrases = isinstance(definition, EncoderDefinition)
    return f"{form} se" if reads_phrases and is_reflexive(word) else form


def _commonest_forms(
    vocabulary: Vocabulary, forms: StrPath, definition: FormsDefinition
) -> list[_Text]:
    """A form's weight goes with the square root of its count."""
    limits = np.full(len(vocabulary), definition.forms)
    if definition.rare_forms is not None:
        is_name = np.array([word in vocabulary.names for word in vocabulary.words], bool)
        is_content = np.isin(vocabulary.pos, list("NAVR")) & ~is_name
        is_worth_more = is_content & (vocabulary.counts >= _RELIABLE_COUNT)
        limits[~is_worth_more] = min(definition.rare_forms, definition.forms)

    table = pd.read_parquet(forms).sort_values(["count", "form"], ascending=[False, True])
    table["row"] = vocabulary.rows(table.word)
    table = table[table.groupby("row").cumcount() < limits[table.row]]
    roots = np.sqrt(table["count"])
    weights = roots / roots.groupby(table.row).transform("sum")
    return [
        _Text(row, _as_read(word, form, definition), weight)
        for row, word, form, weight in zip(table.row, table.word, table.form, weights, strict=True)
    ]


def _framed_lemmas(vocabulary: Vocabulary, definition: FormsDefinition) -> list[_Text]:
    """Of the nouns, adjectives and verbs that are not names."""
    if not isinstance(definition, EncoderDefinition) or not definition.frame:
        return []
    framed = []
    for row, word in enumerate(vocabulary.words):
        if pos_of(word) in _FRAMES and word not in vocabulary.names:
            frame = _REFLEXIVE_FRAME if is_reflexive(word) else _FRAMES[pos_of(word)]
            lemma, weight = _plain_lemma(word), definition.frame
            if len(lemma) <= _SHORT_LEMMA:
                weight *= _SHORT_LEMMA_FACTOR
            framed.append(_Text(row, frame.format(lemma), weight))
    return framed
