"""Telling text that was decoded with the wrong encoding: juÄŤer, ątedjeti, Èovjek æe."""

import re
from collections.abc import Iterable

from dmhr.errors import InputError

_UNUSUAL = re.compile("[^\x00-\x7fčćđšžČĆĐŠŽ\u00a0«»\u2010-\u2026]")
_NOT_ASCII = re.compile("[\x80-\u024f]")
# What Croatian letters turn into, and the letters that such a text then lacks. Only words in
# lower case or at the start count, since names are spelled so in earnest: Molière, Dąbrowski.
_WORD = r"(?:^\W*[A-Z]?|(?<![\w-]))[a-zčćšžđð]*(?:[{0}][a-zčćšžđ]|[a-z][{1}](?!\w))"
_SWAPS = [
    (re.compile(_WORD.format("èæÈÆ", "æ")), re.compile("[čćČĆ]")),
    (re.compile(_WORD.format("ąľ¹¾©®", "ąľ")), re.compile("[šžŠŽ]")),
    (re.compile("[a-z][ÄĹÅ]|[ÄĹÅ][Ťˇľ‡‘¡¾Ś†˝½\x80-\xa0]"), re.compile("(?!)")),
]
SAMPLE_CHARACTERS = 100_000


def may_be_garbled(text: str) -> bool:
    return _UNUSUAL.search(text) is not None


def is_garbled(text: str) -> bool:
    if not may_be_garbled(text):
        return False
    from ftfy.badness import is_bad

    text = re.sub("[»«]", '"', " ".join(text.split()))  # ftfy finds »član« odd

    return any(wrong.search(text) and not right.search(text) for wrong, right in _SWAPS) or is_bad(
        text
    )


def require_legible(texts: Iterable[str], where: object) -> None:
    """Refuse a file if most of these texts, among those that could show it, are garbled."""
    telling = [text[:2000] for text in texts if _NOT_ASCII.search(text)]
    garbled = list(filter(is_garbled, telling))
    if 2 * sum(map(len, garbled)) > sum(map(len, telling)):
        words = [word for word in garbled[0].split() if may_be_garbled(word)]
        raise InputError(
            f"{where} is garbled ({', '.join(words[:3])}). Set its `encoding` to the right one: "
            "utf-8, windows-1250 or iso-8859-2. If none helps, it was saved garbled"
        )
