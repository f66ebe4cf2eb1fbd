"""The scored readings of many tokens as arrays, so that the corpus's two readings score once.

A *meaning* is a word that one form may be. The noun `fiškal` and the verb `fiškati` are two
meanings of `fiškala`, and each reading of each of that form's tokens belongs to one of them.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from dmhr.annotate.lemmas.candidates import CandidateScorer, FormFacts, ReadingScores
from dmhr.annotate.lemmas.lexicon import LemmaAndPos, Reading
from dmhr.annotate.lemmas.telling import is_telling
from dmhr.annotate.lemmas.token import Token
from dmhr.core.arrays import offsets
from dmhr.core.hashing import stable_ids

# The corpus's distinct tokens with their counts. Those of one lower-cased form are adjacent.
CountedTokens = Iterable[tuple[Token, int]]
# Lower-cased forms, each with its tokens and their counts.
Forms = list[tuple[str, list[tuple[Token, int]]]]

_FORMS_PER_BATCH = 2000


class Meanings(NamedTuple):
    """Each array has an item for each meaning."""

    word: np.ndarray  # a hash, since guessed words far outnumber the corpus's forms
    pos: np.ndarray
    frequency: np.ndarray  # the form's tokens that fall to this word
    is_telling: np.ndarray
    form_is_listed: np.ndarray  # in the lexicon's table
    form_has_readings: np.ndarray  # in the lexicon
    last_letter: np.ndarray  # of the form


class ScoredBatch(NamedTuple):
    """`meaning`, `score` and `doubtful` have an item for each reading, and the texts a line."""

    meanings: Meanings
    bounds: np.ndarray  # of each token's readings, which are sorted
    meaning: np.ndarray
    score: np.ndarray
    doubtful: np.ndarray
    lemmas: str
    tags: str

    def readings(self, numbers: list[int]) -> Iterator[Reading]:
        lemmas, tags = self.lemmas.split("\n"), self.tags.split("\n")
        return (Reading(lemmas[number], tags[number]) for number in numbers)


def batches_of_forms(counted: CountedTokens) -> Iterator[Forms]:
    forms: Forms = []
    for text, group in groupby(counted, key=lambda pair: pair[0].form.lower()):
        forms.append((text, list(group)))
        if len(forms) == _FORMS_PER_BATCH:
            yield forms
            forms = []
    if forms:
        yield forms


def scored_batch(scorer: CandidateScorer, forms: Forms) -> ScoredBatch:
    batch = _GrowingBatch()
    for text, counted_tokens in forms:
        form = scorer.facts_of(text, counted_tokens)
        batch.add(form, [(scorer.scores(token, form), count) for token, count in counted_tokens])
    return batch.finished()


class _GrowingBatch:
    def __init__(self) -> None:
        self._forms: list[FormFacts] = []
        self._meanings_per_form: list[int] = []
        # For each meaning.
        self._words: list[LemmaAndPos] = []
        self._frequencies: list[float] = []
        self._is_telling: list[bool] = []
        self._readings_per_token: list[int] = []
        # For each reading.
        self._readings: list[Reading] = []
        self._scores: list[float] = []
        self._meanings: list[int] = []

    def add(self, form: FormFacts, scored_tokens: list[tuple[ReadingScores, int]]) -> None:
        """Share the tokens among their possible words, by the odds of each word's best reading."""
        meaning_of_word: dict[LemmaAndPos, int] = {}
        for scores, occurrences in scored_tokens:
            best_odds: dict[int, float] = {}
            for reading, score in scores.items():
                word = reading.word
                if (meaning := meaning_of_word.get(word)) is None:
                    meaning = meaning_of_word[word] = self._new_meaning(form, word)
                self._meanings.append(meaning)
                odds = 0.0 if reading.doubtful else math.exp(score)
                if odds > best_odds.get(meaning, 0):
                    best_odds[meaning] = odds
            total_odds = sum(best_odds.values())
            for meaning, odds in best_odds.items():
                self._frequencies[meaning] += occurrences * odds / total_odds
            self._readings += scores
            self._scores += scores.values()
            self._readings_per_token.append(len(scores))
        self._forms.append(form)
        self._meanings_per_form.append(len(meaning_of_word))

    def _new_meaning(self, form: FormFacts, word: LemmaAndPos) -> int:
        self._words.append(word)
        self._frequencies.append(0.0)
        self._is_telling.append(is_telling(form, word))
        return len(self._words) - 1

    def finished(self) -> ScoredBatch:
        forms, repeats = self._forms, self._meanings_per_form
        meanings = Meanings(
            word=stable_ids(map("".join, self._words)),
            pos=np.array([pos for _, pos in self._words]),
            frequency=np.array(self._frequencies),
            is_telling=np.array(self._is_telling),
            form_is_listed=np.repeat([bool(form.table_lemma) for form in forms], repeats),
            form_has_readings=np.repeat([bool(form.lexicon_readings) for form in forms], repeats),
            last_letter=np.repeat([form.text[-1] for form in forms], repeats),
        )
        return ScoredBatch(
            meanings,
            bounds=offsets(np.array(self._readings_per_token)),
            meaning=np.array(self._meanings, np.int32),
            score=np.array(self._scores, np.float64),
            doubtful=np.array([reading.doubtful for reading in self._readings]),
            lemmas="\n".join([reading.lemma for reading in self._readings]),
            tags="\n".join([reading.tag for reading in self._readings]),
        )
