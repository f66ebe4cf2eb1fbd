"""Which of the corpus's headwords a dictionary's entry, or a word in a decision, stands for."""

import re
from collections import defaultdict
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from dmhr.annotate.lemmas.grammar import misspelt
from dmhr.core.text import is_name, is_reflexive, lemma_of, pos_of
from dmhr.dictionary.entries import lemma_in
from dmhr.tokens.headwords.word_map import WordMap
from dmhr.tokens.vocabulary.words import Vocabulary

_FLEETING_A = re.compile(r"(.+[^aeiou])a([^aeiou])")
# What becomes of the consonants that meet when the `a` is gone: težak, teški; koristan, korisni.
_ASSIMILATIONS = {"žk": "šk", "zk": "sk", "dk": "tk", "bk": "pk", "stn": "sn"}
# One of the papers' words stands for itself if this share of its tokens have it as their headword.
_LEAST_SHARE_OF_TOKENS = 0.2


def definite_forms(adjective: str) -> set[str]:
    """What its definite form may be. The wrong guesses are not words, and so match nothing."""
    if adjective.endswith("i"):
        return {adjective}
    forms = {adjective + "i"}
    if adjective.endswith("o"):  # zreo, topao, cio
        forms |= {adjective[:-1] + "li", re.sub("ao$", "li", adjective)}
        forms.add(re.sub("io$", "ijeli", adjective))
    elif match := _FLEETING_A.fullmatch(adjective):
        shortened = match[1] + match[2]
        forms.add(shortened + "i")
        for meeting, assimilated in _ASSIMILATIONS.items():
            if shortened.endswith(meeting):
                forms.add(shortened.removesuffix(meeting) + assimilated + "i")
    return forms


class Spellings:
    """`word_map` links the papers' words to headwords. A run of an earlier release has none."""

    def __init__(self, vocabulary: Vocabulary, word_map: WordMap | None = None) -> None:
        self.vocabulary, self._word_map = vocabulary, word_map

    def headwords(self, lemma: str, pos: str) -> list[str]:
        """Those of the vocabulary that spell this word, the commonest first."""
        word = f"{lemma}_{pos}"
        spellings = {word} if word in self.vocabulary.index else set()
        if pos == "A":
            for form in definite_forms(lemma):
                spellings.update(self._adjectives.get(form, ()))
        if not spellings and word in self._respelled:
            return [self._respelled[word]]
        return sorted(spellings, key=lambda each: (-self.vocabulary.count_of(each), each))

    def key(self, text: str, pos: str) -> str:
        """The same for every spelling of a word."""
        lemma = lemma_in(text)
        headwords = self.headwords(lemma, pos)
        return lemma_of(headwords[0]) if headwords else lemma

    def as_headword(self, word: str) -> str:
        """What one of the papers' words is called now: `mozg_N` is `mozak_N`."""
        if self._word_map is None:
            return word
        partners = self._word_map.headwords_of(word)
        if not partners and (mended := misspelt().get(lemma_of(word))):
            partners = self._word_map.headwords_of(f"{mended}_{pos_of(word)}")
        partners = [partner for partner in partners if not is_name(partner.word)] or partners
        tokens = dict(partners)
        if tokens.get(word, 0) >= _LEAST_SHARE_OF_TOKENS * sum(tokens.values()):
            return word
        return partners[0].word

    @cached_property
    def _adjectives(self) -> dict[str, list[str]]:
        by_definite_form = defaultdict(list)
        for word in self.vocabulary.words:
            if pos_of(word) == "A" and not is_name(word):
                for form in definite_forms(lemma_of(word)):
                    by_definite_form[form].append(word)
        return by_definite_form

    @cached_property
    def _respelled(self) -> dict[str, str]:
        """The commonest headword of each word that is spelled otherwise, names and `se` aside."""
        if self._word_map is None:
            return {}
        table = self._word_map.table
        table = table.filter(pc.not_equal(table["word"], table["headword"]))
        known = pa.array(self.vocabulary.words, table["headword"].type)
        table = table.filter(pc.is_in(table["headword"], known)).sort_by("count")
        pairs = zip(table["word"].to_pylist(), table["headword"].to_pylist(), strict=True)
        return {
            word: headword
            for word, headword in pairs
            if not is_name(headword) and not is_reflexive(headword)
        }
