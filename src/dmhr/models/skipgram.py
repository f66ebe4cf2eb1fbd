"""Skip-gram with negative sampling (Mikolov et al. 2013), whose input may be a mean of subwords.

Negatives are read in order from a shuffled table, and each serves the next few words too. It is
then still in the cache, and can be fetched before it is needed.
"""

import numpy as np
import scipy.sparse as sp

from dmhr.config.models import EmbeddingDefinition
from dmhr.core.arrays import offsets
from dmhr.kernels.rows import aligned, width_of
from dmhr.kernels.skipgram import WORK_ROWS, Negatives, Network, TrainingText, learn
from dmhr.tokens.vocabulary.stream import Chunk

_LAST_RATE = 1e-4
_NEGATIVES_PER_WORD = 200  # in the table, on average
_SMOOTHING = 0.75
# With this threshold, subsampling keeps all of a word up to a count of 1.
_THRESHOLD_PER_COUNT = 0.382


class SkipGram:
    """`parts` has a row for each word, with the inputs that are averaged for it."""

    def __init__(
        self,
        parts: sp.csr_array,
        counts: np.ndarray,
        options: EmbeddingDefinition,
        random: np.random.Generator,
    ) -> None:
        self._parts = parts
        self._options = options
        self._random = random
        width = options.dimensions
        self.inputs = aligned(parts.shape[1], width)
        self.inputs[:, :width] = (random.random((parts.shape[1], width), "f4") * 2 - 1) / width
        self.outputs = aligned(len(counts), width)
        self._chances_kept = _chances_kept(counts, options.sample)
        self._negatives = _negative_table(counts, random)
        self._tokens_per_epoch = int(counts.sum())
        self._tokens_read = 0

    def learn(self, chunk: Chunk, epochs: int) -> None:
        """One pass over the chunk's sentences, in a random order."""
        text = self._subsampled(chunk)
        start = self._random.integers(len(self._negatives))
        negatives = Negatives(self._negatives, int(start), self._options.negative)
        network = Network(
            self.inputs,
            self.outputs,
            work=aligned(WORK_ROWS, self._options.dimensions),
            part_starts=self._parts.indptr.astype(np.int64),
            parts=self._parts.indices.astype(np.int32),
        )
        first_rate = self._rate(epochs)
        self._tokens_read += int(np.count_nonzero(chunk.words >= 0))
        learn(width_of(network.work), network, text, negatives, first_rate, self._rate(epochs))

    def vectors(self) -> np.ndarray:
        sums = self._parts @ self.inputs[:, : self._options.dimensions]
        return sums / np.diff(self._parts.indptr)[:, None].astype(np.float32)

    def _subsampled(self, chunk: Chunk) -> TrainingText:
        draws = self._random.random(len(chunk.words), np.float32)
        kept = (chunk.words >= 0) & (draws < self._chances_kept[chunk.words])
        words = chunk.words[kept].astype(np.int32)
        bounds = offsets(kept)[offsets(chunk.lengths)]
        reach = self._random.integers(1, self._options.window + 1, len(words), np.int32)
        order = self._random.permutation(len(chunk.lengths))
        return TrainingText(words, bounds, order, reach)

    def _rate(self, epochs: int) -> float:
        """The learning rate falls in a straight line over the whole training."""
        tokens = [0, epochs * self._tokens_per_epoch]
        rates = [self._options.learning_rate, _LAST_RATE]
        return float(np.interp(self._tokens_read, tokens, rates))


def _chances_kept(counts: np.ndarray, sample: float) -> np.ndarray:
    """As in gensim, a `sample` under 1 is a share, any other is a count, and 0 keeps every word."""
    if sample == 0:
        threshold = np.inf
    elif sample < 1:
        threshold = sample * int(counts.sum())
    else:
        threshold = sample * _THRESHOLD_PER_COUNT
    return np.sqrt(threshold / counts) + threshold / counts


def _negative_table(counts: np.ndarray, random: np.random.Generator) -> np.ndarray:
    shares = counts**_SMOOTHING / (counts**_SMOOTHING).sum()
    copies = np.ceil(shares * _NEGATIVES_PER_WORD * len(counts)).astype(int)
    table = np.repeat(np.arange(len(counts), dtype=np.int32), copies)
    random.shuffle(table)
    return table
