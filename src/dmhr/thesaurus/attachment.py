"""Which synsets a word belongs in, by its similarity to their members."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
from scipy.special import softmax

from dmhr.core.arrays import expanded_ranges, first_rows, offsets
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


class Proposal(NamedTuple):
    synset: str
    score: float  # its share, in percent, among all synsets
    alike: list[str]  # synsets that would serve the same sense


@dataclass
class Synsets:
    """Those of one part of speech that have a member in the model."""

    model: Model
    names: list[str]
    _rows: np.ndarray  # in the model, of each synset's members in turn
    _sizes: np.ndarray
    _absent: np.ndarray  # how many members the corpus lacks
    _lengths: np.ndarray  # of the sum of the members' unit vectors

    @classmethod
    def of(
        cls, lexicon: KnownSynsets, model: Model, pos: str, hidden: Collection[str] = ()
    ) -> "Synsets":
        members = _usable_members(lexicon, model, pos, hidden)
        rows = model.rows(word for words in members.values() for word in words)
        sizes = np.array([len(words) for words in members.values()], int)
        # The corpus may have one member under two spellings.
        absent = [len(lexicon.lemmas[name]) - len(lexicon.members[name]) for name in members]
        lengths = _lengths(model, rows, sizes)
        return cls(model, list(members), rows, sizes, np.maximum(absent, 0), lengths)

    def without(self, hidden: list[str]) -> "Synsets":
        """As if these words were in no synset."""
        is_kept = ~np.isin(self._rows, self.model.rows(hidden))
        synset_of_member = np.repeat(np.arange(len(self.names)), self._sizes)
        sizes = np.bincount(synset_of_member[is_kept], minlength=len(self.names))
        is_changed = (sizes > 0) & (sizes < self._sizes)
        lengths = self._lengths.copy()
        of_changed = self._rows[is_kept & is_changed[synset_of_member]]
        lengths[is_changed] = _lengths(self.model, of_changed, sizes[is_changed])
        left = np.flatnonzero(sizes)
        names = [self.names[synset] for synset in left.tolist()]
        rows = self._rows[is_kept]
        return Synsets(self.model, names, rows, sizes[left], self._absent[left], lengths[left])

    @cached_property
    def _member_rows(self) -> np.ndarray:
        return np.unique(self._rows)

    @cached_property
    def _membership(self) -> sp.csr_array:
        return _membership(self._rows, self._sizes)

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
        starts, sizes = self._membership.indptr[synsets], self._sizes[synsets]
        rows = self._rows[expanded_ranges(starts, starts + sizes)]
        members, columns = np.unique(rows, return_inverse=True)
        weights = np.zeros((len(synsets), len(members)))
        np.add.at(weights, (np.repeat(np.arange(len(synsets)), sizes), columns), 1)
        weights /= self._lengths[synsets, None]
        return weights @ self.model.compare(members, members) @ weights.T


def highest(scores: np.ndarray, count: int) -> np.ndarray:
    """The places of the highest scores, best first."""
    return first_rows([lambda rows: -scores[rows]], count)


def _usable_members(
    lexicon: KnownSynsets, model: Model, pos: str, hidden: Collection[str]
) -> dict[str, list[str]]:
    members = {}
    for synset, words in lexicon.members.items():
        if pos_of(words[0]) == pos:
            usable = [word for word in words if word in model.index and word not in hidden]
            if usable:
                members[synset] = usable
    return members


def _membership(rows: np.ndarray, sizes: np.ndarray) -> sp.csr_array:
    """A row for each synset, and a column for each word that is a member of any."""
    members, columns = np.unique(rows, return_inverse=True)
    return sp.csr_array((np.ones(len(rows)), columns, offsets(sizes)), (len(sizes), len(members)))


def _lengths(model: Model, rows: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The root of the summed similarities of all pairs of a synset's members."""
    squares, bounds = np.zeros(len(sizes)), offsets(sizes)
    for start in range(0, len(sizes), _SYNSETS_AT_ONCE):
        end = min(start + _SYNSETS_AT_ONCE, len(sizes))
        of_batch = rows[bounds[start] : bounds[end]]
        batch, members = _membership(of_batch, sizes[start:end]), np.unique(of_batch)
        if model.similarity == "cosine":
            weights = 1 / model.norms[members[batch.indices]]
            batch.data = weights.astype(np.float32)
            sums = batch @ model.matrix[members]
            terms = sums * sums
        else:
            terms = batch.multiply(batch @ model.compare(members, members))
        squares[start:end] = terms.sum(axis=1, dtype=float)
    return np.sqrt(squares)
