"""Skip-gram with negative sampling (Mikolov et al. 2013), whose input may be a mean of subwords.

Negatives are read in order from a shuffled table, and each serves the next few words too. It is
then still in the cache, and can be fetched before it is needed.
"""

from typing import Any

import numpy as np
import scipy.sparse as sp
from numba import njit

from dmhr.core.arrays import offsets
from dmhr.kernels.rows import add, aligned, clear, dot, prefetch, width_of
from dmhr.tokens.vocabulary.stream import Chunk

_LAST_RATE = 1e-4
_TABLE_PER_WORD, _SMOOTHING = 200, 0.75
_SURE = 6  # beyond this score a pair teaches nothing, as in word2vec
_CHANCES = (1 / (1 + np.exp(-(np.arange(1025) + 0.5) * _SURE / 512 + _SURE))).astype(np.float32)


class SkipGram:
    """`parts` has a row for each word, with the inputs that are averaged for it."""

    def __init__(
        self,
        parts: sp.csr_array,
        counts: np.ndarray,
        options: dict[str, Any],
        random: np.random.Generator,
    ) -> None:
        self._parts, self._options, self._random = parts, options, random
        width = options["dimensions"]
        self.inputs, self.outputs = aligned(parts.shape[1], width), aligned(len(counts), width)
        self.inputs[:, :width] = (random.random((parts.shape[1], width), "f4") * 2 - 1) / width
        self._total = total = int(counts.sum())
        # As in gensim, a `sample` of 1 or more is a count, and 0 keeps every word.
        often = options["sample"] * (total if options["sample"] < 1 else 0.382) or np.inf
        self._kept = np.sqrt(often / counts) + often / counts
        shares = counts**_SMOOTHING / (counts**_SMOOTHING).sum()
        copies = np.ceil(shares * _TABLE_PER_WORD * len(counts)).astype(int)
        self._negatives = np.repeat(np.arange(len(counts), dtype=np.int32), copies)
        random.shuffle(self._negatives)
        self._done = 0

    def learn(self, chunk: Chunk, epochs: int) -> None:
        """One pass over the chunk's sentences, in a random order."""
        random, options, known = self._random, self._options, chunk.words >= 0
        kept = known & (random.random(len(known), np.float32) < self._kept[chunk.words])
        words, bounds = chunk.words[kept].astype(np.int32), offsets(kept)[offsets(chunk.lengths)]
        done = np.array([self._done, self._done + known.sum()])
        rates = np.interp(done, [0, epochs * self._total], [options["learning_rate"], _LAST_RATE])
        self._done = done[1]
        reach = random.integers(1, options["window"] + 1, len(words), np.int32)
        text = words, bounds, random.permutation(len(chunk.lengths)), reach
        noise: Any = self._negatives, random.integers(len(self._negatives)), options["negative"]
        parts = self._parts.indptr.astype(np.int64), self._parts.indices.astype(np.int32)
        work: Any = aligned(3, options["dimensions"])
        _learn(width_of(work), work, self.inputs, self.outputs, *parts, *text, *noise, *rates)

    def vectors(self) -> np.ndarray:
        sums = self._parts @ self.inputs[:, : self._options["dimensions"]]
        return sums / np.diff(self._parts.indptr)[:, None].astype(np.float32)


@njit(cache=True, error_model="numpy")
def _learn(
    width: tuple,
    work: np.ndarray,
    inputs: np.ndarray,
    outputs: np.ndarray,
    part_starts: np.ndarray,
    parts: np.ndarray,
    words: np.ndarray,
    bounds: np.ndarray,
    sentences: np.ndarray,
    reach: np.ndarray,
    negatives: np.ndarray,
    cursor: int,
    negative: int,
    first_rate: float,
    last_rate: float,
) -> None:
    table = len(negatives)
    own, step, total = 0, 1, 2  # the word's vector, and its change by one context and by all
    targets, sizes = np.empty(negative + 1, np.int32), np.empty(negative + 1, np.float32)
    for number, sentence in enumerate(sentences):
        rate = np.float32(first_rate + (last_rate - first_rate) * number / len(sentences))
        first, end = bounds[sentence], bounds[sentence + 1]
        for place in range(first, end):
            cursor, coming = (cursor + negative) % table, words[min(place + 2, end - 1)]
            for n in range(cursor + negative, min(cursor + 2 * negative, table)):
                prefetch(width, outputs, negatives[n])
            prefetch(width, outputs, coming)
            for part in range(part_starts[coming], part_starts[coming + 1]):
                prefetch(width, inputs, parts[part])

            low, high, drawn = part_starts[words[place]], part_starts[words[place] + 1], cursor
            clear(width, work, own)
            clear(width, work, total)
            for part in range(low, high):
                add(width, work, own, inputs, parts[part], 1 / (high - low))
            for near in range(max(place - reach[place], first), min(place + reach[place] + 1, end)):
                if near == place:
                    continue
                targets[0] = words[near]
                for n in range(negative):
                    drawn = (drawn or table) - 1
                    targets[n + 1] = negatives[drawn]
                for n in range(negative + 1):
                    score = dot(width, work, own, outputs, targets[n])
                    sizes[n] = 0
                    if abs(score) < _SURE and (n == 0 or targets[n] != targets[0]):
                        chance = _CHANCES[int((score + _SURE) * (512 / _SURE))]
                        sizes[n] = (np.float32(n == 0) - chance) * rate
                clear(width, work, step)
                for n in range(negative + 1):
                    add(width, work, step, outputs, targets[n], sizes[n])
                    add(width, outputs, targets[n], work, own, sizes[n])
                add(width, work, own, work, step, 1)
                add(width, work, total, work, step, 1)
            for part in range(low, high):
                add(width, inputs, parts[part], work, total, 1)
