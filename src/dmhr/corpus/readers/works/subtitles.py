"""Subtitles: what is said, once, with the cues joined into sentences."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from dmhr.core.packages import MOST_TEXT_MB
from dmhr.core.streams import Member, whole_text
from dmhr.corpus.readers.text_blocks import TextBlock

_ENDS_SENTENCE = re.compile(r"(?<!\.)[.!?]\W*$")
_DIALOGUE_DASH = re.compile(r"^-\s*")
# Nobody reads a cue that is shorter, or notices such a pause.
_INSTANT_MILLISECONDS = 50


class _Cue(NamedTuple):
    start: int  # in milliseconds
    end: int
    lines: list[str]


def read_subtitles(member: Member, encoding: str) -> Iterator[TextBlock]:
    if not (source := whole_text(member, encoding, MOST_TEXT_MB).lstrip()):
        return
    held: list[str] = []
    previous = _Cue(0, 0, [])
    for cue in _web_cues(source) if source.startswith("WEBVTT") else _other_cues(source):
        new_lines = cue.lines[_lines_carried_over(previous, cue) :]
        held += [_DIALOGUE_DASH.sub("", line) for line in new_lines]
        previous = cue
        # After an ellipsis the sentence goes on in the next cue.
        if held and _ENDS_SENTENCE.search(held[-1]) and not held[-1].endswith(".."):
            yield TextBlock(" ".join(held))
            held = []
    yield TextBlock(" ".join(held))


def _web_cues(source: str) -> Iterator[_Cue]:
    import webvtt
    from pysubs2 import make_time

    for caption in webvtt.from_string(source).captions:
        start, end = (
            make_time(*time.to_tuple()) for time in (caption.start_time, caption.end_time)
        )
        yield _Cue(start, end, _filled_lines(html.unescape(caption.text)))


def _other_cues(source: str) -> Iterator[_Cue]:
    import pysubs2

    for event in pysubs2.SSAFile.from_string(source):
        if not event.is_comment:
            yield _Cue(event.start, event.end, _filled_lines(event.plaintext))


def _filled_lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def _lines_carried_over(previous: _Cue, cue: _Cue) -> int:
    """Rolling captions show a line again, above the next. A whole cue may just be said twice."""
    if cue.start - previous.end > _INSTANT_MILLISECONDS:
        return 0
    if cue.lines == previous.lines:
        is_said_again = cue.start >= previous.end and cue.end - cue.start > _INSTANT_MILLISECONDS
        return 0 if is_said_again else len(cue.lines)
    counts = range(min(len(cue.lines), len(previous.lines)), 0, -1)
    return next((count for count in counts if cue.lines[:count] == previous.lines[-count:]), 0)
