"""Each word's candidate synsets, with their features and with what the dictionary says of them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from dmhr.core.text import is_reflexive
from dmhr.thesaurus.linking.known import Filling, Synonyms, VisibleDictionary
from dmhr.thesaurus.linking.pairs import Features, Pairs, places_within
from dmhr.thesaurus.linking.translations import Translations, Translator
from dmhr.thesaurus.scoring import lots

_FOLDS = 5
_WORDS_AT_ONCE = 400
# Trees cannot compare a word's candidates with one another, so these are also given as compared.
_COMPARED = [
    "closeness",
    "share by rank",
    "cosine to members",
    "cosine to gloss",
    "cosine to relatives",
    "surroundings to members",
    "surroundings to gloss",
    "surroundings to relatives",
    "centre",
    "nearest member",
]


class Candidates(NamedTuple):
    """`pairs` has `word`, the synset's `row` in the English wordnet, and whether it is `right`.

    A synset `exists` if it has a visible member, and is `comparable` if the corpus has that too.
    """

    pairs: pd.DataFrame
    features: pd.DataFrame


class CandidateFinder:
    """For one part of speech. No word sees its own entries: a fifth is hidden at a time."""

    def __init__(self, filling: Filling, translator: Translator, seed: int) -> None:
        self._filling, self._translator = filling, translator
        self._words, self._concepts = filling.words, filling.concepts
        entered = set().union(*(concept.keys for concept in filling.filled.values()))
        entered.update(filling.keys[row] for row in filling.truth.indices)
        self._is_entered = np.array([key in entered for key in filling.keys])
        self._folds = lots(filling.keys, _FOLDS, seed)

    def of_entered(self, wanted: np.ndarray, hide_synsets: bool = False) -> Iterator[Candidates]:
        """Of the dictionary's words. With `hide_synsets`, their synonyms are hidden too."""
        for fold in range(_FOLDS):
            in_fold = self._is_entered & (self._folds == fold)
            asked = np.flatnonzero(in_fold & wanted)
            hidden_keys = {self._filling.keys[row] for row in np.flatnonzero(in_fold)}
            hidden_concepts = self._filling.concepts_of(asked) if hide_synsets else set()
            yield from self._of(
                asked, VisibleDictionary(self._filling, hidden_keys, hidden_concepts)
            )

    def of_missing(self) -> Iterator[Candidates]:
        return self._of(np.flatnonzero(~self._is_entered), VisibleDictionary(self._filling))

    def _of(self, rows: np.ndarray, dictionary: VisibleDictionary) -> Iterator[Candidates]:
        for start in range(0, len(rows), _WORDS_AT_ONCE):
            batch = rows[start : start + _WORDS_AT_ONCE]
            english, croatian = Translations(self._translator, batch), Synonyms(dictionary, batch)
            pairs = Pairs.union([english.candidates, croatian.candidates], len(self._concepts))
            words = batch[pairs.words]
            features = english.features(pairs) | croatian.features(pairs)
            features |= _compared(features, pairs.words) | self._of_words(words)
            table = {
                "word": np.array(self._words.words, object)[words],
                "row": self._concepts.rows[pairs.synsets],
                "right": self._filling.truth[pairs.synsets, words] > 0,
                "exists": features["Croatian members"] > 0,
                "comparable": features["members in the corpus"] > 0,
            }
            yield Candidates(pd.DataFrame(table), pd.DataFrame(features, dtype=np.float32))

    def _of_words(self, rows: np.ndarray) -> Features:
        words = self._words
        return {
            "part of speech": np.full(len(rows), "NAVR".index(words.pos)),
            "count": words.counts[rows],
            "length": np.array(list(map(len, words.lemmas)))[rows],
            "is term": words.is_term[rows],
            "is reflexive": np.array(list(map(is_reflexive, words.words)))[rows],
            "agreement with surroundings": Pairs(rows, rows).cosines(
                words.encoded, words.surroundings
            ),
        }


def _compared(features: Features, words: np.ndarray) -> Features:
    compared = {}
    for name in _COMPARED:
        values = features[name]
        best = np.full(words.max() + 1, np.nan)
        np.fmax.at(best, words, values)
        compared[f"{name}, behind the best"] = best[words] - values
    for name in ("share by rank", "centre", "cosine to members"):
        places = places_within(words, features[name])
        compared[f"{name}, place"] = np.where(np.isnan(features[name]), np.nan, places)
    return compared
