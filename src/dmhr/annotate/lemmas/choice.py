"""Choosing among a token's scored readings, with the help of the whole corpus.

`fiškala` may be a form of the noun `fiškal`, or of a verb `fiškati`. If the corpus also has
`fiškal` and `fiškalu`, the noun is likelier. So the corpus is read twice:

1. Each token is shared among the words that it may be, and `learn` sums each word's shares.
2. `choose` adds to a reading's score the log of its word's frequency in the *other* forms, and
   takes the best reading. It doubts a word that lacks the usual forms of its class.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

import numpy as np

from dmhr.annotate.lemmas.batches import (
    CountedTokens,
    Meanings,
    ScoredBatch,
    batches_of_forms,
    scored_batch,
)
from dmhr.annotate.lemmas.candidates import CandidateScorer
from dmhr.annotate.lemmas.lexicon import Lexicon, Reading, counted_pos
from dmhr.annotate.lemmas.telling import lack_of_telling_forms
from dmhr.annotate.lemmas.token import Token
from dmhr.annotate.lemmas.weights import DEFAULT_WEIGHTS, Weights
from dmhr.core.parallel import in_order

_UNSEEN_FREQUENCY = 0.02  # of a word that has no other form in the corpus
# Words of these classes must show themselves in other forms. An adverb, say, has no others.
_NEEDS_OTHER_FORMS = "NAVPXY"
# An unknown adverb is often a mistagged vocative or verb, so it counts as this many tokens however
# frequent it is, and as none if it ends in -a or -u.
_UNKNOWN_ADVERB = 0.3
_HIGHEST_HASH = np.uint64(2**64 - 1)


class Chooser:
    def __init__(self, lexicon: Lexicon, weights: Weights = DEFAULT_WEIGHTS) -> None:
        self._scorer = CandidateScorer(lexicon, weights)
        self._weights = weights
        self.learn([])

    def scored(self, counted: CountedTokens, processes: int = 1) -> Iterator[ScoredBatch]:
        """What `learn` and `choose` read. This takes most of the time."""
        return in_order(partial(scored_batch, self._scorer), batches_of_forms(counted), processes)

    def learn(self, batches: Iterable[ScoredBatch]) -> None:
        """Estimate each word's frequency, from its shares of the tokens of all its forms."""
        # The highest hash comes last, so that a search for any word ends within the arrays.
        words, shares, is_telling = [np.array([_HIGHEST_HASH])], [np.zeros(1)], [np.zeros(1, bool)]
        for batch in batches:
            words.append(batch.meanings.word)
            shares.append(batch.meanings.frequency)
            is_telling.append(batch.meanings.is_telling)
        self._words, places = np.unique(np.concatenate(words), return_inverse=True)
        all_shares = np.concatenate(shares)
        self._frequency = np.bincount(places, all_shares)
        self._in_telling_forms = np.bincount(places, all_shares * np.concatenate(is_telling))

    def choose(
        self, counted: CountedTokens, batches: Iterable[ScoredBatch]
    ) -> Iterator[tuple[Token, Token]]:
        """Each token, and the token with its chosen lemma. `batches` are these tokens, scored."""
        best_readings = chain.from_iterable(map(self._best_readings, batches))
        for (token, _), reading in zip(counted, best_readings, strict=True):
            yield token, _read_as(token, reading)

    def _best_readings(self, batch: ScoredBatch) -> Iterator[Reading]:
        places = np.searchsorted(self._words, batch.meanings.word)
        is_learnt = self._words[places] == batch.meanings.word
        frequency = self._frequency[places] * is_learnt
        in_telling_forms = self._in_telling_forms[places] * is_learnt

        support = self._corpus_support(batch.meanings, frequency, in_telling_forms)
        totals = batch.score + support[batch.meaning]
        totals[batch.doubtful & (frequency[batch.meaning] < 1)] = -np.inf
        highest = np.maximum.reduceat(totals, batch.bounds[:-1])
        winners = np.flatnonzero(totals == np.repeat(highest, np.diff(batch.bounds)))
        # Of equal scores, the reading that sorts last wins.
        last_winners = winners[np.searchsorted(winners, batch.bounds[1:]) - 1]
        return batch.readings(last_winners.tolist())

    def _corpus_support(
        self, meanings: Meanings, frequency: np.ndarray, in_telling_forms: np.ndarray
    ) -> np.ndarray:
        """What the rest of the corpus adds to the score of each word that a form may be."""
        weights = self._weights
        needs_other_forms = np.isin(meanings.pos, list(_NEEDS_OTHER_FORMS))
        evidence = np.where(needs_other_forms, frequency - meanings.frequency, frequency)
        is_unknown_adverb = (meanings.pos == "R") & ~meanings.form_has_readings
        evidence[is_unknown_adverb] = _UNKNOWN_ADVERB
        evidence[is_unknown_adverb & np.isin(meanings.last_letter, list("au"))] = 0
        weight = np.where(meanings.form_is_listed, weights.corpus, weights.corpus_if_unlisted)
        support = weight * np.log(evidence.clip(0) + _UNSEEN_FREQUENCY)
        lack = lack_of_telling_forms(meanings.pos, frequency, in_telling_forms)
        return support + weights.lacks_telling_forms * lack


def _read_as(token: Token, reading: Reading) -> Token:
    """The annotator's tag stays, unless the reading is of another part of speech."""
    tag = token.msd
    lemma = reading.lemma.lower() if token.form.islower() else reading.lemma
    if reading.tag[0] == tag[0] and counted_pos(reading.tag) == counted_pos(tag):
        return token.with_lemma(lemma)
    return token.with_lemma(lemma, reading.tag)
