"""What the readers of formatted text give, and their one rule for the marks of notes."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dmhr.corpus.drops import Drops

# Such as 1, [2], 3), 4, 6–8 and **.
_NOTE_MARK = re.compile(r"\s*(?:[\[(]?(?:\d{1,4}(?!\d)|[*†‡]++)[\])]?[\s,;–-]*+)+")
_LONGEST_MARK = 40
# What an exponent follows: a unit of length, or a number that is too short to be a year.
_BASE_OF_A_POWER = re.compile(r"(?:(?<![^\W\d])[kdcmµ]?m|(?<!\d)\d{1,2})$")
_AS_EXPONENT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOOK_BACK = 5  # characters of the text before a raised piece that decide what it is


class TextBlock(NamedTuple):
    """A paragraph or a heading."""

    text: str
    is_heading: bool = False
    is_aside: bool = False  # a note, hidden text or a table of contents: counted, and not read


def aside(text: str) -> TextBlock:
    return TextBlock(text, is_aside=True)


def without_asides(blocks: Iterable[TextBlock], drops: Drops) -> Iterator[TextBlock]:
    for block in blocks:
        if not block.is_aside:
            yield block
        elif block.text.strip():
            drops.skip_line("not_body_text", block.text)


def is_note_mark(text: str) -> bool:
    return len(text) <= _LONGEST_MARK and bool(_NOTE_MARK.fullmatch(text))


def when_raised(text: str, before: str) -> str:
    """What a superscript adds to its sentence: nothing if it is the mark of a note."""
    if not is_note_mark(text):
        return text
    if text.strip().isdecimal() and _BASE_OF_A_POWER.search(before[-_LOOK_BACK:]):
        return text.translate(_AS_EXPONENT)
    return " " if text[-1].isspace() else ""
