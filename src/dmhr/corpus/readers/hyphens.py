"""Words that a hyphen divides at the end of a line."""

import re

# Two adjectives keep their hyphen: hrvatsko-slovenski, društveno-politički, crno-bijeli.
_FIRST = re.compile(
    r"(\w{3}[sščć]ko|\w{5}no|\b(crno|bijelo|crveno|plavo|zeleno|žuto))-$", re.IGNORECASE
)
_SECOND = re.compile(r"(\w{2,}([sščć]k|n|v)|bijel|žut)([aeiou]|[oi][gmjh][aeu]?)\b")


def joined(before: str, after: str) -> str | None:
    """The end of a line as it joins the next, without a space; None if no word is divided."""
    if (
        not before.endswith(("-", "\u00ad"))
        or not before[-2:-1].isalpha()
        or not after[:1].isalpha()
    ):
        return None
    if before[-1] == "-" and after[0].isupper():
        return before[:-1] if before[-2].isupper() and after[:2].isupper() else before
    return before if _FIRST.search(before[-40:]) and _SECOND.match(after) else before[:-1]
