"""What the user's dictionary says of a word and a synset, while some of its words are hidden."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
from rapidfuzz.distance import Indel, Prefix
from rapidfuzz.process import cpdist
from scipy.special import softmax

from dmhr.core.text import lemma_of, plain_verb
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.linking.concepts import Concepts
from dmhr.thesaurus.linking.pairs import Features, Pairs, Spread, highest_columns, relation_of
from dmhr.thesaurus.linking.words import Words

# How many synsets are candidates by their Croatian members alone, and by both languages.
_IN_CROATIAN, _IN_BOTH = 20, 50
_CENTRE_WEIGHT = 1.5
_MEMBER_SHARPNESS = 8
_SHARPNESS = 15  # a synset's vote for its field goes with exp(this × cosine)


def entry_key(lemma: str, pos: str, lexicon: KnownSynsets) -> str:
    """All that has one key is hidden together: a word's spellings, with and without `se`."""
    return lemma_of(plain_verb(f"{lexicon.spellings.key(lemma, pos)}_{pos}"))


class FilledConcept(NamedTuple):
    keys: set[str]  # of all its Croatian members
    words: set[int]  # those of them that are among the linked words


class Filling:
    """Which concepts the dictionary has, and with which words."""

    def __init__(self, lexicon: KnownSynsets, words: Words, concepts: Concepts) -> None:
        self.words, self.concepts = words, concepts
        self.keys = [entry_key(lemma, words.pos, lexicon) for lemma in words.lemmas]
        numbers = {ili: number for number, ili in enumerate(concepts.ilis)}
        rows = {word: row for row, word in enumerate(words.words)}
        self.filled: dict[int, FilledConcept] = defaultdict(lambda: FilledConcept(set(), set()))
        for synset, ili in lexicon.ili_by_synset.items():
            if ili not in numbers:
                continue
            lemmas, concept = lexicon.lemmas[synset], self.filled[numbers[ili]]
            concept.keys.update(entry_key(lemma, words.pos, lexicon) for lemma in lemmas)
            members = lexicon.members.get(synset, []) + [
                f"{lemma}_N" for lemma in lemmas if " " in lemma
            ]
            concept.words.update(rows[member] for member in members if member in rows)
        # A row for each concept, and a column for each word.
        members_by_concept: list[list[int]] = [[] for _ in concepts.ilis]
        for number, concept in self.filled.items():
            members_by_concept[number] = sorted(concept.words)
        self.truth = relation_of(members_by_concept, len(words.words))

    def concepts_of(self, words: np.ndarray) -> set[int]:
        return set(self.truth[:, words].nonzero()[0].tolist())


class VisibleDictionary:
    """A concept whose members are all hidden is just like one that the dictionary never had."""

    def __init__(
        self,
        filling: Filling,
        hidden_keys: Collection[str] = (),
        hidden_concepts: Collection[int] = (),
    ) -> None:
        self.words, self.concepts = words, concepts = filling.words, filling.concepts
        key_numbers: dict[str, int] = {}
        keys: list[list[int]] = [[] for _ in concepts.ilis]
        members: list[list[int]] = [[] for _ in concepts.ilis]
        for number, concept in filling.filled.items():
            if number not in hidden_concepts:
                for key in sorted(concept.keys.difference(hidden_keys)):
                    keys[number].append(key_numbers.setdefault(key, len(key_numbers)))
                shown = (row for row in concept.words if filling.keys[row] not in hidden_keys)
                members[number] = sorted(row for row in shown if not words.is_term[row])
        # All visible members, whether or not the corpus has them.
        self.keys, self.entries = (
            np.array(list(key_numbers), object),
            relation_of(keys, len(key_numbers)),
        )
        self.sizes = np.diff(self.entries.indptr)
        membership = relation_of(members, len(words.words))
        self.member_rows = np.unique(membership.indices)
        self.member_vectors = words.modelled[self.member_rows]
        self.membership = membership[:, self.member_rows]
        self.polysemy = np.bincount(self.membership.indices, minlength=len(self.member_rows))
        # The concepts that have a member to compare a word with.
        self.usable = np.flatnonzero(np.diff(membership.indptr))
        sums = self.membership[self.usable]
        lengths = np.linalg.norm(sums @ self.member_vectors, axis=1)
        self.centres = sp.csr_array(sp.diags_array(1 / lengths) @ sums)
        self.descriptions = np.mean(
            [vectors[self.usable] for vectors in concepts.descriptions.values()], axis=0
        )
        # Each has a column for each usable concept.
        self.relatives = {
            "hypernyms": concepts.hypernyms[:, self.usable],
            "hyponyms": concepts.hyponyms[:, self.usable],
            "related": concepts.related[:, self.usable],
            "sisters": self._others(concepts.hypernyms @ concepts.hyponyms[:, self.usable]),
            "other senses": self._others(concepts.senses @ concepts.senses[self.usable].T),
        }
        self.has_members = (self.sizes > 0).astype(np.float32)
        self.filled_hyponyms = concepts.hyponyms @ self.has_members
        self.filled_hypernyms = concepts.hypernyms @ self.has_members
        self.filled_related = concepts.related @ self.has_members

    def _others(self, relation: sp.csr_array) -> sp.csr_array:
        """Without each concept itself."""
        entries = relation.tocoo()
        is_other = entries.row != self.usable[entries.col]
        places = (entries.row[is_other], entries.col[is_other])
        return sp.csr_array((entries.data[is_other], places), relation.shape)


class Synonyms:
    """Of one batch of words, which must not be visible themselves."""

    def __init__(self, dictionary: VisibleDictionary, batch: np.ndarray) -> None:
        self._dictionary, self._batch = dictionary, batch
        self._to_members = dictionary.words.modelled[batch] @ dictionary.member_vectors.T
        self._to_centres = np.ascontiguousarray((dictionary.centres @ self._to_members.T).T)
        self._nearest = highest_columns(self._to_centres, _IN_CROATIAN)

    def candidates(self, english_nearness: np.ndarray) -> Pairs:
        """The dictionary's synsets that are nearest in Croatian alone, and in both languages."""
        in_both = highest_columns(_CENTRE_WEIGHT * self._to_centres + english_nearness, _IN_BOTH)
        return self._pairs(np.hstack([self._nearest, in_both]))

    def _pairs(self, usable: np.ndarray) -> Pairs:
        words = np.repeat(np.arange(len(self._batch)), usable.shape[1])
        return Pairs(words, self._dictionary.usable[usable.ravel()])

    def features(self, pairs: Pairs) -> Features:
        dictionary = self._dictionary
        features = {
            "Croatian members": dictionary.sizes[pairs.synsets],
            "filled hyponyms": dictionary.filled_hyponyms[pairs.synsets],
            "filled hypernyms": dictionary.filled_hypernyms[pairs.synsets],
            "filled related": dictionary.filled_related[pairs.synsets],
            "share of field": self._field_shares()[
                pairs.words, dictionary.concepts.fields[pairs.synsets]
            ],
        }
        for name, relation in dictionary.relatives.items():
            relatives = Spread(pairs, relation)
            features[f"nearest of {name}"] = relatives.max(relatives.take(self._to_centres))
        return features | self._of_entries(pairs) | self._of_members(pairs)

    def _field_shares(self) -> np.ndarray:
        fields = self._dictionary.concepts.fields
        shares = np.zeros((len(self._batch), fields.max() + 1))
        if self._nearest.size:
            cosines = np.take_along_axis(self._to_centres, self._nearest, axis=1)
            words, synsets = self._pairs(self._nearest)
            np.add.at(shares, (words, fields[synsets]), softmax(_SHARPNESS * cosines, 1).ravel())
        return shares

    def _of_entries(self, pairs: Pairs) -> Features:
        """A synonym is often another aspect of the verb, or a phrase with the word in it."""
        entries = Spread(pairs, self._dictionary.entries)
        lemmas = self._dictionary.words.lemmas[self._batch[entries.words]]
        members = self._dictionary.keys[entries.things]
        is_inside = [lemma in member.split() for lemma, member in zip(lemmas, members, strict=True)]
        return {
            "spelling of entries": entries.max(
                cpdist(lemmas, members, scorer=Indel.normalized_similarity)
            ),
            "start of entries": entries.max(
                cpdist(lemmas, members, scorer=Prefix.normalized_similarity)
            ),
            "entries with the word": entries.sum(np.array(is_inside, float)),
        }

    def _of_members(self, pairs: Pairs) -> Features:
        dictionary, words = self._dictionary, self._dictionary.words
        members = Spread(pairs, dictionary.membership)
        similarities = members.take(self._to_members)
        best = members.best_items(similarities)
        asked, nearest = (
            self._batch[members.words[best]],
            dictionary.member_rows[members.things[best]],
        )
        with_members = Pairs(self._batch[members.words], dictionary.member_rows[members.things])
        by_usage = with_members.cosines(words.by_usage, words.by_usage)
        places = np.searchsorted(dictionary.usable, pairs.synsets[members.sizes > 0])
        spelling = cpdist(
            words.lemmas[asked], words.lemmas[nearest], scorer=Indel.normalized_similarity
        )
        return {
            "members in the corpus": members.sizes,
            "centre": members.by_pair(self._to_centres[members.words[best], places]),
            "nearest member's number": members.by_pair(nearest),
            "members' crowding": members.mean(
                words.crowding[dictionary.member_rows[members.things]]
            ),
            "members' polysemy": members.mean(1 / dictionary.polysemy[members.things]),
            "members by polysemy": members.sum(
                np.exp(_MEMBER_SHARPNESS * similarities) / dictionary.polysemy[members.things]
            ),
            "nearest member": members.max(similarities),
            "mean member": members.mean(similarities),
            "nearest member's polysemy": members.by_pair(dictionary.polysemy[members.things[best]]),
            "nearest member by usage": members.max(by_usage),
            "mean member by usage": members.mean(by_usage),
            "nearest member's count": members.by_pair(words.counts[nearest]),
            "nearest member's spelling": members.by_pair(spelling),
            "nearest member's cosine": members.by_pair(
                Pairs(asked, nearest).cosines(words.encoded, words.encoded)
            ),
        }
