"""Text in capitals, as an annotator should read it. It would take every word for a name."""

import re
from itertools import groupby

_FOUR_CAPITALS = re.compile("[A-ZČĆĐŠŽ]{4}")
# `HDZ-a` may stand among capitals, too.
_ACRONYMS_ENDING = re.compile("(?<=[A-ZČĆĐŠŽ])-[a-z]{1,4}$")
_LETTERS = re.compile(r"[^\W\d_]+")
# What can be said as a word: it has a vowel or a syllabic r, or is a preposition of one letter.
_SYLLABLE = re.compile("[AEIOU]|.R.|^[SK]$")
_ROMAN_NUMERAL = re.compile(r"[IVX]+\.|(?!VI$)[IVX]{2,}")
# Within an ordinary sentence, fewer words in capitals are more often a name or acronyms.
_FEWEST_IN_A_TITLE = 4


def in_ordinary_case(forms: list[str]) -> list[str]:
    """A sentence in capitals, or a long title within one, in lower case. Acronyms stay."""
    if not _FOUR_CAPITALS.search(" ".join(forms)):
        return forms
    if all(map(_has_no_lower_case, forms)):
        ordinary = [_lower_cased(form) for form in forms]
    else:
        ordinary = []
        for in_capitals, group in groupby(forms, key=_is_word_in_capitals):
            run = list(group)
            is_title = in_capitals and len(run) >= _FEWEST_IN_A_TITLE
            ordinary += map(_lower_cased, run) if is_title else run

    first_word = next(place for place, form in enumerate(forms) if _LETTERS.search(form))
    ordinary[first_word] = forms[first_word][0] + ordinary[first_word][1:]
    return ordinary


def _has_no_lower_case(form: str) -> bool:
    stem = _ACRONYMS_ENDING.sub("", form)
    return stem == stem.upper()


def _is_word_in_capitals(form: str) -> bool:
    return _ACRONYMS_ENDING.sub("", form).isupper()


def _lower_cased(form: str) -> str:
    if _ROMAN_NUMERAL.fullmatch(form) or _ACRONYMS_ENDING.search(form):
        return form
    return _LETTERS.sub(
        lambda part: part[0].lower() if _SYLLABLE.search(part[0]) else part[0], form
    )
