"""What spaCy's network is told about a word's spelling."""

import re

from dmhr.core.memo import Memo

_SAME_AS = {
    **dict.fromkeys("’‘´`", "'"),
    **dict.fromkeys([*"”“„»«", "''", "``"], '"'),
    **dict.fromkeys([*"—–", "--", "---", "——"], "-"),
    **dict.fromkeys("€£¥", "$"),
    "…": "...",
}
_LONG_RUN = re.compile(r"(.)\1{4,}", re.DOTALL)
_LONGEST_SHAPED = 99


class _Classes(dict[int, str]):
    def __missing__(self, code: int) -> str:
        sign = chr(code)
        letter = "X" if sign.isupper() else "x"
        self[code] = letter if sign.isalpha() else "d" if sign.isdigit() else sign
        return self[code]


_CLASSES = _Classes()
_SHAPES = Memo(lambda classes: _LONG_RUN.sub(lambda run: run[0][:4], classes))


def attributes(word: str) -> tuple[str, str, str, str]:
    """Its norm, prefix, suffix and shape."""
    shape = _SHAPES[word.translate(_CLASSES)]
    norm = _SAME_AS.get(word) or word.lower()
    return norm, word[0], word[-3:], shape if len(word) <= _LONGEST_SHAPED else "LONG"
