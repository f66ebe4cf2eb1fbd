"""Whether the corpus has a word in the forms that every real word of its class has.

A tagger repeats its errors, so a wrong word can be frequent. But `podne` is hardly a form of the
adjective `podni` if the corpus never has `podnih` or `podnoj`.
"""

import math
from typing import NamedTuple

from dmhr.annotate.lemmas.lexicon import LemmaAndPos


class _Expectation(NamedTuple):
    tokens_per_telling_one: int  # at most, in a real word
    greatest_excess: int  # beyond which the doubt grows no more


# A real noun may live in one phrase, and so lack its nominative.
_EXPECTATIONS = {"N": _Expectation(30, 3), "A": _Expectation(15, 20), "V": _Expectation(30, 20)}
_FEW_TOKENS = 3  # which need no telling one
_ADJECTIVES_ENDINGS = ("og", "oga", "eg", "ega", "oj", "ih", "im")
_PARTICIPLES_ENDINGS = ("la", "lo", "li", "le", "ao", "eo", "io", "n")


def is_telling(form: str, word: LemmaAndPos) -> bool:
    lemma, pos = word
    if pos == "A":
        is_indefinite = form == lemma and not lemma.endswith("i")
        return is_indefinite or form.endswith(_ADJECTIVES_ENDINGS)
    if pos == "V":
        return not form.endswith(_PARTICIPLES_ENDINGS)
    return form == lemma


def lack_of_telling_forms(pos: str, tokens: float, telling_tokens: float) -> float:
    """The log of how many times more tokens the word has than its telling ones explain, or 0."""
    if pos not in _EXPECTATIONS:
        return 0.0
    expected = _EXPECTATIONS[pos]
    excess = tokens / (_FEW_TOKENS + telling_tokens * expected.tokens_per_telling_one)
    return math.log(min(max(excess, 1), expected.greatest_excess))
