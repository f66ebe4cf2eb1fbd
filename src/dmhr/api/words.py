"""The one place that decides which word of the corpus a user means by what they typed."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from dmhr.api.run import Run
from dmhr.api.search import VOCABULARY_TAGS, Search, cleaned, split_tag
from dmhr.core.progress import log
from dmhr.core.text import is_name, lemma_of, pos_of
from dmhr.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

# The corpus index has punctuation too.
_INDEX_TAGS = VOCABULARY_TAGS + "Z"


class Resolved(NamedTuple):
    """What was typed, the word that was taken for it, and the other words that it may be."""

    typed: str
    word: str
    others: tuple[str, ...] = ()


class Suggestions(NamedTuple):
    """For a search box: the words that a text is, and those that it may be a misspelling of."""

    readings: list[str]
    guesses: list[str]


def about(table: "pd.DataFrame", *words: Resolved) -> "pd.DataFrame":
    """The table, with the words that it is about in `attrs["words"]`."""
    table.attrs["words"] = list(words)
    return table


class Resolver:
    """The vocabulary has the words that models know. The corpus index has every word.

    Where a choice was made for the user, a note in the log says so.
    """

    def __init__(self, run: Run) -> None:
        self._run = run

    @cached_property
    def search(self) -> Search:
        forms = self._run.files.artefact("forms.parquet")
        return Search(self._run.vocabulary, forms, self._run.count_of)

    def readings(self, text: str) -> list[str]:
        """The words of the vocabulary that the text may be, the likeliest first."""
        if readings := self.search.readings(text):
            return readings
        guesses = ", ".join(dict.fromkeys(map(lemma_of, self.search.guesses(text))))
        hint = f"; did you mean {guesses}?" if guesses else ""
        raise InputError(f"`{text.strip()}` is not in this corpus's vocabulary{hint}")

    def suggest(self, text: str) -> Suggestions:
        if readings := self.search.readings(text):
            return Suggestions(readings, self.search.respellings(text))
        return Suggestions(self.with_lemma(text), self.search.guesses(text))

    def in_vocabulary(self, text: str, pos: str | None = None) -> Resolved:
        """The likeliest reading, of this part of speech if the text has such a reading."""
        readings = self.readings(text)
        word = next((reading for reading in readings if pos_of(reading) == pos), readings[0])
        if len(readings) > 1:
            counted = ", ".join(f"{each} ({self._run.count_of(each):,})" for each in readings)
            log.warning("`%s` can be %s. Showing %s.", text, counted, word)
        if "_" not in text:
            self._note_commoner_spelling(text, word)
        return Resolved(text, word, tuple(reading for reading in readings if reading != word))

    def in_corpus(self, text: str, pos: str | None = None) -> Resolved:
        """The same for the corpus index, which has rare words and tells reflexive verbs apart."""
        if self._run.index.count_of(text):
            return Resolved(text, text)
        if not self.search.readings(text) and (rare := self.with_lemma(text)):
            return Resolved(text, rare[0], tuple(rare[1:]))
        return self._as_headword(self.in_vocabulary(text, pos))

    def for_model(self, text: str, column: str, pos: str | None = None) -> Resolved:
        """The same for a model that counts this column."""
        if column == "headword" and self._run.headwords.count_of(text):
            return Resolved(text, text)
        resolved = self.in_vocabulary(text, pos)
        if column == "word" or self._run.headwords.count_of(resolved.word):
            return resolved
        return self._as_headword(resolved)

    def pair_in_vocabulary(self, first: str, second: str) -> tuple[Resolved, Resolved]:
        """The second is of the first's part of speech, if it can be."""
        resolved = self.in_vocabulary(first)
        return resolved, self.in_vocabulary(second, pos_of(resolved.word))

    def pair_in_corpus(self, first: str, second: str) -> tuple[Resolved, Resolved]:
        resolved = self.in_corpus(first)
        return resolved, self.in_corpus(second, pos_of(resolved.word))

    def with_lemma(self, text: str) -> list[str]:
        """The words of the corpus index that have this lemma, the commonest first."""
        lemma, tag = split_tag(text)
        if tag and tag in _INDEX_TAGS:
            candidates = [f"{cleaned(lemma)}_{tag}"]
        else:
            candidates = [f"{cleaned(text)}_{any_tag}" for any_tag in _INDEX_TAGS]
        if word_map := self._run.word_map:
            candidates += [each.word for word in candidates for each in word_map.headwords_of(word)]
        counts = {word: self._run.index.count_of(word) for word in candidates}
        return sorted((word for word in counts if counts[word]), key=lambda word: -counts[word])

    def _note_commoner_spelling(self, text: str, word: str) -> None:
        respellings = self.search.respellings(text)
        if respellings and self._run.count_of(respellings[0]) > self._run.count_of(word):
            log.warning("Showing %s. Did you mean %s?", word, lemma_of(respellings[0]))

    def _as_headword(self, resolved: Resolved) -> Resolved:
        """The commonest headword of a papers' word: `smijati` means `smijati se`."""
        word_map = self._run.word_map
        headwords = [each.word for each in word_map.headwords_of(resolved.word)] if word_map else []
        if not headwords or ("_" in resolved.typed and resolved.word in headwords):
            return resolved
        first, *others = sorted(headwords, key=is_name)
        return Resolved(resolved.typed, first, (*others, *resolved.others))
