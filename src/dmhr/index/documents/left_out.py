"""The text that no search can find, by the reason for which it was left out."""

from collections.abc import Sequence
from typing import NamedTuple

MALFORMED_SENTENCE = "malformed_sentence"
# For each reason, how a note names one of what was left out, and several.
_WORDING = {
    "copy": ("copy of another document", "copies of other documents"),
    "serbian": ("sentence in Serbian", "sentences in Serbian"),
    "other_language": ("sentence in another language", "sentences in other languages"),
    "repeated_sentence": ("repeated sentence", "repeated sentences"),
    "garbled": ("garbled sentence", "garbled sentences"),
    "long_sentence": ("over-long sentence", "over-long sentences"),
    "long_token": ("sentence with an over-long word", "sentences with an over-long word"),
    MALFORMED_SENTENCE: ("malformed CoNLL sentence", "malformed CoNLL sentences"),
    "long_line": ("over-long line", "over-long lines"),
    "malformed_line": ("malformed line", "malformed lines"),
    "not_body_text": ("note or other aside", "notes and other asides"),
    "other_file": ("skipped file", "skipped files"),
}
_COUNTED_IN_DOCUMENTS = ("copy", "other_file")
REASONS = tuple(_WORDING)


class LeftOut(NamedTuple):
    """Text that was never tokenised has no count of tokens. Its lines count as sentences."""

    reason: str
    documents: int
    sentences: int
    tokens: int

    def __str__(self) -> str:
        count = self.documents if self.reason in _COUNTED_IN_DOCUMENTS else self.sentences
        one, several = _WORDING[self.reason]
        return f"{count:,} {one if count == 1 else several}"


def note_on(left_out: Sequence[LeftOut]) -> str:
    """A sentence to show beside a total; empty if everything can be found."""
    return f"Not searched: {', '.join(map(str, left_out))}." if left_out else ""
