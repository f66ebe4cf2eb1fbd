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

# Fitted on the dev words of `open`.
_CENTRE, _NEAREST, _MEAN, _SIZE, _ABSENT, _CROWDING = 31, 4, -19, -0.9, 0.45, -8
# Two synsets whose members' means have this cosine count as one sense.
SAME_SENSE = 0.9
_CONSIDERED, _TOGETHER = 60, 300
# Of the sum of some words' unit vectors, in one model. Kept, since few change with what is hidden.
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
        left = {
            synset: tuple(word for word in words if word in model.index and word not in hidden)
            for synset, words in lexicon.members.items()
            if pos_of(words[0]) == pos
        }
        self.model, self.names = model, [synset for synset in left if left[synset]]
        rows = model.rows(word for synset in self.names for word in left[synset])
        self._rows, columns = np.unique(rows, return_inverse=True)
        self._sizes = np.array([len(left[synset]) for synset in self.names], int)
        shape = len(self.names), len(self._rows)
        self._has = sp.csr_array((np.ones(len(rows)), columns, offsets(self._sizes)), shape)
        self._absent = [len(lexicon.lemmas[s]) - len(lexicon.members[s]) for s in self.names]
        groups, known = [left[synset] for synset in self.names], {} if lengths is None else lengths
        if new := [row for row, group in enumerate(groups) if group not in known]:
            squares = _summed_similarities(model, self._rows, self._has[new])
            known.update(zip((groups[row] for row in new), np.sqrt(squares), strict=True))
        self._lengths = np.array([known[group] for group in groups])

    def centres(self, words: list[str]) -> np.ndarray:
        """Each word's cosine to the mean of each synset's members."""
        return self._similarities(words) @ self._has.T / self._lengths

    def _similarities(self, words: list[str]) -> np.ndarray:
        return self.model.compare(self.model.rows(words), self._rows)

    def scores(self, words: list[str], crowding: np.ndarray) -> np.ndarray:
        """The mean counts against the centre, so a word like all of a varied synset gains."""
        similarities = self._similarities(words)
        sums = similarities @ self._has.T
        nearest = np.maximum.reduceat(similarities[:, self._has.indices], self._has.indptr[:-1], 1)
        own = _SIZE * np.log(self._sizes) + _ABSENT * np.log1p(self._absent)
        own += _CROWDING * (self._has @ crowding[self._rows]) / self._sizes
        return sums * (_CENTRE / self._lengths + _MEAN / self._sizes) + _NEAREST * nearest + own

    def proposals(self, scores: np.ndarray, skip: Collection[str] = ()) -> Iterator[Proposal]:
        """From one word's scores: the best synset of each sense, best first."""
        order = first_rows([(-scores.round(4)).__getitem__], _CONSIDERED + len(skip))
        order = np.array([row for row in order if self.names[row] not in skip], int)
        has = self._has[order]
        used = np.unique(has.indices)
        means = has[:, used].toarray() / self._lengths[order, None]
        same = (
            means @ self.model.compare(self._rows[used], self._rows[used]) @ means.T >= SAME_SENSE
        )
        shares, free = 100 * softmax(scores), np.ones(len(order), bool)
        for place, row in enumerate(order):
            if free[place]:
                free[place] = False
                alike = [self.names[other] for other in order[same[place] & free]]
                free &= ~same[place]
                yield Proposal(self.names[row], shares[row], alike)


def _summed_similarities(model: Model, rows: np.ndarray, has: sp.csr_array) -> np.ndarray:
    """Over all pairs of a synset's members: the squared length of their unit vectors' sum."""
    total = np.zeros(has.shape[0])
    for first in range(0, len(total), _TOGETHER):
        own = has[first : first + _TOGETHER]
        used = np.unique(own.indices)
        own, members = own[:, used], rows[used]
        if model.similarity == "cosine":
            weights = sp.csr_array(own.multiply(1 / model.norms[members]), dtype=np.float32)
            sums = weights @ model.matrix[members]
            squares = sums * sums
        else:
            squares = own.multiply(own @ model.compare(members, members))
        total[first : first + _TOGETHER] = squares.sum(axis=1, dtype=float)
    return total
