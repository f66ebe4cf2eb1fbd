"""Each word's candidate synsets, with their features and with what the dictionary says of them."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from dmhr.core.text import is_reflexive
from dmhr.thesaurus.linking.known import Filling, Synonyms, VisibleDictionary
from dmhr.thesaurus.linking.pairs import Features, Pairs, places_within
from dmhr.thesaurus.linking.translations import Translations, Translator
from dmhr.thesaurus.scoring import lots

_FOLDS = 5
_WORDS_AT_ONCE = 200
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
    "members by polysemy",
    "fit",
    "fit by usage",
    "nearest member by usage",
    "fit in both languages",
    "nearest of relatives",
]
# A word's candidates that share one of these are rival senses of that English or Croatian word.
_SHARED_MEMBERS = ["best member", "nearest member"]
_DESCRIPTIONS = ["members", "gloss", "relatives"]
_RELATIVES = ["hypernyms", "hyponyms", "related", "sisters"]


class Candidates(NamedTuple):
    """`pairs` has `word`, the synset's `row` in the English wordnet, and whether it is `right`.

    A synset `exists` if it has a visible member, and is `comparable` if the corpus has that too.
    """

    pairs: pd.DataFrame
    features: pd.DataFrame


class CandidateFinder:
    """For one part of speech. No word sees its own entries.

    As for the baselines, a fifth of the `attached` words is hidden at a time. The same is then
    done with the dictionary's other words.
    """

    def __init__(
        self, filling: Filling, translator: Translator, attached: Collection[str], seed: int
    ) -> None:
        self._filling, self._translator = filling, translator
        self._words, self._concepts = filling.words, filling.concepts
        entered = set().union(*(concept.keys for concept in filling.filled.values()))
        entered.update(filling.keys[row] for row in filling.truth.indices)
        self._is_entered = np.array([key in entered for key in filling.keys])
        keyed = zip(self._words.words, filling.keys, strict=True)
        attached_keys = {key for word, key in keyed if word in attached}
        self._folds = lots(filling.keys, _FOLDS, seed).astype(int)
        self._folds[[key not in attached_keys for key in filling.keys]] += _FOLDS

    def of_entered(self, wanted: np.ndarray, hide_synsets: bool = False) -> Iterator[Candidates]:
        """Of the dictionary's words. With `hide_synsets`, their synonyms are hidden too."""
        for fold in np.unique(self._folds[self._is_entered & wanted]):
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
            nearness = english.nearness(dictionary.usable, dictionary.descriptions)
            proposed = [english.candidates, croatian.candidates(nearness)]
            pairs = Pairs.union(proposed, len(self._concepts))
            words = batch[pairs.words]
            features = english.features(pairs) | croatian.features(pairs)
            features |= _overall(features)
            features |= _compared(features, pairs.words) | self._of_words(words)
            for member in _SHARED_MEMBERS:
                features |= _among_senses(features, pairs.words, member)
                del features[f"{member}'s number"]
            table = {
                "word": np.array(self._words.words, object)[words],
                "row": self._concepts.rows[pairs.synsets],
                "right": self._filling.truth[pairs.synsets, words] > 0,
                "exists": features["Croatian members"] > 0,
                "comparable": features["members in the corpus"] > 0,
            }
            yield Candidates(pd.DataFrame(table), _compact(features))

    def _of_words(self, rows: np.ndarray) -> Features:
        words = self._words
        return {
            "part of speech": np.full(len(rows), "NAVR".index(words.pos)),
            "count": words.counts[rows],
            "agreement with usage": Pairs(rows, rows).cosines(words.encoded, words.usage),
            "crowding": words.crowding[rows],
            "length": np.array(list(map(len, words.lemmas)))[rows],
            "is term": words.is_term[rows],
            "is reflexive": np.array(list(map(is_reflexive, words.words)))[rows],
            "agreement with surroundings": Pairs(rows, rows).cosines(
                words.encoded, words.surroundings
            ),
        }


def _compact(features: Features) -> pd.DataFrame:
    """All are kept until the ranker has learnt. Trees need only the order of values."""
    values = np.array(list(features.values()), np.float32).clip(max=np.finfo(np.float16).max)
    return pd.DataFrame(values.T.astype(np.float16), columns=list(features))


def _overall(features: Features) -> Features:
    """Trees are slow to learn sums."""
    of_word = np.mean([features[f"cosine to {name}"] for name in _DESCRIPTIONS], axis=0)
    around = np.mean([features[f"surroundings to {name}"] for name in _DESCRIPTIONS], axis=0)
    fit = of_word + around / 2
    return {
        "fit": fit,
        "fit by usage": np.mean([features[f"usage to {name}"] for name in _DESCRIPTIONS], axis=0),
        "fit in both languages": fit + features["closeness"] + features["centre"],
        "nearest of relatives": np.fmax.reduce(
            [features[f"nearest of {name}"] for name in _RELATIVES]
        ),
    }


def _behind_the_best(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    best = np.full(groups.max() + 1, np.nan)
    np.fmax.at(best, groups, values)
    return best[groups] - values


def _among_senses(features: Features, words: np.ndarray, member: str) -> Features:
    numbers = features[f"{member}'s number"]
    has_none = np.isnan(numbers)
    keys = np.where(has_none, 0, numbers + 1).astype(np.int64) * (words.max() + 1) + words
    groups = np.unique(keys, return_inverse=True)[1]
    return {
        f"{name} among the {member}'s senses": np.where(
            has_none, np.nan, _behind_the_best(features[name], groups)
        )
        for name in ("fit", "fit by usage", "centre", "share by rank", "nearest of relatives")
    }


def _compared(features: Features, words: np.ndarray) -> Features:
    compared = {}
    for name in _COMPARED:
        compared[f"{name}, behind the best"] = _behind_the_best(features[name], words)
    for name in ("share by rank", "centre", "fit", "fit in both languages"):
        places = places_within(words, features[name])
        compared[f"{name}, place"] = np.where(np.isnan(features[name]), np.nan, places)
    return compared
