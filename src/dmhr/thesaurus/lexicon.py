"""The user's dictionary, as far as the corpus has its words."""

from collections import defaultdict
from functools import cached_property
from itertools import combinations

from dmhr.core.text import lemma_of
from dmhr.dictionary.entries import lemma_in
from dmhr.dictionary.synonyms import Entry
from dmhr.tokens.vocabulary.words import Vocabulary


class KnownSynsets:
    def __init__(self, entries: list[Entry], vocabulary: Vocabulary) -> None:
        self.entries, self._vocabulary = entries, vocabulary
        self.written: dict[str, list[str]] = defaultdict(list)
        for entry in entries:
            if entry.kind == "lemma":
                self.written[entry.synset].append(entry.text)

    @cached_property
    def lemmas(self) -> dict[str, list[str]]:
        """Each synset's members. `skupljati/skupiti` is two."""
        return {
            synset: sorted({lemma_in(part) for text in texts for part in text.split("/")})
            for synset, texts in self.written.items()
        }

    @cached_property
    def members(self) -> dict[str, list[str]]:
        """The words of each synset that the vocabulary has."""
        found = {synset: self._words(synset) for synset in sorted(self.lemmas)}
        return {synset: words for synset, words in found.items() if words}

    def letter(self, synset: str) -> str:
        """Where the dictionary gives no part of speech, the corpus does."""
        words = self.members.get(synset) if synset[-1] == "u" else None
        return words[0][-1].lower() if words else synset[-1]

    def _words(self, synset: str) -> list[str]:
        options = [
            [
                word
                for lemma in self.lemmas[synset]
                if (word := f"{lemma}_{pos}") in self._vocabulary.index
            ]
            for pos in ("NAVR" if synset[-1] == "u" else synset[-1].upper())
        ]
        return max(options, key=lambda own: (len(own), sum(map(self._vocabulary.count_of, own))))

    @cached_property
    def words(self) -> set[str]:
        return {word for words in self.members.values() for word in words}

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return {pair for words in self.members.values() for pair in combinations(sorted(words), 2)}

    def lists(self, first: str, second: str) -> bool:
        return (min(first, second), max(first, second)) in self._pairs

    def has_synset(self, words: list[str]) -> bool:
        lemmas = set(map(lemma_of, words))
        return any(lemmas.issubset(own) for own in self.lemmas.values())
