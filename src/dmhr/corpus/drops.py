"""Count what is read, kept and dropped, and keep a few examples of each reason."""

import zlib
from collections import defaultdict
from dataclasses import astuple, dataclass
from typing import NamedTuple

from dmhr.core.files import StrPath, read_json, write_json
from dmhr.corpus.masking import masked_start

DOCUMENT_FILTERS = (
    "forum_or_blog",
    "short_document",
    "serbian",
    "no_diacritics",
    "no_croatian_word",
    "other_language",
)
SENTENCE_FILTERS = ("short_sentence", "symbols", "foreign_words", "missing_diacritics")
FILTERS = ("garbled", *DOCUMENT_FILTERS, *SENTENCE_FILTERS, "copy")
# Every row of the summary, in the order in which the checks run.
LEVELS = {
    "other_file": "file",
    "empty_file": "file",
    "not_body_text": "line",
    "long_line": "line",
    "malformed_line": "line",
    "read": "corpus",
    "long_sentence": "limit",
    "long_token": "limit",
    "garbled": "sentence",
    **dict.fromkeys(DOCUMENT_FILTERS, "document"),
    **dict.fromkeys(SENTENCE_FILTERS, "sentence"),
    "repeated_sentence": "sentence",
    "nothing_left": "document",
    "copy": "document",
    "kept": "corpus",
}
_EXAMPLES = 10
EXAMPLE_CHARACTERS = 300


@dataclass(slots=True)
class Amount:
    documents: int = 0
    sentences: int = 0
    tokens: int = 0

    def add(self, documents: int, sentences: int, tokens: int) -> None:
        self.documents += documents
        self.sentences += sentences
        self.tokens += tokens


class DropRow(NamedTuple):
    """A row of `tables/filters.tsv`."""

    level: str
    reason: str
    documents: int
    sentences: int
    tokens: int


class DroppedText(NamedTuple):
    rank: int  # a hash of the text before masking
    text: str  # masked


class Drops:
    def __init__(self) -> None:
        self.counts: dict[str, Amount] = defaultdict(Amount)
        self.examples: dict[str, list[DroppedText]] = defaultdict(list)
        # The share of the dropped text that cannot be searched either.
        self.left_out: dict[str, Amount] = defaultdict(Amount)

    def add(self, reason: str, documents: int = 0, sentences: int = 0, tokens: int = 0) -> None:
        self.counts[reason].add(documents, sentences, tokens)

    def leave_out(
        self, reason: str, documents: int = 0, sentences: int = 0, tokens: int = 0
    ) -> None:
        self.left_out[reason].add(documents, sentences, tokens)

    def example(self, reason: str, text: str) -> None:
        """Keep those with the smallest hashes: a sample that is the same in any order.

        All quoted text passes through here, so this is where personal data is masked.
        """
        start = " ".join(text[:EXAMPLE_CHARACTERS].split())
        rank = zlib.crc32(start.encode(errors="replace"))
        sample = self.examples[reason]
        # Masking is slow, and most texts have no chance of entering the sample.
        if LEVELS[reason] == "file" or len(sample) < _EXAMPLES or rank < sample[-1].rank:
            shown = " ".join(masked_start(text, EXAMPLE_CHARACTERS).split())
            self._offer(reason, DroppedText(rank, shown))

    def _offer(self, reason: str, example: DroppedText) -> None:
        sample = self.examples[reason]
        if LEVELS[reason] == "file":  # every skipped file is listed
            sample.append(example)
        elif example not in sample:
            sample.append(example)
            sample.sort()
            del sample[_EXAMPLES:]

    def skip_file(self, name: str, reason: str = "other_file") -> None:
        self.add(reason, documents=1)
        self.example(reason, name if name.isprintable() else escaped(name))

    def skip_line(self, reason: str, text: str) -> None:
        self.add(reason, sentences=1)
        self.leave_out(reason, sentences=1)
        self.example(reason, text)

    def update(self, other: "Drops") -> None:
        for reason, amount in other.counts.items():
            self.add(reason, amount.documents, amount.sentences, amount.tokens)
        for reason, amount in other.left_out.items():
            self.leave_out(reason, amount.documents, amount.sentences, amount.tokens)
        for reason, examples in other.examples.items():
            for example in examples:
                self._offer(reason, example)

    def tokens(self, reason: str) -> int:
        return self.counts.get(reason, Amount()).tokens

    def texts(self, reason: str) -> list[str]:
        return [example.text for example in self.examples.get(reason, [])]

    def skipped_files(self) -> list[str]:
        return self.texts("other_file") + self.texts("empty_file")

    def rows(self) -> list[DropRow]:
        """A row for each reason; for files and lines, only if any was skipped."""
        return [
            DropRow(level, reason, *astuple(self.counts.get(reason, Amount())))
            for reason, level in LEVELS.items()
            if level not in ("file", "line") or reason in self.counts
        ]

    def __str__(self) -> str:
        line = "{:<9}{:<19}{:>10}{:>12}{:>13}"
        lines = [line.format(*DropRow._fields)]
        for row in self.rows():
            if row.level == "corpus" or row.documents or row.sentences or row.tokens:
                lines.append(line.format(*row))
        return "\n".join(lines)

    def listing(self) -> str:
        """The skipped files, and an example of each dropped kind of document."""
        lines = []
        for reason, level in LEVELS.items():
            if level == "file":
                lines += [f"{reason}: {name}" for name in self.texts(reason)]
            elif level == "document" and self.texts(reason):
                lines.append(f"{reason}: {self.texts(reason)[0]}")
        return "\n".join(lines)

    def save(self, path: StrPath) -> None:
        stored = {
            "counts": _as_numbers(self.counts),
            "left_out": _as_numbers(self.left_out),
            "examples": dict(sorted(self.examples.items())),
        }
        write_json(path, stored)

    @classmethod
    def load(cls, path: StrPath) -> "Drops":
        drops, saved = cls(), read_json(path)
        for reason, numbers in saved["counts"].items():
            drops.counts[reason] = Amount(*numbers)
        for reason, numbers in saved["left_out"].items():
            drops.left_out[reason] = Amount(*numbers)
        for reason, examples in saved["examples"].items():
            drops.examples[reason] = [DroppedText(rank, text) for rank, text in examples]
        return drops


def _as_numbers(amounts: dict[str, Amount]) -> dict[str, tuple[int, ...]]:
    return {reason: astuple(amounts[reason]) for reason in sorted(amounts)}


def escaped(text: str) -> str:
    """With Python's escapes in place of all that is not printable ASCII."""
    return ascii(text)[1:-1]
