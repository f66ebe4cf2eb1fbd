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
from dmhr.models.neighbours import NO_WORD, NearestRows, nearest_rows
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
_PAIRS_AT_ONCE = 200  # whose vectors stay in the cache


class _Spelling(NamedTuple):
    """Of a word without its `se`."""

    word: str
    lemma: str
    stem: str
    beginning: str | None  # what the stem of a longer relative starts with


def _spelling(word: str) -> _Spelling:
    plain, whole_stem = plain_verb(word), stem(word)
    # A stem's last letter may change: čovjek, čovječanstvo.
    beginning = whole_stem[: max(len(whole_stem) - 1, _SHORTEST_FAMILY_STEM)]
    if beginning in _PREFIXES:  # priča and pripovijest share no more than that
        beginning = whole_stem
    is_too_short = len(whole_stem) < _SHORTEST_FAMILY_STEM
    return _Spelling(plain, lemma_of(plain), whole_stem, None if is_too_short else beginning)


def _one_extends_other(first: _Spelling, second: _Spelling) -> bool:
    """One word ends the other, or the shorter stem begins the longer."""
    if first.word.endswith(second.word) or second.word.endswith(first.word):  # ime, prezime
        return True
    short, long = (first, second) if len(first.stem) <= len(second.stem) else (second, first)
    return short.beginning is not None and long.stem.startswith(short.beginning)


def _related_in_form(first: _Spelling, second: _Spelling) -> bool:
    """The one test, both for what users are shown and for what is scored."""
    return _one_extends_other(first, second) or alike(first.lemma, second.lemma, _RELATED_IN_FORM)


def pairs_of(model: Model, targets: np.ndarray, near: NearestRows) -> pd.DataFrame:
    """Each target with each of its neighbours: each pair once, in alphabetical order."""
    lines, places = np.nonzero(near.rows != NO_WORD)
    rows, ends = np.unique([targets[lines], near.rows[lines, places]], return_inverse=True)
    words = np.array([model.words[row] for row in rows.tolist()], object)
    alphabetical = np.argsort(words)
    words, ends = words[alphabetical], np.argsort(alphabetical)[ends].reshape(2, -1)
    keys, kept = np.unique(ends.min(axis=0) * len(words) + ends.max(axis=0), return_index=True)
    firsts, seconds = np.divmod(keys, max(len(words), 1))
    spellings = list(map(_spelling, words))
    related = [
        _related_in_form(spellings[first], spellings[second])
        for first, second in zip(firsts.tolist(), seconds.tolist(), strict=True)
    ]
    texts = pd.Index(words, dtype=str)
    return pd.DataFrame(
        {
            "first": texts.take(firsts),
            "second": texts.take(seconds),
            "similarity": near.similarities[lines[kept], places[kept]],
            "related_in_form": np.array(related, bool),
        }
    )


@dataclass
class Evidence:
    """`parts` are the dense models that `model` joins. All have only the thesaurus's words."""

    model: Model
    parts: dict[str, Model]
    vocabulary: Vocabulary
    joined: dict[str, sp.csr_array]  # how often two words are coordinated, and contrasted

    @cached_property
    def _near(self) -> NearestRows:
        return _nearest_of_all(self.model, NEIGHBOURS)

    def near_pairs(self) -> pd.DataFrame:
        """Each word with each of its nearest neighbours."""
        return pairs_of(self.model, np.arange(len(self.model.words)), self._near)

    @cached_property
    def crowding(self) -> np.ndarray:
        """How near a word's nearest are. Months and numbers are all near one another."""
        return _crowding(self._near)

    @cached_property
    def _crowding_in_parts(self) -> dict[str, np.ndarray]:
        return {
            name: _crowding(_nearest_of_all(part, _CROWDING_NEIGHBOURS))
            for name, part in self.parts.items()
        }

    def of(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """The pairs, with a column for each of the ranker's features and for the raw counts."""
        # One line has the pairs' first words, and another their second words.
        rows = np.array([self.model.rows(pairs["first"]), self.model.rows(pairs.second)])
        similarity = pairs.similarity.to_numpy(float)
        crowding = self.crowding[rows].mean(axis=0)
        above = similarity + _TIE_MARGIN
        nearer = sum(at_rank[rows] > above for at_rank in self._near.similarities.T.copy())
        negated = np.array([word.startswith(_NEGATIONS) for word in self.model.words], bool)[rows]
        return pairs.assign(
            crowding=crowding,
            rank=np.log1p(nearer).sum(axis=0),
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
        for name, part in self.parts.items():
            part_rows = part.rows(self.model.words)[rows]
            has_both = (part_rows >= 0).all(axis=0)
            part_similarity = _cosines(part, part_rows)
            part_crowding = self._crowding_in_parts[name][part_rows].mean(axis=0)
            features[f"similarity in {name}"] = np.where(has_both, part_similarity, similarity)
            features[f"crowding in {name}"] = np.where(has_both, part_crowding, crowding)
        return features


def _nearest_of_all(model: Model, top: int) -> NearestRows:
    return nearest_rows(model, np.arange(len(model.words)), top)


def _crowding(near: NearestRows) -> np.ndarray:
    return near.similarities[:, :_CROWDING_NEIGHBOURS].sum(axis=1) / _CROWDING_NEIGHBOURS


def _cosines(model: Model, rows: np.ndarray) -> np.ndarray:
    """`rows` has the pairs' first words on one line, and their second words on another."""
    batches = np.array_split(rows, rows.shape[1] // _PAIRS_AT_ONCE + 1, axis=1)
    products = [
        np.einsum("ij,ij->i", model.matrix[firsts], model.matrix[seconds])
        for firsts, seconds in batches
    ]
    return np.concatenate(products) / model.norms[rows].prod(axis=0)
