"""The user's dictionary, as far as the corpus has its words."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from dmhr.core.text import pos_of
from dmhr.dictionary.entries import lemma_in
from dmhr.dictionary.model import HEADWORD, LEMMA, Entry, synonym_pairs
from dmhr.tokens.vocabulary.words import Vocabulary

# The last letter of a synset's id, where the dictionary gives no part of speech.
_UNKNOWN = "u"


class KnownSynsets:
    def __init__(self, entries: list[Entry], vocabulary: Vocabulary) -> None:
        self.entries, self._vocabulary = entries, vocabulary
        self.written = self._texts(LEMMA)  # each synset's members, as its owner wrote them

    def _texts(self, kind: str) -> dict[str, list[str]]:
        texts = defaultdict(list)
        for entry in self.entries:
            if entry.kind == kind:
                texts[entry.synset].append(entry.text)
        return dict(texts)

    @cached_property
    def lemmas(self) -> dict[str, list[str]]:
        """Each synset's members, as the corpus would spell them."""
        return {synset: _lemmas_in(texts) for synset, texts in self.written.items()}

    @cached_property
    def members(self) -> dict[str, list[str]]:
        """The words of each synset that the vocabulary has."""
        in_corpus = {synset: self._words_in_corpus(synset) for synset in sorted(self.lemmas)}
        return {synset: words for synset, words in in_corpus.items() if words}

    def _words_in_corpus(self, synset: str) -> list[str]:
        """Of an unknown part of speech, the one that gives the most words, then the commonest."""
        options = []
        for pos in "NAVR" if synset[-1] == _UNKNOWN else synset[-1].upper():
            words = (f"{lemma}_{pos}" for lemma in self.lemmas[synset])
            options.append([word for word in words if word in self._vocabulary.index])
        return max(options, key=self._support)

    def _support(self, words: list[str]) -> tuple[int, int]:
        return len(words), sum(map(self._vocabulary.count_of, words))

    def letter(self, synset: str) -> str:
        """Its part of speech. Where the dictionary gives none, the corpus does."""
        if synset[-1] == _UNKNOWN and synset in self.members:
            return pos_of(self.members[synset][0]).lower()
        return synset[-1]

    def exported_id(self, synset: str) -> str:
        return synset[:-1] + self.letter(synset)

    @cached_property
    def words(self) -> set[str]:
        return {word for words in self.members.values() for word in words}

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        written_heads = self._texts(HEADWORD)
        pairs = set()
        for synset, words in self.members.items():
            heads = None
            if synset in written_heads:
                pos = pos_of(words[0])
                heads = [f"{lemma}_{pos}" for lemma in _lemmas_in(written_heads[synset])]
            pairs |= synonym_pairs(words, heads)
        return pairs

    def lists(self, first: str, second: str) -> bool:
        """The dictionary calls the two words synonyms."""
        return (min(first, second), max(first, second)) in self._pairs

    @cached_property
    def _synsets_by_lemma(self) -> dict[str, list[str]]:
        synsets = defaultdict(list)
        for synset, lemmas in self.lemmas.items():
            for lemma in lemmas:
                synsets[lemma].append(synset)
        return synsets

    def synsets_with(self, lemma: str, letter: str = _UNKNOWN) -> list[str]:
        """Those that have the lemma, and may be of that part of speech."""
        synsets = self._synsets_by_lemma.get(lemma, [])
        if letter == _UNKNOWN:
            return synsets
        return [synset for synset in synsets if self.letter(synset) in (letter, _UNKNOWN)]

    def has_synset(self, texts: Iterable[str], letter: str) -> bool:
        """One synset of that part of speech has them all."""
        synsets = [set(self.synsets_with(lemma_in(text), letter)) for text in texts]
        return bool(set.intersection(*synsets))


def _lemmas_in(texts: list[str]) -> list[str]:
    """`skupljati/skupiti` is two."""
    return sorted({lemma_in(part) for text in texts for part in text.split("/")})
