"""Choosing among a token's scored readings, with the help of the whole corpus.

`fiškala` may be a form of the noun `fiškal`, or of a verb `fiškati`. If the corpus also has
`fiškal` and `fiškalu`, the noun is likelier. So the corpus is read twice:

1. `learn` shares each token among the words that it may be, and sums each word's shares.
2. `choose` adds to a reading's score the log of its word's frequency in the *other* forms, and
   takes the best reading. It doubts a word that lacks the usual forms of its class.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from dmhr.annotate.lemmas.candidates import CandidateScorer, FormFacts, ReadingScores
from dmhr.annotate.lemmas.lexicon import LemmaAndPos, Lexicon, Reading, counted_pos
from dmhr.annotate.lemmas.telling import is_telling, lack_of_telling_forms
from dmhr.annotate.lemmas.token import Token
from dmhr.annotate.lemmas.weights import DEFAULT_WEIGHTS, Weights

# The corpus's distinct tokens with their counts. Those of one lower-cased form are adjacent.
CountedTokens = Iterable[tuple[Token, int]]

_UNSEEN_FREQUENCY = 0.02  # of a word that has no other form in the corpus
# Words of these classes must show themselves in other forms. An adverb, say, has no others.
_NEEDS_OTHER_FORMS = "NAVPXY"
# An unknown adverb is often a mistagged vocative or verb, so it counts as this many tokens however
# frequent it is, and as none if it ends in -a or -u.
_UNKNOWN_ADVERB = 0.3


class _ScoredToken(NamedTuple):
    token: Token
    occurrences: int
    scores: ReadingScores


class Chooser:
    def __init__(self, lexicon: Lexicon, weights: Weights = DEFAULT_WEIGHTS) -> None:
        self._scorer = CandidateScorer(lexicon, weights)
        self._weights = weights
        self._frequency: dict[LemmaAndPos, float] = defaultdict(float)
        self._in_telling_forms: dict[LemmaAndPos, float] = defaultdict(float)

    def learn(self, counted: CountedTokens) -> None:
        """Estimate each word's frequency, sharing a token among the words that it may be."""
        for form, scored_tokens in self._scored_by_form(counted):
            for word, frequency in _expected_frequencies(scored_tokens).items():
                self._frequency[word] += frequency
                if is_telling(form, word):
                    self._in_telling_forms[word] += frequency

    def choose(self, counted: CountedTokens) -> Iterator[tuple[Token, Token]]:
        """Each token, and the token with its chosen lemma."""
        for form, scored_tokens in self._scored_by_form(counted):
            support = self._corpus_support(form, scored_tokens)
            for token, _, scores in scored_tokens:
                # Of equal scores, the reading that sorts last wins.
                _, best = max(
                    (score + support[reading.word], reading)
                    for reading, score in scores.items()
                    if not reading.doubtful or self._frequency.get(reading.word, 0) >= 1
                )
                yield token, _read_as(token, best)

    def _scored_by_form(
        self, counted: CountedTokens
    ) -> Iterator[tuple[FormFacts, list[_ScoredToken]]]:
        for text, group in groupby(counted, key=lambda pair: pair[0].form.lower()):
            counted_tokens = list(group)
            form = self._scorer.facts_of(text, counted_tokens)
            scored_tokens = [
                _ScoredToken(token, count, self._scorer.scores(token, form))
                for token, count in counted_tokens
            ]
            yield form, scored_tokens

    def _corpus_support(
        self, form: FormFacts, scored_tokens: list[_ScoredToken]
    ) -> dict[LemmaAndPos, float]:
        """What the rest of the corpus adds to the score of each word that the form may be."""
        weight = self._weights.corpus if form.table_lemma else self._weights.corpus_if_unlisted
        support = {}
        for word, frequency_in_this_form in _expected_frequencies(scored_tokens).items():
            _, pos = word
            frequency = self._frequency.get(word, 0)
            if pos == "R" and not form.lexicon_readings:
                frequency = 0 if form.text[-1] in "au" else _UNKNOWN_ADVERB
            elif pos in _NEEDS_OTHER_FORMS:
                frequency -= frequency_in_this_form
            support[word] = weight * math.log(max(frequency, 0) + _UNSEEN_FREQUENCY)
            lack = lack_of_telling_forms(
                pos, self._frequency.get(word, 0), self._in_telling_forms.get(word, 0)
            )
            support[word] += self._weights.lacks_telling_forms * lack
        return support


def _expected_frequencies(scored_tokens: list[_ScoredToken]) -> dict[LemmaAndPos, float]:
    """Share the tokens among their possible words, by the odds of each word's best reading."""
    frequencies: dict[LemmaAndPos, float] = defaultdict(float)
    for _, occurrences, scores in scored_tokens:
        odds_by_word: dict[LemmaAndPos, float] = defaultdict(float)
        for reading, score in scores.items():
            word = reading.word
            odds = 0.0 if reading.doubtful else math.exp(score)
            odds_by_word[word] = max(odds_by_word[word], odds)
        total_odds = sum(odds_by_word.values())
        for word, odds in odds_by_word.items():
            frequencies[word] += occurrences * odds / total_odds
    return frequencies


def _read_as(token: Token, reading: Reading) -> Token:
    """The annotator's tag stays, unless the reading is of another part of speech."""
    tag = token.msd
    lemma = reading.lemma.lower() if token.form.islower() else reading.lemma
    if reading.tag[0] == tag[0] and counted_pos(reading.tag) == counted_pos(tag):
        return token.with_lemma(lemma)
    return token.with_lemma(lemma, reading.tag)
