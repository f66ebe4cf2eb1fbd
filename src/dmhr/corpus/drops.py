"""Count what is read, kept and dropped, and keep a few examples of each reason."""

import zlib
from collections import defaultdict
from typing import Any

from dmhr.core.files import StrPath, read_json, write_json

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
COLUMNS = ("level", "reason", "documents", "sentences", "tokens")
_EXAMPLES = 10
EXAMPLE_CHARACTERS = 300


class Drops:
    def __init__(self) -> None:
        self.counts: dict[str, list[int]] = defaultdict(_zeros)
        self.examples: dict[str, list[tuple[int, str]]] = defaultdict(list)

    def add(self, reason: str, documents: int = 0, sentences: int = 0, tokens: int = 0) -> None:
        row = self.counts[reason]
        row[0] += documents
        row[1] += sentences
        row[2] += tokens

    def example(self, reason: str, text: str) -> None:
        """Keep those with the smallest hashes: a sample that is the same in any order."""
        text = " ".join(text[:EXAMPLE_CHARACTERS].split())
        entry = (zlib.crc32(text.encode(errors="replace")), text)
        kept = self.examples[reason]
        if LEVELS[reason] == "file":  # all are listed
            kept.append(entry)
        elif (len(kept) < _EXAMPLES or entry < kept[-1]) and entry not in kept:
            kept[:] = sorted([*kept, entry])[:_EXAMPLES]

    def skip_file(self, name: str, reason: str = "other_file") -> None:
        self.add(reason, documents=1)
        self.example(reason, ascii(name)[1:-1] if not name.isprintable() else name)

    def skip_line(self, reason: str, text: str) -> None:
        self.add(reason, sentences=1)
        self.example(reason, text)

    def update(self, other: "Drops") -> None:
        for reason, row in other.counts.items():
            self.add(reason, *row)
        for reason, examples in other.examples.items():
            for _, text in examples:
                self.example(reason, text)

    def tokens(self, reason: str) -> int:
        return self.counts.get(reason, _zeros())[2]

    def rows(self) -> list[tuple[Any, ...]]:
        """One row of `COLUMNS` for each reason; for files and lines, only if any was skipped."""
        return [
            (level, reason, *self.counts.get(reason, _zeros()))
            for reason, level in LEVELS.items()
            if level not in ("file", "line") or reason in self.counts
        ]

    def __str__(self) -> str:
        rows = [COLUMNS] + [row for row in self.rows() if any(row[2:]) or row[0] == "corpus"]
        return "\n".join("{:<9}{:<19}{:>10}{:>12}{:>13}".format(*row) for row in rows)

    def listing(self) -> str:
        """The skipped files, and an example of each dropped kind of document."""
        shown = [
            f"{reason}: {text}"
            for reason, level in LEVELS.items()
            for _, text in self.examples.get(reason, [])[
                : {"file": None, "document": 1}.get(level, 0)
            ]
        ]
        return "\n".join(shown)

    def save(self, path: StrPath) -> None:
        counts = {reason: self.counts[reason] for reason in sorted(self.counts)}
        examples = {key: [text for _, text in self.examples[key]] for key in sorted(self.examples)}
        write_json(path, {"counts": counts, "examples": examples})

    @classmethod
    def load(cls, path: StrPath) -> "Drops":
        drops, saved = cls(), read_json(path)
        drops.counts.update(saved["counts"])
        for reason, texts in saved["examples"].items():
            for text in texts:
                drops.example(reason, text)
        return drops


def _zeros() -> list[int]:
    return [0, 0, 0]
