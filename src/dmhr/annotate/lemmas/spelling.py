"""From a lemma as the treebanks spell it to the lemma as a dictionary prints it.

The lemmas may be the chosen ones or a corpus's own. A `Speller` counts the corpus's tokens, and
gives `SpellingTable`: a small table that respells any token without the lexicon.
"""

from enum import StrEnum
from typing import NamedTuple

from dmhr.annotate.lemmas.adjectives import DOUBTFUL_ENDINGS, Adjectives
from dmhr.annotate.lemmas.grammar import data_rows, misspelt
from dmhr.annotate.lemmas.lexicon import Lexicon
from dmhr.annotate.lemmas.token import Token

_SINGULAR_ENDINGS = ("i", "u", "o", "om")
_NUMBER = slice(3, 4)  # in a noun's tag
_VOWELS = frozenset("aeiou")


class Change(StrEnum):
    """Why a lemma is respelled, which says to which of its tokens that applies."""

    MISSPELT = "misspelt"
    PLURAL = "plural"
    DEFINITE = "definite"
    DEFINITE_BESIDE_PARTICIPLE = "definite beside a participle"


class Spelling(NamedTuple):
    printed: str
    change: Change


class SpellingTable(dict[str, Spelling]):
    """By the treebank's lemma, in lower case."""

    def applied(self, token: Token) -> Token:
        lemma = token.lemma.lower()
        spelling = self.get(lemma)
        if spelling and _applies(spelling.change, token.form.lower(), lemma, token.msd):
            return token.with_lemma(spelling.printed)
        return token


def _applies(change: Change, form: str, lemma: str, tag: str) -> bool:
    match change:
        case Change.MISSPELT:
            return tag.startswith(("Nc", "A", "R"))
        case Change.PLURAL:
            # `novina` (a novelty) is a word too, and has the forms that only a singular can have.
            is_nominative_singular = form == lemma and tag[_NUMBER] == "s"
            is_singular = is_nominative_singular or form.endswith(_SINGULAR_ENDINGS)
            return tag.startswith("N") and not is_singular
        case Change.DEFINITE:
            return tag.startswith("A")
        case Change.DEFINITE_BESIDE_PARTICIPLE:
            # `osnovan` and `osnovana` (founded) are another word than `osnovni` and `osnovna`.
            return tag.startswith("A") and not form.startswith(lemma)


def may_be_respelled(lemma: str) -> bool:
    """A `Speller` learns nothing from other lemmas. Only the last two letters matter."""
    return lemma.endswith(DOUBTFUL_ENDINGS) or _may_lack_fleeting_a(lemma)


def _may_lack_fleeting_a(lemma: str) -> bool:
    return len(lemma) > 1 and _VOWELS.isdisjoint(lemma[-2:])


class Speller:
    def __init__(self, lexicon: Lexicon) -> None:
        self._adjectives = Adjectives(lexicon)
        self._with_fleeting_a: dict[str, str] = {}  # the nominative of a lemma that lacks its a
        self._seen_without_a: set[str] = set()

    def count(self, token: Token, occurrences: int) -> None:
        form, lemma, tag = token.form.lower(), token.lemma.lower(), token.msd
        if tag.startswith("A"):
            self._adjectives.count(form, lemma, occurrences)
        elif tag.startswith("Nc") and _may_lack_fleeting_a(lemma):
            if form == lemma:
                self._seen_without_a.add(lemma)
            elif form == f"{lemma[:-1]}a{lemma[-1]}":
                self._with_fleeting_a[lemma] = form

    def spellings(self) -> SpellingTable:
        spellings = SpellingTable()
        for lemma, definite in self._adjectives.definite_forms().items():
            if self._adjectives.is_participle_too(lemma):
                spellings[lemma] = Spelling(definite, Change.DEFINITE_BESIDE_PARTICIPLE)
            else:
                spellings[lemma] = Spelling(definite, Change.DEFINITE)
        for lemma, nominative in self._with_fleeting_a.items():
            if lemma not in self._seen_without_a:
                spellings[lemma] = Spelling(nominative, Change.MISSPELT)
        for wrong, right in misspelt().items():
            spellings[wrong] = Spelling(right, Change.MISSPELT)
        for row in data_rows("plurals.txt"):
            for plural in row:
                spellings[f"{plural[:-1]}a"] = Spelling(plural, Change.PLURAL)
        return spellings
