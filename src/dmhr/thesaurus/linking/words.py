"""The Croatian words and terms of one part of speech, with their vectors."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import scipy.sparse as sp

from dmhr.core.text import is_reflexive, lemma_of, pos_of
from dmhr.models.model import Model
from dmhr.models.vectors import centred, unit
from dmhr.thesaurus.linking.concepts import Encode
from dmhr.thesaurus.linking.pairs import highest_columns

_FORMS = 2  # the commonest of a word's forms are encoded beside its lemma
_FORM_WEIGHT = 0.5  # of each, where the lemma has 1
_NEIGHBOURS = 10
_NEIGHBOUR_SHARPNESS = 8  # a neighbour's weight is exp(this × similarity)
_WORDS_AT_ONCE = 1000


def is_term(word: str) -> bool:
    return " " in word and not is_reflexive(word)


@dataclass
class CorpusWords:
    counts: dict[str, int]  # of the words and terms to link
    forms: pd.DataFrame
    model: Model
    usage_model: Model
    halves: dict[str, str]  # the questions' split
    min_count: int  # of the words that are scored


@dataclass
class Words:
    """All vectors have length 1. The commonest words are first, and terms are last."""

    words: list[str]
    counts: np.ndarray
    encoded: np.ndarray  # in the encoder's space, which the English lemmas share
    modelled: np.ndarray  # in the thesaurus's model
    by_usage: np.ndarray  # in a model of the corpus alone, which spelling does not mislead

    @classmethod
    def of(cls, corpus: CorpusWords, pos: str, encode: Encode) -> "Words":
        """Models lack terms, so those take the mean of the words that the encoder puts near."""
        counts = {word: count for word, count in corpus.counts.items() if pos_of(word) == pos}
        words = sorted(counts, key=lambda word: (is_term(word), -counts[word], word))
        terms = np.array(list(map(is_term, words)))
        kinds = np.array([" " in word for word in words])
        encoded = centred(_encoded(words, corpus.forms, encode), kinds)
        modelled = unit(corpus.model.vectors_of(words))
        by_usage = unit(corpus.usage_model.vectors_of(words))
        if terms.any():
            near = _nearest(encoded[terms], encoded[~terms])
            modelled[terms] = unit(near @ modelled[~terms])
            by_usage[terms] = unit(near @ by_usage[~terms])
        return cls(words, np.array([counts[word] for word in words]), encoded, modelled, by_usage)

    @property
    def pos(self) -> str:
        return pos_of(self.words[0])

    @cached_property
    def lemmas(self) -> np.ndarray:
        return np.array(list(map(lemma_of, self.words)), object)

    @cached_property
    def is_term(self) -> np.ndarray:
        return np.array(list(map(is_term, self.words)))

    @cached_property
    def surroundings(self) -> np.ndarray:
        """The mean of each word's neighbours, in the encoder's space.

        It tells what a word is about even where the encoder is misled by its spelling.
        """
        return unit(self._neighbours @ self.encoded[~self.is_term])

    @cached_property
    def usage(self) -> np.ndarray:
        """The same for the words that are used like it."""
        neighbours = _nearest(self.by_usage, self.by_usage[~self.is_term], skip_self=True)
        return unit(neighbours @ self.encoded[~self.is_term])

    @cached_property
    def crowding(self) -> np.ndarray:
        """Grows with how near a word's neighbours are."""
        return np.log1p(self._neighbours.sum(axis=1))

    @cached_property
    def _neighbours(self) -> sp.csr_array:
        return _nearest(self.modelled, self.modelled[~self.is_term], skip_self=True)


def _encoded(words: list[str], forms: pd.DataFrame, encode: Encode) -> np.ndarray:
    commonest = forms[forms.word.isin(words)].sort_values(
        ["count", "form"], ascending=[False, True]
    )
    commonest = commonest.groupby("word").head(_FORMS)
    texts = list(map(lemma_of, words))
    for word, form in zip(commonest.word, commonest.form, strict=True):
        texts.append(f"{form} se" if is_reflexive(word) else form)
    vectors = encode(texts)
    sums = vectors[: len(words)].copy()
    rows = pd.Index(words).get_indexer(commonest.word)
    np.add.at(sums, rows, _FORM_WEIGHT * vectors[len(words) :])
    return sums


def _nearest(vectors: np.ndarray, others: np.ndarray, skip_self: bool = False) -> sp.csr_array:
    """Weights of the nearest `others`. With `skip_self`, those are the first of the `vectors`."""
    parts = []
    for start in range(0, len(vectors), _WORDS_AT_ONCE):
        similarities = vectors[start : start + _WORDS_AT_ONCE] @ others.T
        if skip_self:
            np.fill_diagonal(similarities[:, start:], -np.inf)
        columns = highest_columns(similarities, _NEIGHBOURS)
        weights = np.exp(_NEIGHBOUR_SHARPNESS * np.take_along_axis(similarities, columns, axis=1))
        starts = np.arange(len(columns) + 1) * columns.shape[1]
        parts.append(sp.csr_array((weights.ravel(), columns.ravel(), starts), similarities.shape))
    return sp.csr_array(sp.vstack(parts))
