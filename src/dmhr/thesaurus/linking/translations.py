"""What the English side says of a word and a synset. The user's dictionary has no part in it."""

from functools import cached_property

import numpy as np
import scipy.sparse as sp
from rapidfuzz.distance import JaroWinkler
from rapidfuzz.process import cpdist

from dmhr.thesaurus.linking.concepts import Concepts, as_encoded
from dmhr.thesaurus.linking.pairs import (
    Features,
    Pairs,
    Spread,
    highest_columns,
    places_within,
    relation_of,
)
from dmhr.thesaurus.linking.words import Words

# For each Croatian lemma, its English translations. All are in lower case.
Bilingual = dict[str, set[str]]

_NEAREST_LEMMAS = 30
_PROPOSED_SYNSETS = 40
_SENSES_OF_LISTED = 8
_RANK_PENALTY = 0.04  # off a lemma's closeness, for each unit of log(rank of the sense)
_LISTED_BONUS = 0.3  # on the closeness of a translation in the user's list
_SURROUNDINGS_WEIGHT = 0.3
_SHARPNESS = 20  # a lemma's share among a word's translations goes with exp(this × closeness)
# A lemma that is near many words says little of any. This is measured on the commonest words.
_HUB_WORDS, _HUB_NEIGHBOURS, _HUB_WEIGHT = 4000, 5, 0.5
_LEMMAS_AT_ONCE = 5000


class Translator:
    def __init__(self, words: Words, concepts: Concepts, bilingual: Bilingual) -> None:
        self.words, self.concepts = words, concepts
        self.lemmas = np.array([lemma.removeprefix("to ") for lemma in concepts.lemmas], object)
        self.listed = self._listed(bilingual)
        self._measure_hubs()

    def _listed(self, bilingual: Bilingual) -> sp.csr_array:
        """A row for each word, and a column for each English lemma."""
        numbers: dict[str, list[int]] = {}
        for number, lemma in enumerate(self.concepts.lemmas):
            numbers.setdefault(lemma.lower(), []).append(number)
        listed = []
        for lemma in self.words.lemmas:
            texts = sorted(as_encoded(text, self.words.pos) for text in bilingual.get(lemma, ()))
            listed.append([number for text in texts for number in numbers.get(text, [])])
        return relation_of(listed, len(self.lemmas))

    def _measure_hubs(self) -> None:
        common = self.words.encoded[~self.words.is_term][:_HUB_WORDS]
        self.hubness = np.zeros(len(self.lemmas), np.float32)
        self.best_cosines = np.zeros(len(self.lemmas), np.float32)
        self.best_words = np.zeros(len(self.lemmas), int)
        for start in range(0, len(self.lemmas), _LEMMAS_AT_ONCE):
            chunk = slice(start, start + _LEMMAS_AT_ONCE)
            cosines = self.concepts.lemma_vectors[chunk] @ common.T
            self.best_words[chunk] = cosines.argmax(axis=1)
            cosines.partition(-min(_HUB_NEIGHBOURS, len(common)), axis=1)
            self.hubness[chunk] = cosines[:, -_HUB_NEIGHBOURS:].mean(axis=1)
            self.best_cosines[chunk] = cosines[:, -_HUB_NEIGHBOURS:].max(axis=1)


class Translations:
    """Of one batch of words."""

    def __init__(self, translator: Translator, batch: np.ndarray) -> None:
        self._translator, self._concepts = translator, translator.concepts
        self._batch = batch
        self._encoded = translator.words.encoded[batch]
        self._surroundings = translator.words.surroundings[batch]
        self._usage = translator.words.usage[batch]
        self._listed = translator.listed[batch]
        self._blended = self._encoded + _SURROUNDINGS_WEIGHT * self._surroundings
        self._closeness = self._blended @ self._concepts.lemma_vectors.T
        self._closeness -= _HUB_WEIGHT * translator.hubness
        self._closeness[self._listed.nonzero()] += _LISTED_BONUS
        self._nearest = highest_columns(self._closeness, _NEAREST_LEMMAS)
        self._nearest_closeness = np.take_along_axis(self._closeness, self._nearest, axis=1)

    @cached_property
    def candidates(self) -> Pairs:
        """The commoner senses of each word's nearest English lemmas, and of its listed ones."""
        words = np.repeat(np.arange(len(self._batch)), self._nearest.shape[1])
        senses = Spread(Pairs(words, self._nearest.ravel()), self._concepts.synsets_by_lemma)
        scores = self._nearest_closeness.ravel()[senses.pairs] - _RANK_PENALTY * np.log(
            senses.values
        )
        is_kept = places_within(senses.words, scores) < _PROPOSED_SYNSETS
        nearest = Pairs(senses.words[is_kept], senses.things[is_kept])
        listed = Spread(Pairs(*self._listed.nonzero()), self._concepts.synsets_by_lemma)
        is_common = listed.values <= _SENSES_OF_LISTED
        of_listed = Pairs(listed.words[is_common], listed.things[is_common])
        return Pairs.union([nearest, of_listed], len(self._concepts))

    def nearness(self, synsets: np.ndarray, descriptions: np.ndarray) -> np.ndarray:
        """A rough score of each word for each of these synsets, whose descriptions are summed."""
        senses = self._concepts.senses[synsets]
        nearness = self._blended @ descriptions.T
        has_lemmas = np.diff(senses.indptr) > 0
        closeness = self._closeness[:, senses.indices]
        nearness[:, has_lemmas] += np.maximum.reduceat(closeness, senses.indptr[:-1][has_lemmas], 1)
        return nearness

    def features(self, pairs: Pairs) -> Features:
        features = {name: values[pairs.synsets] for name, values in self._concepts.features.items()}
        for name, vectors in self._concepts.descriptions.items():
            features[f"cosine to {name}"] = pairs.cosines(self._encoded, vectors)
            features[f"surroundings to {name}"] = pairs.cosines(self._surroundings, vectors)
            features[f"usage to {name}"] = pairs.cosines(self._usage, vectors)
        members = Spread(pairs, self._concepts.senses)
        return features | self._of_all_members(pairs, members) | self._of_best_member(members)

    def _of_all_members(self, pairs: Pairs, members: Spread) -> Features:
        closeness = members.take(self._closeness)
        totals = np.exp(_SHARPNESS * self._nearest_closeness).sum(axis=1)
        shares = np.exp(_SHARPNESS * closeness) / totals[members.words]
        is_listed = members.take(self._listed.toarray()) if self._listed.nnz else 0 * closeness
        return {
            "closeness": members.max(closeness),
            "mean closeness": members.mean(closeness),
            "least closeness": -members.max(-closeness),
            "share": members.sum(shares),
            "share by rank": members.sum(shares / members.values),
            "share by polysemy": members.sum(shares / self._concepts.polysemy[members.things]),
            "closeness of the word's best": self._nearest_closeness.max(axis=1)[pairs.words],
            "listed members": members.sum(is_listed),
            "listed share": members.mean(is_listed),
            "listed translations": np.diff(self._listed.indptr)[pairs.words],
        }

    def _of_best_member(self, members: Spread) -> Features:
        translator, concepts = self._translator, self._concepts
        best = members.best_items(members.take(self._closeness))
        words, lemmas = members.words[best], members.things[best]
        cosines = Pairs(words, lemmas).cosines(self._encoded, concepts.lemma_vectors)
        croatian, english = translator.words.lemmas[self._batch[words]], translator.lemmas[lemmas]
        features = {
            "number": lemmas,
            "cosine": cosines,
            "surroundings": Pairs(words, lemmas).cosines(
                self._surroundings, concepts.lemma_vectors
            ),
            "usage": Pairs(words, lemmas).cosines(self._usage, concepts.lemma_vectors),
            "lead over other words": cosines - translator.best_cosines[lemmas],
            "rank of sense": members.values[best],
            "polysemy": concepts.polysemy[lemmas],
            "count in glosses": concepts.lemma_counts[lemmas],
            "spelling": cpdist(croatian, english, scorer=JaroWinkler.similarity),
            "is phrase": np.array([" " in lemma for lemma in english]),
            "is capitalised": np.array([not lemma.islower() for lemma in english]),
        }
        return {f"best member's {name}": members.by_pair(value) for name, value in features.items()}
