"""Whether the corpus has a word in the forms that every real word of its class has.

A tagger repeats its errors, so a wrong word can be frequent. But `podne` is hardly a form of the
adjective `podni` if the corpus never has `podnih` or `podnoj`.
"""

import math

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
    is_its_only_word = {reading.word for reading in form.lexicon_readings} == {word}
    is_listed_word = form.table_lemma is not None and form.mostly_lower_case
    return form.text == lemma or (is_listed_word and is_its_only_word)


def lack_of_telling_forms(pos: str, tokens: float, telling_tokens: float) -> float:
    """The log of how many times more tokens the word has than its telling ones explain, or 0."""
    if pos not in _MOST_TOKENS_PER_TELLING_ONE:
        return 0.0
    excess = tokens / (_FEW_TOKENS + telling_tokens * _MOST_TOKENS_PER_TELLING_ONE[pos])
    return math.log(min(max(excess, 1), _GREATEST_EXCESS))
