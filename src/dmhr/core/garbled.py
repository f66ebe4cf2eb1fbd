"""Telling text that was decoded with the wrong encoding: juÄŤer, ątedjeti, Èovjek æe."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from dmhr.errors import InputError

_UNUSUAL = re.compile("[^\x00-\x7fčćđšžČĆĐŠŽ\u00a0«»\u2010-\u2026]")
_NOT_ASCII = re.compile("[\x80-\u024f]")
SAMPLE_CHARACTERS = 100_000
_CHARACTERS_JUDGED = 2000  # of each text
_EXAMPLES = 3


class _Misreading(NamedTuple):
    sign: re.Pattern[str]
    lost_letters: str  # a text that has any of these was not misread in this way

    def shows_in(self, text: str) -> bool:
        if not self.sign.search(text):
            return False
        return not any(letter in text for letter in self.lost_letters)


def _word_with(inner: str, final: str) -> re.Pattern[str]:
    """A word with one of `inner` before another letter, or one of `final` at its end.

    It must be in lower case or start the text, since names are spelled so in earnest: Molière.
    """
    start = r"(?:^\W*[A-Z]?|(?<![\w-]))[a-zčćšžđð]*"
    return re.compile(rf"{start}(?:[{inner}][a-zčćšžđ]|[a-z][{final}](?!\w))")


_MISREADINGS = [
    # windows-1250 read as a Western encoding
    _Misreading(_word_with("èæÈÆ", "æ"), lost_letters="čćČĆ"),
    # iso-8859-2 read as windows-1250 or a Western encoding
    _Misreading(_word_with("ąľ¹¾©®", "ąľ"), lost_letters="šžŠŽ"),
    # UTF-8 read as any of them
    _Misreading(re.compile("[a-z][ÄĹÅ]|[ÄĹÅ][Ťˇľ‡‘¡¾Ś†˝½\x80-\xa0]"), lost_letters=""),
]


def may_be_garbled(text: str) -> bool:
    return _UNUSUAL.search(text) is not None


def is_garbled(text: str) -> bool:
    if not may_be_garbled(text):
        return False
    from ftfy.badness import is_bad

    text = re.sub("[»«]", '"', " ".join(text.split()))  # ftfy finds »član« odd
    return any(misreading.shows_in(text) for misreading in _MISREADINGS) or is_bad(text)


def require_legible(texts: Iterable[str], where: object) -> None:
    """Refuse a file if most of these texts, among those that could show it, are garbled."""
    telling = [text[:_CHARACTERS_JUDGED] for text in texts if _NOT_ASCII.search(text)]
    garbled = list(filter(is_garbled, telling))
    if 2 * sum(map(len, garbled)) > sum(map(len, telling)):
        words = [word for word in garbled[0].split() if may_be_garbled(word)]
        examples = ", ".join(words[:_EXAMPLES])
        raise InputError(
            f"{where} is garbled ({examples}). Set its `encoding` to the right one: "
            "utf-8, windows-1250 or iso-8859-2. If none helps, it was saved garbled"
        )
