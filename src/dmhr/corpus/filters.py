"""The nine filters of Šnajder et al. (2013, section 4), two for other languages and garbled text,
and the size limits.

Each distinct token is described once, by a few letters. A sentence's traits are its tokens'
letters joined, so that every filter only counts letters in a string.
"""

import re
from collections.abc import Callable

from dmhr.config.sources import FilterSettings
from dmhr.core.memo import Memo
from dmhr.corpus.language import other_language
from dmhr.corpus.wordlists import any_of_lists, is_forum_or_blog, word_list

WORD = "w"  # has a letter
DIACRITIC = "d"
CYRILLIC = "y"
SYMBOL = "x"
CROATIAN = "c"  # a frequent Croatian word
SERBIAN = "s"
FOREIGN = "f"  # English or Slovene
UNMARKED = "u"  # typed without its diacritics
IJEKAVIAN = "j"
SHARED = "b"  # both Serbian and Slovene, as many ekavian words are

_WORD_LISTS = ("croatian", "english", "missing_diacritics", "serbian", "slovene")
_LETTER = re.compile(r"[^\W\d_]")
_DIACRITIC = re.compile("[čćđšžČĆĐŠŽ]")
# Serbian has `e` for these, except in loans such as premijer, klijent and objekt.
_IJEKAVIAN = re.compile(
    r"[bcdmpstv]je(?![mv]|k[at]|din|dn)\w|[bcdlmnprstv]ije(?![mvr]|nt)\w|vrijeme"
)
# In so many words, a Croatian text would show its ijekavian forms.
_TELLING_WORDS = 40
# Text with more ijekavian words than this, and more than one in so many words, is ours.
_FEW_IJEKAVIAN, _WORDS_PER_IJEKAVIAN = 2, 100
# A shorter text is too short for the identifier of languages.
_FEWEST_IDENTIFIED_WORDS = 20
_CYRILLIC = re.compile("[\u0400-\u052f]")
# Anything but Latin letters, digits and the signs of ordinary prose; an address; an emoticon.
_SYMBOL = re.compile(
    "[^ 0-9A-Za-z\u00c0-\u024f\u02bc\u0300-\u036f\u1e00-\u1eff\u03b1-\u03c9"
    ".,;:!?…'\"`´()\\[\\]/%‰&+€$£§°ºª²³¼½¾µ«»‹›−±×·•▪‣◦●■\u2010-\u2015\u2018-\u201f-]"
    r"|://|^www\.|^&#?\w+;$|^[:;]-?[()DP]+$"
)


class Filters:
    """Each check gives the reason for a drop, or None."""

    def __init__(self, settings: FilterSettings) -> None:
        self._settings = settings

    def is_on(self, name: str) -> bool:
        return name not in self._settings.disabled

    def over_limit(self, forms: list[str]) -> str | None:
        if len(forms) > self._settings.max_sentence_tokens:
            return "long_sentence"
        return "long_token" if max(map(len, forms)) > self._settings.max_token_characters else None

    def judge_document(
        self, url: str, sentences: list[str], continued: bool, text: Callable[[], str]
    ) -> str | None:
        """`sentences` are their traits. `continued` is true after a document's first passage."""
        traits = "".join(sentences)
        words = traits.count(WORD)
        forum_or_blog = bool(url) and is_forum_or_blog(url)
        # The end of a very long document may be a few words, which say nothing about it.
        if continued and words < self._settings.min_document_words:
            return self._first_reason(forum_or_blog=forum_or_blog)
        reason = self._first_reason(
            forum_or_blog=forum_or_blog,
            short_document=words < self._settings.min_document_words,
            serbian=self._is_serbian(sentences),
            no_diacritics=DIACRITIC not in traits,
            no_croatian_word=CROATIAN not in traits,
        )
        return reason or self._first_reason(other_language=self._is_foreign(traits, text))

    def judge_language(self, sentences: list[str], text: Callable[[], str]) -> str | None:
        """The two filters of languages alone, for a document that another filter has dropped."""
        if self.is_on("serbian") and self._is_serbian(sentences):
            return "serbian"
        traits = "".join(sentences)
        is_long_enough = traits.count(WORD) >= _FEWEST_IDENTIFIED_WORDS
        return "other_language" if is_long_enough and self._is_foreign(traits, text) else None

    def _is_foreign(self, traits: str, text: Callable[[], str]) -> bool:
        # The identifier is slow, and text with many ijekavian words needs none.
        enough_ijekavian = max(traits.count(WORD) / _WORDS_PER_IJEKAVIAN, _FEW_IJEKAVIAN)
        if traits.count(IJEKAVIAN) > enough_ijekavian or not self.is_on("other_language"):
            return False
        return other_language(text()) is not None

    def _is_serbian(self, sentences: list[str]) -> bool:
        all_traits = "".join(sentences)
        words, ijekavian = all_traits.count(WORD), all_traits.count(IJEKAVIAN)
        if 2 * all_traits.count(CYRILLIC) > words:
            return True
        # A Slovene quotation costs its own sentence, not the whole document.
        serbian = sum(
            traits.count(SERBIAN)
            for traits in sentences
            if SERBIAN in traits
            and traits.count(FOREIGN) - traits.count(SHARED) <= traits.count(CROATIAN)
        )
        if not self._settings.max_serbian_rate:  # the paper's rule
            return serbian > 0
        # One such word may be a name, a quotation or a homograph: Crvena zvezda, dva deci.
        outweighs = 2 * serbian > ijekavian and (serbian > 1 or words >= _TELLING_WORDS)
        return outweighs and serbian > self._settings.max_serbian_rate * words

    def judge_sentence(self, traits: str) -> str | None:
        words, foreign = traits.count(WORD), traits.count(FOREIGN)
        # A name or a title in English does not make a Croatian sentence foreign.
        is_foreign = foreign > self._settings.max_foreign_share * words and foreign > traits.count(
            CROATIAN
        )
        is_serbian = traits.count(SERBIAN) > 1 + traits.count(IJEKAVIAN)
        return self._first_reason(
            short_sentence=words < self._settings.min_sentence_words,
            symbols=SYMBOL in traits,
            foreign_words=is_foreign or is_serbian,
            # Whoever types one diacritic can type them all, and `sto` is then a real word.
            missing_diacritics=UNMARKED in traits and DIACRITIC not in traits,
        )

    def _first_reason(self, **failed: bool) -> str | None:
        """The name of the first filter that is on and that the text fails."""
        for reason, fails in failed.items():
            if fails and self.is_on(reason):
                return reason
        return None


def serbian_words(forms: list[str]) -> list[str]:
    return [form for form in dict.fromkeys(forms) if SERBIAN in _TRAITS[form]]


def _describe(token: str) -> str:
    has_symbol = bool(_SYMBOL.search(token))
    if not _LETTER.search(token):
        return SYMBOL if has_symbol else ""
    is_lower = token == token.lower()
    traits = WORD + _listed_traits(token)
    if has_symbol:
        traits += SYMBOL + CYRILLIC if _CYRILLIC.search(token) else SYMBOL
    if _DIACRITIC.search(token):
        traits += DIACRITIC
    if is_lower and _IJEKAVIAN.search(token):
        traits += IJEKAVIAN
    return traits


def _listed_traits(token: str) -> str:
    lower = token.lower()
    if lower not in any_of_lists(*_WORD_LISTS):  # as most words are not
        return ""
    # A capital inside a sentence marks a name (`Vreme`, `Cesar`), an initial or an acronym.
    is_lower, is_initial = token == lower, len(token) == 1
    is_english = (token if is_initial or token.isupper() else lower) in word_list("english")
    is_foreign = is_english or (is_lower and token in word_list("slovene"))
    is_serbian = is_lower and token in word_list("serbian")
    has_trait = {
        CROATIAN: (token if is_initial else lower) in word_list("croatian"),
        SERBIAN: is_serbian,
        FOREIGN: is_foreign,
        UNMARKED: is_lower and token in word_list("missing_diacritics"),
        SHARED: is_serbian and is_foreign,
    }
    return "".join(trait for trait, present in has_trait.items() if present)


_TRAITS = Memo(_describe)


def traits_of(forms: list[str]) -> str:
    """A sentence's traits. The capital of its first word marks no name."""
    first = 0 if forms[0][0].isalnum() or len(forms) == 1 else 1  # after a dash or a quote
    forms = forms.copy()
    if forms[first].istitle():
        forms[first] = forms[first].lower()
    return "".join(map(_TRAITS.__getitem__, forms))
