"""The words that get a row in the models, in one canonical order."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from dmhr.core.files import StrPath
from dmhr.core.storage import Stored, writing
from dmhr.errors import Unavailable


@dataclass
class Vocabulary:
    words: list[str]  # sorted
    counts: np.ndarray
    document_counts: np.ndarray  # how many documents hold each word
    # tokens, words, sentences, paragraphs, documents, lemmas
    totals: dict[str, int]
    # For each of documents, paragraphs and syntax that some source lacks, the reason to report.
    lacks: dict[str, str]
    names: frozenset[str] = frozenset()  # of people and places, and their possessives
    column: str = "word"  # of the token table, which may also be `headword`

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def pos(self) -> np.ndarray:
        return np.array([word[-1] for word in self.words])

    @cached_property
    def _arrow_words(self) -> Any:
        import pyarrow as pa  # not at the top, where every look-up would wait for it

        return pa.array(self.words, pa.string())

    def rows(self, words: Iterable[str]) -> np.ndarray:
        """Each word's row, or -1. The words may be an Arrow array."""
        import pyarrow as pa
        import pyarrow.compute as pc

        values = words if isinstance(words, pa.Array) else pa.array(words, pa.string())
        return pc.index_in(values, self._arrow_words).fill_null(-1).to_numpy()

    def count_of(self, word: str) -> int:
        row = bisect_left(self.words, word)
        is_listed = row < len(self.words) and self.words[row] == word
        return int(self.counts[row]) if is_listed else 0

    def most_frequent(self, top: int, pos: str = "NAVR") -> list[str]:
        """The commonest words whose part of speech is one of the letters of `pos`."""
        by_frequency = np.argsort(-self.counts, kind="stable")
        rows = by_frequency[np.isin(self.pos[by_frequency], list(pos))]
        return [self.words[row] for row in rows[:top]]

    def require(self, annotation: str) -> None:
        if annotation in self.lacks:
            raise Unavailable(self.lacks[annotation])

    def idf(self) -> np.ndarray:
        if "documents" in self.lacks:
            raise Unavailable(f"idf needs documents, and {self.lacks['documents']}")
        return np.log(self.totals["documents"] / np.maximum(self.document_counts, 1))

    def save(self, path: StrPath) -> None:
        with writing(path, "vocabulary") as out:
            out.strings("words", self.words)
            out.array("counts", self.counts)
            out.array("document_counts", self.document_counts)
            out.strings("names", sorted(self.names))
            out.facts = {"totals": self.totals, "lacks": self.lacks, "column": self.column}

    @classmethod
    def load(cls, path: StrPath) -> "Vocabulary":
        stored = Stored(path, "vocabulary")
        names = stored.strings("names") if "names.txt" in stored.files else []
        return cls(
            words=stored.strings("words"),
            counts=stored.array("counts"),
            document_counts=stored.array("document_counts"),
            totals=stored.facts["totals"],
            lacks=stored.facts["lacks"],
            names=frozenset(names),
            column=stored.facts.get("column", "word"),
        )
