"""What spaCy's network is told about a word's spelling."""

import re
from typing import NamedTuple

from dmhr.core.memo import Memo

# The norm that spaCy gives to each of several signs.
_SIGNS_BY_NORM = {
    "'": ["’", "‘", "´", "`"],
    '"': ["”", "“", "„", "»", "«", "''", "``"],
    "-": ["—", "–", "--", "---", "——"],
    "$": ["€", "£", "¥"],
    "...": ["…"],
}
_NORM_OF_SIGN = {sign: norm for norm, signs in _SIGNS_BY_NORM.items() for sign in signs}
_SUFFIX_LENGTH = 3
_LONGEST_SHAPED = 99
_FIVE_OR_MORE_ALIKE = re.compile(r"(.)\1{4,}", re.DOTALL)


class TokenAttributes(NamedTuple):
    norm: str
    prefix: str
    suffix: str
    shape: str  # `Xxxxx-dd` for `Zagreb-21`


class _CharacterClasses(dict[int, str]):
    """A table for `str.translate` that fills itself as it meets characters."""

    def __missing__(self, code: int) -> str:
        self[code] = _class_of(chr(code))
        return self[code]


def _class_of(character: str) -> str:
    if character.isalpha():
        return "X" if character.isupper() else "x"
    return "d" if character.isdigit() else character


def _with_runs_cut_to_four(classes: str) -> str:
    return _FIVE_OR_MORE_ALIKE.sub(r"\1\1\1\1", classes)


_CLASSES = _CharacterClasses()
_SHAPES = Memo(_with_runs_cut_to_four)


def attributes(word: str) -> TokenAttributes:
    norm = _NORM_OF_SIGN.get(word) or word.lower()
    shape = _SHAPES[word.translate(_CLASSES)] if len(word) <= _LONGEST_SHAPED else "LONG"
    return TokenAttributes(norm, word[0], word[-_SUFFIX_LENGTH:], shape)
