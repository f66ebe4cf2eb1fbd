"""The nine filters of Šnajder et al. (2013, section 4), two for other languages and garbled text,
and the size limits.

Each distinct token is described once, by a few letters. A sentence's traits are its tokens'
letters joined, so that every filter only counts letters in a string.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from dmhr.core.memo import Memo
from dmhr.corpus.language import other_language
from dmhr.corpus.wordlists import is_forum_or_blog, word_list

WORD, DIACRITIC, CYRILLIC, SYMBOL = "wdyx"
CROATIAN, SERBIAN, FOREIGN, UNMARKED = "csfu"
IJEKAVIAN = "j"
SHARED = "b"  # both Serbian and Slovene, as many ekavian words are

_LETTER = re.compile(r"[^\W\d_]")
_DIACRITIC = re.compile("[čćđšžČĆĐŠŽ]")
# Serbian has `e` for these, except in loans such as premijer, klijent and objekt.
_IJEKAVIAN = re.compile(
    r"[bcdmpstv]je(?![mv]|k[at]|din|dn)\w|[bcdlmnprstv]ije(?![mvr]|nt)\w|vrijeme"
)
# In so many words, a Croatian text would show its ijekavian forms.
_TELLING_WORDS = 40
_CYRILLIC = re.compile("[\u0400-\u052f]")
# Anything but Latin letters, digits and the signs of ordinary prose; an address; an emoticon.
_SYMBOL = re.compile(
    "[^ 0-9A-Za-z\u00c0-\u024f\u02bc\u0300-\u036f\u1e00-\u1eff\u03b1-\u03c9"
    ".,;:!?…'\"`´()\\[\\]/%‰&+€$£§°ºª²³¼½¾µ«»‹›−±×·•▪‣◦●■\u2010-\u2015\u2018-\u201f-]"
    r"|://|^www\.|^&#?\w+;$|^[:;]-?[()DP]+$"
)


@dataclass(frozen=True)
class Filters:
    """The `filters` settings. Each check gives the reason for a drop, or None."""

    disabled: list[str]
    min_document_words: int
    max_serbian_rate: float
    min_sentence_words: int
    max_foreign_share: float
    max_sentence_tokens: int
    max_token_characters: int

    def over_limit(self, forms: list[str]) -> str | None:
        if len(forms) > self.max_sentence_tokens:
            return "long_sentence"
        return "long_token" if max(map(len, forms)) > self.max_token_characters else None

    def judge_document(
        self, url: str, sentences: list[str], continued: bool, text: Callable[[], str]
    ) -> str | None:
        traits = "".join(sentences)
        words = traits.count(WORD)
        # A Slovene quotation costs its own sentence, not the whole document.
        serbian = sum(
            sentence.count(SERBIAN)
            for sentence in sentences
            if SERBIAN in sentence
            and sentence.count(FOREIGN) - sentence.count(SHARED) <= sentence.count(CROATIAN)
        )
        forum_or_blog = bool(url) and is_forum_or_blog(url)
        # The end of a very long document may be a few words, which say nothing about it.
        if continued and words < self.min_document_words:
            return self._first(forum_or_blog=forum_or_blog)
        ijekavian = traits.count(IJEKAVIAN)
        # One such word may be a name, a quotation or a homograph: Crvena zvezda, dva deci.
        outweighs = 2 * serbian > ijekavian and (serbian > 1 or words >= _TELLING_WORDS)
        if self.max_serbian_rate and not outweighs:
            serbian = 0
        reason = self._first(
            forum_or_blog=forum_or_blog,
            short_document=words < self.min_document_words,
            serbian=serbian > self.max_serbian_rate * words or 2 * traits.count(CYRILLIC) > words,
            no_diacritics=DIACRITIC not in traits,
            no_croatian_word=CROATIAN not in traits,
        )
        # The identifier is slow, and text with many ijekavian words needs none.
        if reason or "other_language" in self.disabled or ijekavian > max(words / 100, 2):
            return reason
        return "other_language" if other_language(text()) else None

    def judge_sentence(self, traits: str) -> str | None:
        words, foreign = traits.count(WORD), traits.count(FOREIGN)
        return self._first(
            short_sentence=words < self.min_sentence_words,
            symbols=SYMBOL in traits,
            # A name or a title in English does not make a Croatian sentence foreign.
            foreign_words=(
                foreign > self.max_foreign_share * words and foreign > traits.count(CROATIAN)
            )
            or traits.count(SERBIAN) > 1 + traits.count(IJEKAVIAN),
            # Whoever types one diacritic can type them all, and `sto` is then a real word.
            missing_diacritics=UNMARKED in traits and DIACRITIC not in traits,
        )

    def _first(self, **failed: bool) -> str | None:
        for reason, fails in failed.items():
            if fails and reason not in self.disabled:
                return reason
        return None


def serbian_words(forms: list[str]) -> list[str]:
    return [form for form in dict.fromkeys(forms) if SERBIAN in _TRAITS[form]]


def _describe(token: str) -> str:
    traits = SYMBOL if _SYMBOL.search(token) else ""
    if not _LETTER.search(token):
        return traits
    # A capital inside a sentence marks a name (`Vreme`, `Cesar`), an initial or an acronym.
    lower = token.lower()
    title = token if len(token) == 1 or token.isupper() else lower
    found = {
        WORD: True,
        DIACRITIC: _DIACRITIC.search(token),
        IJEKAVIAN: token == lower and _IJEKAVIAN.search(token),
        CYRILLIC: traits and _CYRILLIC.search(token),
        CROATIAN: (token if len(token) == 1 else lower) in word_list("croatian"),
        SERBIAN: token == lower and token in word_list("serbian"),
        FOREIGN: title in word_list("english")
        or (token == lower and token in word_list("slovene")),
        UNMARKED: token == lower and token in word_list("missing_diacritics"),
    }
    found[SHARED] = found[SERBIAN] and found[FOREIGN]
    return traits + "".join(trait for trait, present in found.items() if present)


_TRAITS = Memo(_describe)


def traits_of(forms: list[str]) -> str:
    first = 0 if forms[0][0].isalnum() or len(forms) == 1 else 1  # after a dash or a quote
    forms = forms.copy()
    if forms[first].istitle():
        forms[first] = forms[first].lower()
    return "".join(map(_TRAITS.__getitem__, forms))
