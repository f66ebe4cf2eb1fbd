"""Words that a hyphen divides at the end of a line."""

import re

_SOFT_HYPHEN = "\u00ad"
# Two adjectives keep their hyphen: hrvatsko-slovenski, društveno-politički, crno-bijeli.
_FIRST_ADJECTIVE = re.compile(
    r"(\w{3}[sščć]ko|\w{5}no|\b(crno|bijelo|crveno|plavo|zeleno|žuto))-$", re.IGNORECASE
)
_SECOND_ADJECTIVE = re.compile(r"(\w{2,}([sščć]k|n|v)|bijel|žut)([aeiou]|[oi][gmjh][aeu]?)\b")
_LONGEST_WORD = 40


def joined(before: str, after: str) -> str | None:
    """The end of a line as it joins the next, without a space; None if no word is divided."""
    ends_in_hyphen = before.endswith(("-", _SOFT_HYPHEN))
    if not (ends_in_hyphen and before[-2:-1].isalpha() and after[:1].isalpha()):
        return None
    return before if _keeps_hyphen(before, after) else before[:-1]


def _keeps_hyphen(before: str, after: str) -> bool:
    if before[-1] == "-" and after[0].isupper():
        # A capital starts the second half of a name, unless the whole word is in capitals.
        return not (before[-2].isupper() and after[:2].isupper())
    return bool(_FIRST_ADJECTIVE.search(before[-_LONGEST_WORD:]) and _SECOND_ADJECTIVE.match(after))
