"""Likely opposites, by their prefixes and from a list."""

import re
from functools import cache
from itertools import product

from dmhr.core.text import pos_of
from dmhr.models.relatives.roots import after_prefix, data_lines, roots

_NEGATIONS = ("ne", "bez", "bes", "beš", "anti", "protu", "kontra", "dez", "dis")
# These begin many other words too, so they count only before the whole of the other word.
_WEAK_NEGATION = re.compile("a|in|im|de|i(?=[lr])")  # amoralan, ilegalan
_OPPOSED_PREFIXES = (
    (("u",), ("iz", "is")),  # uvoz, izvoz
    (("za",), ("od", "ot")),  # zaključati, otključati
    (("do",), ("od", "ot")),  # dovesti, odvesti
    (("nad", "nat", "pre"), ("pod", "pot")),  # nadzemni, podzemni
    (("pred", "pret", "prije"), ("po", "poslije", "post")),  # predratni, poratni
    (("uz",), ("niz",)),
    (("dobro",), ("zlo",)),
    (("malo",), ("vele", "puno")),
    (("mikro",), ("makro",)),
)
# Most verbs with these prefixes differ in aspect or shade, as `utrošiti` and `istrošiti` do. They
# are opposites where the root is one of moving or fastening.
_DIRECTED_VERBS = (
    "voziti vesti nijeti nositi laziti letjeti ploviti seliti baciti vući ključiti ključati"
    " disati dahnuti platiti kopati kopčati vezati mrznuti motati pisati teći"
)


@cache
def _listed() -> dict[tuple[str, str], set[str]]:
    """For a part of speech and a root, the roots that the list opposes to it."""
    opposed: dict[tuple[str, str], set[str]] = {}
    for pos, line in data_lines("opposites.txt"):
        left, right = (_roots_of_all(side, pos) for side in line.split(":"))
        # An adjective's opposition holds for the nouns and adverbs that are made from it.
        for of_pos in "ANR" if pos == "A" else pos:
            for one, other in product(left, right):
                opposed.setdefault((of_pos, one), set()).add(other)
                opposed.setdefault((of_pos, other), set()).add(one)
    return opposed


@cache
def _roots_of_all(lemmas: str, pos: str) -> frozenset[str]:
    return frozenset(root for lemma in lemmas.split() for root in roots(f"{lemma}_{pos}"))


def are_opposites(first: str, second: str) -> bool:
    return _is_listed(first, second) or _opposes(first, second) or _opposes(second, first)


def _is_listed(first: str, second: str) -> bool:
    pos, others = pos_of(first), roots(second)
    return any(not others.isdisjoint(_listed().get((pos, root), ())) for root in roots(first))


def _opposes(first: str, second: str) -> bool:
    """The first is the second negated, or has the left one of two opposed prefixes."""
    if after_prefix(first, _NEGATIONS) & roots(second):
        return True
    if (prefix := _WEAK_NEGATION.match(first)) and first[prefix.end() :] == second:
        return True
    for left, right in _OPPOSED_PREFIXES:
        if first.startswith(left) and second.startswith(right):
            shared = _after_any(first, left) & _after_any(second, right)
            if pos_of(first) == "V":
                shared &= _roots_of_all(_DIRECTED_VERBS, "V")
            if shared:
                return True
    return False


def _after_any(word: str, prefixes: tuple[str, ...]) -> set[str]:
    """Unlike `after_prefix`, however short the rest is, since both words must have a prefix."""
    rests = (word.removeprefix(prefix) for prefix in prefixes if word.startswith(prefix))
    return {root for rest in rests for root in roots(rest)}
