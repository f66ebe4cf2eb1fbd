"""Whether the corpus has a word in the forms that every real word of its class has.

A tagger repeats its errors, so a wrong word can be frequent. But `podne` is hardly a form of the
adjective `podni` if the corpus never has `podnih` or `podnoj`.
"""

import numpy as np

from dmhr.annotate.lemmas.candidates import FormFacts
from dmhr.annotate.lemmas.lexicon import LemmaAndPos

_MOST_TOKENS_PER_TELLING_ONE = {"N": 30, "A": 15, "V": 30}  # in a real word
_GREATEST_EXCESS = 20  # beyond which the doubt grows no more
_FEW_TOKENS = 3  # which need no telling one
_ADJECTIVES_ENDINGS = ("og", "oga", "eg", "ega", "oj", "ih", "im")
_PARTICIPLES_ENDINGS = ("la", "lo", "li", "le", "ao", "eo", "io", "n")


def is_telling(form: FormFacts, word: LemmaAndPos) -> bool:
    lemma, pos = word
    if pos == "A":
        is_indefinite = form.text == lemma and not lemma.endswith("i")
        return is_indefinite or form.text.endswith(_ADJECTIVES_ENDINGS)
    if pos == "V":
        return not form.text.endswith(_PARTICIPLES_ENDINGS)
    # A real noun may live in one phrase and lack its nominative, but then the form is only its.
    return form.text == lemma or (word == form.only_word and form.mostly_lower_case)


def lack_of_telling_forms(
    pos: np.ndarray, tokens: np.ndarray, telling_tokens: np.ndarray
) -> np.ndarray:
    """The log of how many times more tokens each word has than its telling ones explain, or 0."""
    excess = np.ones(len(pos))
    for word_class, most_tokens in _MOST_TOKENS_PER_TELLING_ONE.items():
        explained = _FEW_TOKENS + telling_tokens * most_tokens
        excess = np.where(pos == word_class, tokens / explained, excess)
    return np.log(excess.clip(1, _GREATEST_EXCESS))
