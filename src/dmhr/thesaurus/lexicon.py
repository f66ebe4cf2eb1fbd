"""The user's dictionary, as far as the corpus has its words."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from dmhr.core.text import lemma_of, plain_verb, pos_of
from dmhr.dictionary.entries import ILI_ID, is_princetons, lemma_in, plain_id
from dmhr.dictionary.ili import IliMap
from dmhr.dictionary.model import FORMER_ID, HEADWORD, ILI, LEMMA, OWNERS_ID, Entry, synonym_pairs
from dmhr.thesaurus.spellings import Spellings
from dmhr.tokens.headwords.word_map import WordMap
from dmhr.tokens.vocabulary.words import Vocabulary

# The last letter of a synset's id, where the dictionary gives no part of speech.
_UNKNOWN = "u"


class KnownSynsets:
    """`load_ili_map` is called only when an interlingual id is needed, since it may download."""

    def __init__(
        self,
        entries: list[Entry],
        vocabulary: Vocabulary,
        word_map: WordMap | None = None,
        load_ili_map: Callable[[], IliMap] = IliMap,
    ) -> None:
        self.entries, self._vocabulary, self._load_ili_map = entries, vocabulary, load_ili_map
        self.spellings = Spellings(vocabulary, word_map)
        self._texts: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for synset, kind, text in entries:
            self._texts[kind].setdefault(synset, []).append(text)
        # Each synset's members, as its owner wrote them. A synset may have none.
        self.written: dict[str, list[str]] = {entry.synset: [] for entry in entries}
        self.written |= self.texts(LEMMA)

    def texts(self, kind: str) -> dict[str, list[str]]:
        """The entries of one kind, by synset."""
        return self._texts[kind]

    # Ids

    @cached_property
    def _owners_ids(self) -> dict[str, str]:
        return {synset: texts[0] for synset, texts in self.texts(OWNERS_ID).items()}

    @cached_property
    def _by_owners_id(self) -> dict[str, str]:
        return {owners_id: synset for synset, owners_id in self._owners_ids.items()}

    @cached_property
    def _by_former_id(self) -> dict[str, str]:
        return {name: synset for synset, names in self.texts(FORMER_ID).items() for name in names}

    def shown_id(self, synset: str) -> str:
        """What its owner calls it."""
        return self._owners_ids.get(synset, synset)

    def exported_id(self, synset: str) -> str:
        return synset[:-1] + self.letter(synset)

    @cached_property
    def ili_map(self) -> IliMap:
        return self._load_ili_map()

    @cached_property
    def ili_by_synset(self) -> dict[str, str]:
        """WN-LMF states its links. Elsewhere, an id such as 00001740-n is Princeton's."""
        if self._owners_ids:
            return {synset: texts[0] for synset, texts in self.texts(ILI).items()}
        if not any(map(is_princetons, self.written)):
            return {}
        links = self.ili_map.ili_by_synset
        return {synset: links[synset] for synset in self.written if synset in links}

    @cached_property
    def _by_ili(self) -> dict[str, str]:
        return {ili: synset for synset, ili in reversed(self.ili_by_synset.items())}

    def find(self, name: str) -> str | None:
        """The synset with this id of ours, this id of its owner's, or this interlingual id."""
        if name in self._by_owners_id:
            return self._by_owners_id[name]
        if ILI_ID.fullmatch(name):
            return self._by_ili.get(name)
        return plain_id(name) if plain_id(name) in self.written else self._by_former_id.get(name)

    # Words

    @cached_property
    def lemmas(self) -> dict[str, list[str]]:
        """Each synset's members, in lower case and without remarks or tone marks."""
        return {synset: _lemmas_in(texts) for synset, texts in self.written.items()}

    @cached_property
    def _all_lemmas(self) -> set[str]:
        return {lemma for lemmas in self.lemmas.values() for lemma in lemmas}

    def _headwords(self, lemma: str, pos: str) -> list[str]:
        """A dictionary that never writes this verb with `se` may mean the reflexive one by it."""
        headwords = self.spellings.headwords(lemma, pos)
        if not headwords and pos == "V" and f"{lemma} se" not in self._all_lemmas:
            return self.spellings.headwords(f"{lemma} se", pos)
        return headwords

    def _words(self, lemmas: list[str], pos: str) -> list[str]:
        return sorted({word for lemma in lemmas for word in self._headwords(lemma, pos)})

    @cached_property
    def members(self) -> dict[str, list[str]]:
        """The words of each synset that the vocabulary has, under whichever spelling."""
        in_corpus = {synset: self._words_in_corpus(synset) for synset in sorted(self.lemmas)}
        return {synset: words for synset, words in in_corpus.items() if words}

    def _words_in_corpus(self, synset: str) -> list[str]:
        """Of an unknown part of speech, the one that gives the most words, then the commonest."""
        tags = "NAVR" if synset[-1] == _UNKNOWN else synset[-1].upper()
        return max((self._words(self.lemmas[synset], pos) for pos in tags), key=self._support)

    def _support(self, words: list[str]) -> tuple[int, int]:
        return len(words), sum(map(self._vocabulary.count_of, words))

    def letter(self, synset: str) -> str:
        """Its part of speech. Where the dictionary gives none, the corpus does."""
        if synset[-1] == _UNKNOWN and synset in self.members:
            return pos_of(self.members[synset][0]).lower()
        return synset[-1]

    @cached_property
    def words(self) -> set[str]:
        return {word for words in self.members.values() for word in words}

    def has(self, word: str) -> bool:
        """The dictionary has the word, or the same verb with or without `se`."""
        if pos_of(word) != "V":
            return word in self.words
        plain = lemma_of(plain_verb(word))
        return any(self.synsets_with(lemma, "v") for lemma in (plain, f"{plain} se"))

    @cached_property
    def _heads(self) -> dict[str, list[str]]:
        """The headwords of a table's rows."""
        return {synset: _lemmas_in(texts) for synset, texts in self.texts(HEADWORD).items()}

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        pairs = set()
        for synset, words in self.members.items():
            heads = self._heads.get(synset)
            pairs |= synonym_pairs(words, heads and self._words(heads, pos_of(words[0])))
        return pairs

    def lists(self, first: str, second: str) -> bool:
        """The dictionary calls the two words synonyms."""
        return (min(first, second), max(first, second)) in self._pairs

    @cached_property
    def _verb_pairs(self) -> set[tuple[str, str]]:
        """Without their `se`, and whether or not the corpus has them."""
        pairs = set()
        for synset, lemmas in self.lemmas.items():
            if synset[-1] in ("v", _UNKNOWN):
                heads = self._heads.get(synset)
                pairs |= synonym_pairs(_as_plain_verbs(lemmas), heads and _as_plain_verbs(heads))
        return pairs

    def covers(self, first: str, second: str) -> bool:
        """It lists the two, or would but for a `se` or for `ije` in place of `je`."""
        plain_pair = tuple(sorted([plain_verb(first), plain_verb(second)]))
        if self.lists(first, second) or plain_pair in self._verb_pairs:
            return True
        with_je = first.replace("ije", "je"), second.replace("ije", "je")  # slijedeći, sljedeći
        return self.lists(with_je[0], second) or self.lists(first, with_je[1])

    @cached_property
    def _synsets_by_lemma(self) -> dict[str, list[str]]:
        synsets = defaultdict(list)
        for synset, lemmas in self.lemmas.items():
            for lemma in {*lemmas, *map(lemma_of, self.members.get(synset, []))}:
                synsets[lemma].append(synset)
        return synsets

    def synsets_with(self, lemma: str, letter: str = _UNKNOWN) -> list[str]:
        """Those that have the lemma under any spelling, and may be of that part of speech."""
        synsets = self._synsets_by_lemma.get(lemma, [])
        if letter == _UNKNOWN:
            return synsets
        return [synset for synset in synsets if self.letter(synset) in (letter, _UNKNOWN)]


def _lemmas_in(texts: list[str]) -> list[str]:
    """`skupljati/skupiti` is two."""
    return sorted({lemma_in(part) for text in texts for part in text.split("/")})


def _as_plain_verbs(lemmas: list[str]) -> list[str]:
    return [plain_verb(f"{lemma}_V") for lemma in lemmas]
