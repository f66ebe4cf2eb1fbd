"""The one place that decides which word of the corpus a user means by what they typed."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from dmhr.api.run import Run
from dmhr.api.search import Search, bare_lemma, split_tag, tidied
from dmhr.core.progress import log
from dmhr.core.text import counted, is_reflexive, lemma_of, pos_of
from dmhr.errors import InputError
from dmhr.tokens.vocabulary.words import Vocabulary

if TYPE_CHECKING:
    import pandas as pd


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
    """The corpus has every headword. A vocabulary has the words that are common enough to model.

    Where a choice was made for the user, a note in the log says so.
    """

    def __init__(self, run: Run) -> None:
        self._run = run

    @cached_property
    def search(self) -> Search:
        if self._run.word_map:
            return Search(self._run.lexicon, self._run.word_map)
        from dmhr.api.forms import VocabularyLexicon

        forms = self._run.files.artefact("forms.parquet")
        return Search(VocabularyLexicon(self._run.vocabulary, forms))

    def readings(self, text: str) -> list[str]:
        """The headwords that the text may be, the likeliest first."""
        if readings := self.search.readings(text):
            return readings
        raise InputError(self.not_found(text))

    def not_found(self, text: str) -> str:
        where = "this corpus" if self._run.word_map else "this corpus's vocabulary"
        return f"`{text.strip()}` is not in {where}{_did_you_mean(self.search.guesses(text))}"

    def suggest(self, text: str) -> Suggestions:
        if readings := self.search.readings(text):
            return Suggestions(readings, self.search.respellings(text))
        return Suggestions([], self.search.guesses(text))

    def readings_of_all_forms(self, words: set[str]) -> dict[str, list[str]]:
        """The readings of each lemma and form of these headwords, in lower case."""
        forms = self._run.lexicon.forms_of(words)
        self._run.lexicon.prepare(forms)
        return self.search.readings_of_all(forms, words)

    def in_corpus(self, text: str, pos: str | None = None) -> Resolved:
        """The likeliest headword, of this part of speech if the text has such a reading."""
        counts = {word: self.search.lexicon.count_of(word) for word in self.readings(text)}
        return self._chosen(text, counts, pos)

    def in_vocabulary(self, text: str, pos: str | None = None) -> Resolved:
        """The same among the headwords that are common enough for the models."""
        return self.for_model(text, "headword", pos)

    def for_model(self, text: str, column: str, pos: str | None = None) -> Resolved:
        """The same for a model that counts this column. With `word`, it is the papers' word."""
        vocabulary = self._run.vocabulary_of(column)
        if vocabulary.count_of(exact := tidied(text)):
            return Resolved(text, exact)
        readings = self.readings(text)
        words = {reading: self._as_word_of(vocabulary, reading) for reading in readings}
        counts = {word: vocabulary.count_of(word) for word in words.values() if word}
        if not counts:
            raise InputError(self._too_rare(text, readings[0]))
        resolved = self._chosen(text, counts, pos)
        likeliest = readings[0]
        if not words[likeliest] and pos in (None, pos_of(likeliest)):
            log.warning("%s is too rare for the models. Showing %s.", likeliest, resolved.word)
        elif is_reflexive(likeliest) and likeliest != words[likeliest] == resolved.word:
            log.warning("The papers' word %s is the verb with and without `se`.", resolved.word)
        return resolved

    def pair_for_model(self, first: str, second: str, column: str) -> tuple[Resolved, Resolved]:
        """The second is of the first's part of speech, if it can be."""
        resolved = self.for_model(first, column)
        return resolved, self.for_model(second, column, pos_of(resolved.word))

    def pair_in_corpus(self, first: str, second: str) -> tuple[Resolved, Resolved]:
        resolved = self.in_corpus(first)
        return resolved, self.in_corpus(second, pos_of(resolved.word))

    def _as_word_of(self, vocabulary: Vocabulary, headword: str) -> str | None:
        word: str | None = headword
        if vocabulary.column == "word" and self._run.word_map:
            (word,) = self._run.word_map.commonest_words([headword])
        return word if word and vocabulary.count_of(word) else None

    def _chosen(self, text: str, counts: dict[str, int], pos: str | None) -> Resolved:
        """`counts` has the readings, the likeliest first."""
        readings = list(counts)
        word = next((reading for reading in readings if pos_of(reading) == pos), readings[0])
        if len(readings) > 1:
            listed = ", ".join(f"{reading} ({count:,})" for reading, count in counts.items())
            log.warning("`%s` can be %s. Showing %s.", text, listed, word)
        _, tag = split_tag(text.strip())
        if not tag and (meant := self._commoner_spelling(text, counts[word])):
            log.warning("Showing %s. Did you mean %s?", word, lemma_of(meant))
        return Resolved(text, word, tuple(reading for reading in readings if reading != word))

    def commoner_spellings(self, text: str, word: str) -> list[str]:
        """What may have been meant where the text was taken for `word`: `kuća`, for `kuca`."""
        _, tag = split_tag(text.strip())
        meant = None if tag else self._commoner_spelling(text, self.search.lexicon.count_of(word))
        return [meant] if meant else []

    def _commoner_spelling(self, text: str, count: int) -> str | None:
        for word in self.search.respellings(text)[:1]:
            if self.search.lexicon.count_of(word) > count:
                return word
        return None

    def _too_rare(self, text: str, word: str) -> str:
        if pos_of(word) == "Z":
            return f"`{text.strip()}` is punctuation, which the models leave out"
        count = self.search.lexicon.count_of(word)
        meant = self._commoner_spelling(bare_lemma(word), count)
        return (
            f"`{text.strip()}` is not in the models' vocabulary, since the corpus has {word} only "
            f"{counted(count, 'time')}{_did_you_mean([meant] if meant else [])}"
        )


def _did_you_mean(words: list[str]) -> str:
    lemmas = ", ".join(dict.fromkeys(map(lemma_of, words)))
    return f"; did you mean {lemmas}?" if lemmas else ""
