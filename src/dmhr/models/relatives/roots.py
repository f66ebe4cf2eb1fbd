"""The roots that a word may have, by its spelling alone.

Spelling cannot tell `stolar` from a chance likeness, so this is only for words that a model has
already found near in meaning.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files

from dmhr.core.text import lemma_of, plain_verb, pos_of

_SHORTEST_ROOT = 3
# A single letter comes off a short word too easily: stvar, tvar.
_SHORTEST_AFTER_ONE_LETTER = 5
# A noun or adjective with a verbal prefix has mostly gone its own way: razgovor, pregovor.
_PREFIXES = {
    "N": ("pod", "pot", "nad", "nat", "pra", "su", "među", "polu", "vele"),
    "A": ("pre", "naj", "pra", "sve", "polu", "vele", "po", "o"),
    "R": ("pre", "naj", "po"),
    "V": (
        *("do", "iz", "is", "iš", "iza", "na", "nad", "o", "ob", "od", "ot", "po", "pod", "pot"),
        *("pre", "pri", "pro", "raz", "ras", "s", "sa", "u", "uz", "us", "za"),
    ),
}
# The sounds that alternate before a suffix, each with the one that stands for them all.
_ALTERNATIONS = (
    (re.compile("ije|je"), "e"),  # svijet, svjetski
    (re.compile("šć$|št$"), "st"),  # pustiti, puštati
    (re.compile("(?<=[bpvm])lj$"), ""),  # staviti, stavljati
    (re.compile("[čc]$"), "k"),  # ruka, ručica
    (re.compile("[žz]$"), "g"),  # knjiga, knjižica
    (re.compile("[šh]$"), "s"),  # prah, prašina; nositi, nošenje
    (re.compile("ć$"), "t"),  # platiti, plaćati
    (re.compile("đ$"), "d"),  # sud, suđenje
    (re.compile("(?<=[ln])j$"), ""),  # braniti, branjenik
)
# Two consonants are a root too, since a fleeting `a` may have stood between them.
_ROOT = re.compile(f".{{{_SHORTEST_ROOT},}}|[^aeiou]{{2}}")
_FLEETING_A = re.compile("(?<=[^aeiou])a(?=[^aeiou]j?$)")  # pas, psić
_ROOT_O = re.compile("o(?=[^aeiou]+$)")  # otvoriti, otvarati


def data_lines(name: str) -> Iterator[tuple[str, str]]:
    """Each line's part of speech, and the rest of it."""
    text = (files("dmhr.models.relatives") / "data" / name).read_text(encoding="utf-8")
    for line in text.splitlines():
        if not line.startswith("#"):
            pos, rest = line.split(" ", 1)
            yield pos, rest


@cache
def _suffixes() -> dict[str, set[str]]:
    by_pos: dict[str, set[str]] = {}
    for pos, suffixes in data_lines("suffixes.txt"):
        by_pos.setdefault(pos, set()).update(suffixes.split())
    return by_pos


@lru_cache(maxsize=2**16)
def roots(word: str) -> frozenset[str]:
    """What is left of the lemma without each suffix that it may have. A prefix stays."""
    lemma, pos = lemma_of(plain_verb(word)).lower(), pos_of(word)
    suffixes = _suffixes().get(pos, set())
    stems = {lemma[:end] for end in range(len(lemma)) if lemma[end:] in suffixes}
    stems = set(filter(_ROOT.fullmatch, stems)) | {lemma}
    if pos == "V":
        stems |= {_ROOT_O.sub("a", stem) for stem in stems}
    else:
        stems.add(_FLEETING_A.sub("", lemma))
        if lemma.endswith(("ao", "eo")):  # posao, poslovi; anđeo, anđeli
            stems |= {lemma[:-1] + "l", lemma[:-2] + "l"}
    return frozenset(map(_without_alternations, stems))


def _without_alternations(stem: str) -> str:
    for sounds, standing_for in _ALTERNATIONS:
        stem = sounds.sub(standing_for, stem)
    return stem


def after_prefix(word: str, prefixes: tuple[str, ...]) -> set[str]:
    """The roots of what follows each of these prefixes that the word begins with."""
    following: set[str] = set()
    for prefix in prefixes:
        rest = word.removeprefix(prefix)
        shortest = _SHORTEST_AFTER_ONE_LETTER if len(prefix) == 1 else _SHORTEST_ROOT
        if rest != word and len(lemma_of(rest)) >= shortest:
            following |= roots(rest)
    return following


def of_one_family(first: str, second: str) -> bool:
    """They differ only in their suffixes, or one is the other with a prefix."""
    prefixes = _PREFIXES.get(pos_of(first), ())
    return bool(
        roots(first) & roots(second)
        or after_prefix(first, prefixes) & roots(second)
        or after_prefix(second, prefixes) & roots(first)
    )
