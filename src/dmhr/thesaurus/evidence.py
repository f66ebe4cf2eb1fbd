"""What speaks for and against two words being synonyms."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy.sparse as sp

from dmhr.core.text import lemma_of, plain_verb
from dmhr.models.contexts.subwords import stem
from dmhr.models.model import Model
from dmhr.models.neighbours import among, nearest
from dmhr.questions.spelling import alike
from dmhr.tokens.vocabulary.words import Vocabulary

NEIGHBOURS = 30
_CROWDING_NEIGHBOURS = 10
_NEGATIONS = ("ne", "bez", "bes", "anti", "protu")
_RELATED_IN_FORM = 0.6
_SHORTEST_FAMILY_STEM = 3
_PREFIXES = ("pre", "pri", "pro", "pod", "nad", "raz", "ras", "naj", "pred", "protu", "među")
# Beyond this count a word's vector is no surer, and the commonest words have few synonyms.
_COMMON_COUNT = 500
# These two set the scales for which the ranker's weights were chosen.
_TYPICAL_COUNT = 100
_RATE_SCALE = 1000
_TIE_MARGIN = 1e-5
_PAIRS_AT_ONCE = 10_000

# Each word's nearest words, with their similarities to it.
Neighbours = dict[str, list[tuple[str, float]]]


class _SimilarPair(NamedTuple):
    first: str
    second: str
    similarity: float


class _EnsemblePart(NamedTuple):
    model: Model
    crowding: np.ndarray


def of_one_family(first: str, second: str) -> bool:
    """One's stem begins the other, but for a last letter that may change: čovjek, čovječanstvo."""
    first, second = plain_verb(first), plain_verb(second)
    if first.endswith(second) or second.endswith(first):  # ime, prezime
        return True
    short, long = sorted((stem(first), stem(second)), key=len)
    if len(short) < _SHORTEST_FAMILY_STEM:
        return False
    unchanging = short[: max(len(short) - 1, _SHORTEST_FAMILY_STEM)]
    if unchanging in _PREFIXES:  # priča and pripovijest share no more than that
        return long.startswith(short)
    return long.startswith(unchanging)


def pairs_of(near: Neighbours) -> pd.DataFrame:
    """Each pair once, in alphabetical order."""
    rows = []
    for word, neighbours in near.items():
        for neighbour, similarity in neighbours:
            rows.append(_SimilarPair(min(word, neighbour), max(word, neighbour), similarity))
    table = pd.DataFrame(rows, columns=_SimilarPair._fields)
    table = table.drop_duplicates(["first", "second"]).sort_values(["first", "second"])
    related = list(map(_related_in_form, table["first"], table.second))
    return table.assign(related_in_form=np.array(related, bool)).reset_index(drop=True)


def _related_in_form(first: str, second: str) -> bool:
    """The one test, both for what users are shown and for what is scored."""
    lemmas = lemma_of(plain_verb(first)), lemma_of(plain_verb(second))
    return alike(*lemmas, _RELATED_IN_FORM) or of_one_family(first, second)


@dataclass
class Evidence:
    """`model` has only the thesaurus's words. `parts` are the dense models that it joins."""

    model: Model
    parts: dict[str, Model]
    vocabulary: Vocabulary
    joined: dict[str, sp.csr_array]  # how often two words are coordinated, and contrasted

    @cached_property
    def near(self) -> Neighbours:
        return dict(nearest(self.model, self.model.words, NEIGHBOURS))

    @cached_property
    def _near_similarities(self) -> np.ndarray:
        return _similarity_rows(self.model, self.near, NEIGHBOURS)

    @cached_property
    def crowding(self) -> np.ndarray:
        """How near a word's nearest are. Months and numbers are all near one another."""
        return self._near_similarities[:, :_CROWDING_NEIGHBOURS].mean(axis=1)

    @cached_property
    def _restricted_parts(self) -> dict[str, _EnsemblePart]:
        """Each part, with only the thesaurus's words."""
        parts = {}
        for name, whole in self.parts.items():
            model = among(whole, self.model.words)
            near = dict(nearest(model, model.words, _CROWDING_NEIGHBOURS))
            crowding = _similarity_rows(model, near, _CROWDING_NEIGHBOURS).mean(axis=1)
            parts[name] = _EnsemblePart(model, crowding)
        return parts

    def of(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """The pairs, with a column for each of the ranker's features and for the raw counts."""
        # One line has the pairs' first words, and another their second words.
        rows = np.array([self.model.rows(pairs["first"]), self.model.rows(pairs.second)])
        similarity = pairs.similarity.to_numpy(float)
        crowding = self.crowding[rows].mean(axis=0)
        is_nearer = self._near_similarities[rows] > similarity[:, None] + _TIE_MARGIN
        negated = np.array([word.startswith(_NEGATIONS) for word in self.model.words], bool)[rows]
        return pairs.assign(
            crowding=crowding,
            rank=np.log1p(is_nearer.sum(axis=2)).sum(axis=0),
            negation=negated[0] != negated[1],
            **self._count_features(rows),
            **self._part_features(rows, similarity, crowding),
        )

    def _count_features(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        """How frequent the two words are, and how often a conjunction joins them."""
        vocabulary_rows = self.vocabulary.rows(self.model.words)[rows]
        firsts, seconds = vocabulary_rows
        counts = self.vocabulary.counts[vocabulary_rows].astype(float)
        capped = np.minimum(counts, _COMMON_COUNT)
        features = {
            "rarer": np.log(capped.min(axis=0) / _TYPICAL_COUNT),
            "commoner": np.log(capped.max(axis=0) / _TYPICAL_COUNT),
        }
        for name, matrix in self.joined.items():
            times = matrix[firsts, seconds] if len(firsts) else np.zeros(0, int)
            features[name] = times
            features[f"{name} rate"] = np.log1p(_RATE_SCALE * times / np.sqrt(counts.prod(axis=0)))
        return features

    def _part_features(
        self, rows: np.ndarray, similarity: np.ndarray, crowding: np.ndarray
    ) -> dict[str, np.ndarray]:
        """Where a part lacks one of the words, the whole model's value stands in."""
        features = {}
        for name, part in self._restricted_parts.items():
            part_rows = part.model.rows(self.model.words)[rows]
            has_both = (part_rows >= 0).all(axis=0)
            part_similarity = _cosines(part.model, part_rows)
            part_crowding = part.crowding[part_rows].mean(axis=0)
            features[f"similarity in {name}"] = np.where(has_both, part_similarity, similarity)
            features[f"crowding in {name}"] = np.where(has_both, part_crowding, crowding)
        return features


def _similarity_rows(model: Model, near: Neighbours, top: int) -> np.ndarray:
    """For each word, the similarities of its `top` neighbours; 0 where it has fewer."""
    similarities = np.zeros((len(model.words), top))
    for row, word in enumerate(model.words):
        similarities[row, : len(near[word])] = [similarity for _, similarity in near[word]]
    return similarities


def _cosines(model: Model, rows: np.ndarray) -> np.ndarray:
    """`rows` has the pairs' first words on one line, and their second words on another."""
    batches = np.array_split(rows, rows.shape[1] // _PAIRS_AT_ONCE + 1, axis=1)
    products = [
        np.einsum("ij,ij->i", model.matrix[firsts], model.matrix[seconds])
        for firsts, seconds in batches
    ]
    return np.concatenate(products) / model.norms[rows].prod(axis=0)
