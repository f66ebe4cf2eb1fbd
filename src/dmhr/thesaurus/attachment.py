"""Which synsets a word belongs in, by its similarity to their members."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
from scipy.special import softmax

from dmhr.core.arrays import first_rows, offsets
from dmhr.core.text import pos_of
from dmhr.models.model import Model
from dmhr.thesaurus.lexicon import KnownSynsets

# The weights of a synset's score, fitted on the dev words of `open`.
_CENTRE_WEIGHT = 31  # the word's cosine to the mean of the members
_NEAREST_WEIGHT = 4  # its similarity to the nearest member
_MEAN_WEIGHT = -19  # its mean similarity to the members
_SIZE_WEIGHT = -0.9  # log(members)
_ABSENT_WEIGHT = 0.45  # log(1 + members that the corpus lacks)
_CROWDING_WEIGHT = -8  # the members' mean crowding

# Two synsets whose members' means have this cosine count as one sense.
SAME_SENSE = 0.9
_SYNSETS_CONSIDERED = 60
_SYNSETS_AT_ONCE = 300
_TIE_DECIMALS = 4

# For a group of words, the length of the sum of their unit vectors in one model. Callers keep
# these, since few groups change when other words are hidden.
Lengths = dict[tuple[str, ...], float]


class Proposal(NamedTuple):
    synset: str
    score: float  # its share, in percent, among all synsets
    alike: list[str]  # synsets that would serve the same sense


class Synsets:
    """Those of one part of speech that have a member in the model, without the `hidden` words."""

    def __init__(
        self,
        lexicon: KnownSynsets,
        model: Model,
        pos: str,
        hidden: Collection[str] = (),
        lengths: Lengths | None = None,
    ) -> None:
        members = _usable_members(lexicon, model, pos, hidden)
        self.model = model
        self.names = list(members)
        groups = list(members.values())
        self._sizes = np.array([len(group) for group in groups], int)
        # The corpus may have one member under two spellings.
        self._absent = [
            max(len(lexicon.lemmas[synset]) - len(lexicon.members[synset]), 0)
            for synset in self.names
        ]
        rows = model.rows(word for group in groups for word in group)
        self._member_rows, columns = np.unique(rows, return_inverse=True)
        # A row for each synset, and a column for each word that is a member of any.
        self._membership = sp.csr_array(
            (np.ones(len(rows)), columns, offsets(self._sizes)),
            shape=(len(groups), len(self._member_rows)),
        )
        self._lengths = self._lengths_of(groups, {} if lengths is None else lengths)

    def _lengths_of(self, groups: list[tuple[str, ...]], known: Lengths) -> np.ndarray:
        """Those that are not `known` yet are computed, and added to it."""
        if new := [row for row, group in enumerate(groups) if group not in known]:
            squares = _summed_similarities(self.model, self._member_rows, self._membership[new])
            for row, length in zip(new, np.sqrt(squares), strict=True):
                known[groups[row]] = length
        return np.array([known[group] for group in groups])

    def _similarities_to_members(self, words: list[str]) -> np.ndarray:
        return self.model.compare(self.model.rows(words), self._member_rows)

    def centres(self, words: list[str]) -> np.ndarray:
        """Each word's cosine to the mean of each synset's members."""
        return self._similarities_to_members(words) @ self._membership.T / self._lengths

    def scores(self, words: list[str], crowding: np.ndarray) -> np.ndarray:
        """A row for each word, and a column for each synset.

        The mean similarity counts against the centre, so a word like all of a varied synset gains.
        """
        membership, sizes = self._membership, self._sizes
        similarities = self._similarities_to_members(words)
        sums = similarities @ membership.T
        by_centre_and_mean = sums * (_CENTRE_WEIGHT / self._lengths + _MEAN_WEIGHT / sizes)
        in_synset_order = similarities[:, membership.indices]
        nearest = np.maximum.reduceat(in_synset_order, membership.indptr[:-1], axis=1)
        by_synset_alone = _SIZE_WEIGHT * np.log(sizes) + _ABSENT_WEIGHT * np.log1p(self._absent)
        by_synset_alone += _CROWDING_WEIGHT * (membership @ crowding[self._member_rows]) / sizes
        return by_centre_and_mean + _NEAREST_WEIGHT * nearest + by_synset_alone

    def proposals(self, scores: np.ndarray, skip: Collection[str] = ()) -> Iterator[Proposal]:
        """From one word's scores: the best synset of each sense, best first."""
        best = highest(scores.round(_TIE_DECIMALS), _SYNSETS_CONSIDERED + len(skip))
        best = np.array([row for row in best if self.names[row] not in skip], int)
        same_sense = self._cosines_between(best) >= SAME_SENSE
        shares = 100 * softmax(scores)
        unmentioned = np.ones(len(best), bool)
        for place, row in enumerate(best):
            if unmentioned[place]:
                unmentioned[place] = False
                alike = [self.names[other] for other in best[same_sense[place] & unmentioned]]
                unmentioned &= ~same_sense[place]
                yield Proposal(self.names[row], shares[row], alike)

    def _cosines_between(self, synsets: np.ndarray) -> np.ndarray:
        """Between the means of the members of every two of these synsets."""
        membership = self._membership[synsets]
        columns = np.unique(membership.indices)
        weights = membership[:, columns].toarray() / self._lengths[synsets, None]
        members = self._member_rows[columns]
        return weights @ self.model.compare(members, members) @ weights.T


def highest(scores: np.ndarray, count: int) -> np.ndarray:
    """The places of the highest scores, best first."""
    return first_rows([lambda rows: -scores[rows]], count)


def _usable_members(
    lexicon: KnownSynsets, model: Model, pos: str, hidden: Collection[str]
) -> dict[str, tuple[str, ...]]:
    members = {}
    for synset, words in lexicon.members.items():
        if pos_of(words[0]) == pos:
            usable = tuple(word for word in words if word in model.index and word not in hidden)
            if usable:
                members[synset] = usable
    return members


def _summed_similarities(model: Model, rows: np.ndarray, membership: sp.csr_array) -> np.ndarray:
    """Over all pairs of a synset's members: the squared length of their unit vectors' sum."""
    totals = np.zeros(membership.shape[0])
    for start in range(0, len(totals), _SYNSETS_AT_ONCE):
        batch = membership[start : start + _SYNSETS_AT_ONCE]
        columns = np.unique(batch.indices)
        batch, members = batch[:, columns], rows[columns]
        if model.similarity == "cosine":
            weights = sp.csr_array(batch.multiply(1 / model.norms[members]), dtype=np.float32)
            sums = weights @ model.matrix[members]
            squares = sums * sums
        else:
            squares = batch.multiply(batch @ model.compare(members, members))
        totals[start : start + _SYNSETS_AT_ONCE] = squares.sum(axis=1, dtype=float)
    return totals
