"""Weights for counts. In the formulas, `joint` is how often a word occurs in a context."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from dmhr.core.hashing import stable_ids
from dmhr.errors import Unavailable
from dmhr.models.contexts.counts import CountBatch, Counts
from dmhr.tokens.vocabulary.words import Vocabulary

if TYPE_CHECKING:  # look-ups import this module, and must not wait for pydantic
    from dmhr.config.models import MatrixDefinition

Array = np.ndarray
MOST_LOGDICE = 14  # for a word and a context that occur only together


def lmi(joint: Array, word_total: Array, context_total: Array, total: float) -> Array:
    return np.maximum(joint * np.log(joint * total / (word_total * context_total)), 0)


def ppmi(joint: Array, word_total: Array, context_probability: Array, shift: float) -> Array:
    return np.maximum(np.log(joint / (word_total * context_probability * shift)), 0)


def log_dice(joint: Array, word_total: Array, context_total: Array) -> Array:
    return np.maximum(MOST_LOGDICE + np.log2(2 * joint / (word_total + context_total)), 0)


class WeightedMatrix:
    """The weighted contexts × words matrix of a definition, as a repeatable stream of batches."""

    def __init__(
        self, counts: dict[str, Counts], vocabulary: Vocabulary, definition: "MatrixDefinition"
    ) -> None:
        self.counts, self.vocabulary, self.definition = counts, vocabulary, definition
        self.words = len(vocabulary)
        self.contexts = sum(len(part.ids) for part in counts.values())
        self.max_entries = sum(int(part.indptr[-1]) for part in counts.values())
        if not self.max_entries:
            raise Unavailable(f"no word has any of the contexts {', '.join(counts)}")

    def batches(self) -> Iterator[CountBatch]:
        for name, counts in self.counts.items():
            scale = self._word_scale(name, counts)
            for batch in self._weighted(counts):
                if scale is not None:
                    # Side by side, the same word in two windows is two contexts.
                    ids = batch.ids ^ stable_ids([name])
                    batch = batch._replace(ids=ids, values=batch.values * scale[batch.words])
                yield batch

    def _word_scale(self, name: str, counts: Counts) -> Array | None:
        """A factor for each word's entries in these contexts, or None to leave them as they are."""
        balance = self._balance(name, counts) if len(self.counts) > 1 else None
        if not self.definition.emphasis:
            return balance
        # Frequent words have the more reliable rows, so they get more say in an SVD.
        emphasis = self.vocabulary.counts ** float(self.definition.emphasis)
        return emphasis if balance is None else emphasis * balance

    def _balance(self, name: str, counts: Counts) -> Array:
        """Scales each word's entries to the weight of these contexts, so that none drown others."""
        squares = np.zeros(self.words)
        for batch in self._weighted(counts):
            squares += np.bincount(batch.words, np.square(batch.values, dtype=float), self.words)
        weight = self.definition.weights.get(name, 1)
        return np.sqrt(weight / np.where(squares > 0, squares, 1))

    def _weighted(self, counts: Counts) -> Iterator[CountBatch]:
        weighting = self.definition.weighting
        if weighting == "none":
            yield from counts.batches()
            return
        per_context = self._per_context(counts)
        per_word = self.vocabulary.idf() if weighting == "tfidf" else counts.word_totals
        first = 0
        for batch in counts.batches():
            joint = batch.values.astype(np.float64)
            of_word = per_word[batch.words]
            of_context = batch.spread(per_context[first : first + len(batch.ids)])
            first += len(batch.ids)
            match weighting:
                case "tfidf":
                    values = joint * of_word
                case "context_idf":
                    values = joint * of_context
                case "lmi":
                    values = lmi(joint, of_word, of_context, counts.word_totals.sum())
                case "ppmi":
                    values = ppmi(joint, of_word, of_context, self.definition.shift)
                case "logdice":
                    values = log_dice(joint, of_word, of_context)
            batch = batch._replace(values=values)
            yield batch if values.all() else batch.select(values > 0)

    def _per_context(self, counts: Counts) -> Array:
        """What the weighting's formula needs to know of each context."""
        match self.definition.weighting:
            case "tfidf":
                return np.broadcast_to(1.0, len(counts.ids))
            case "context_idf":
                return self._idf_of_contexts(counts)
            case "ppmi":
                smoothed = counts.context_totals() ** self.definition.smoothing
                return smoothed / smoothed.sum()
            case _:
                return counts.context_totals()

    def _idf_of_contexts(self, counts: Counts) -> Array:
        # A context that is a word has that word's id. Any other id finds some other word here.
        word_ids = stable_ids(self.vocabulary.words)
        order = np.argsort(word_ids)
        rows = order[np.searchsorted(word_ids, counts.ids, sorter=order) % len(order)]
        if (word_ids[rows] != counts.ids).any():
            raise Unavailable("context_idf needs contexts that are words, such as a window")
        return self.vocabulary.idf()[rows]
