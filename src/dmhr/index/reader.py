"""The indexed corpus: where words stand, what they are linked to, and the text around them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.feather as feather

from dmhr.core.files import StrPath
from dmhr.core.storage import Stored
from dmhr.core.text import as_written
from dmhr.index import parts
from dmhr.index.layout import ARRAYS, FLAG_BITS, GLUED, KIND, read_array
from dmhr.index.parts import Subcorpus


class Index:
    """See `layout.py` for the arrays and their terms."""

    def __init__(self, path: StrPath) -> None:
        self._stored = Stored(path, KIND)
        self.relations: list[list[str]] = self._stored.facts["relations"]  # name and link
        self.offered_parts: dict[str, list[int]] = self._stored.facts["parts"]
        self.arrays = {name: read_array(self._stored.folder, name) for name in ARRAYS}
        self.token, self.sentence_starts = self.arrays["token"], self.arrays["sentence_starts"]
        self.forms, self.words = self._strings("forms"), self._strings("words")
        self.sentence = lru_cache(4096)(self._sentence)
        self._part = lru_cache(16)(self._find_part)

    def _strings(self, name: str) -> pa.Array:
        table = feather.read_table(self._stored.folder / f"{name}.arrow", memory_map=True)
        return table[0].chunk(0)

    @cached_property
    def counts(self) -> np.ndarray:
        return np.diff(self.arrays["type_starts"][self.arrays["word_types"]])

    @cached_property
    def documents(self) -> pd.DataFrame:
        return pd.read_parquet(self._stored.folder / "documents.parquet")

    @cached_property
    def same_name(self) -> np.ndarray:
        """For each relation, the first that has its name."""
        first: dict[str, int] = {}
        return np.array([first.setdefault(own[0], n) for n, own in enumerate(self.relations)], int)

    @cached_property
    def punctuation(self) -> np.ndarray:
        return np.flatnonzero(pc.ends_with(self.words, "_Z").to_numpy(zero_copy_only=False))

    @cached_property
    def is_content(self) -> np.ndarray:
        found = pc.match_substring_regex(self.words, r"^\pL.*_[NAVR]$")
        return found.to_numpy(zero_copy_only=False)

    def among(self, words: Iterable[str]) -> np.ndarray:
        """For each word of the corpus, whether it is one of these."""
        found = pc.is_in(self.words, pa.array(list(words), self.words.type))
        return found.to_numpy(zero_copy_only=False)

    def number(self, word: str) -> int:
        """-1 for a word that the corpus lacks."""
        number = bisect_left(self.words, word, key=str)
        return number if number < len(self.words) and str(self.words[number]) == word else -1

    def types_of(self, number: int) -> range:
        return range(*self.arrays["word_types"][number : number + 2]) if number >= 0 else range(0)

    def types_spelled(self, form: str) -> list[int]:
        """Those whose form is this one when lower-cased."""

        def lowered(kind: int) -> str:
            return str(pc.utf8_lower(self.forms[kind]))

        order = self.arrays["types_by_form"]
        first, last = (find(order, form, key=lowered) for find in (bisect_left, bisect_right))
        return order[first:last].tolist()

    def span(self, types: range) -> slice:
        """Of the types' places, which are in order within each type."""
        starts = self.arrays["type_starts"]
        return slice(starts[types.start], starts[types.stop])

    def places(self, number: int) -> np.ndarray:
        return self.arrays["places"][self.span(self.types_of(number))]

    def count_of(self, word: str) -> int:
        return len(self.places(self.number(word)))

    def type_at(self, places: np.ndarray | slice | int) -> np.ndarray:
        return self.token[places] >> FLAG_BITS

    def word_at(self, places: np.ndarray | int) -> np.ndarray:
        return self.arrays["type_word"][self.type_at(places)]

    def collocations(self, number: int) -> tuple[list[np.ndarray], list[np.ndarray]]:
        """A word's relations, collocates and counts; and their arcs' places, ends and vias."""
        spans = self.arrays["word_spans"].reshape(-1, 2, 2)[number] * (number >= 0)
        rows, arcs = (slice(*span) for span in spans)
        return (
            [self.arrays[name][rows] for name in ("relation", "collocate", "count")],
            [self.arrays[name][arcs] for name in ("arc_place", "arc_other", "arc_via")],
        )

    def sentence_of(self, places: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.sentence_starts, places, "right") - 1

    def document_of(self, places: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.documents.start.to_numpy(), places, "right") - 1

    def text(self, start: int, end: int) -> str:
        token = self.token[start:end]
        return as_written(self.forms.take(token >> FLAG_BITS).to_pylist(), (token & GLUED).tolist())

    def _sentence(self, number: int) -> str:
        return self.text(*self.sentence_starts[number : number + 2])

    def around(self, start: int, end: int) -> tuple[str, str, str]:
        """The sentence before, in and after the span. Joined, the three are the text as written."""
        sentence = self.sentence_of(np.array([start]))[0]
        first, last = self.sentence_starts[sentence : sentence + 2]
        gaps = [
            " " * int(first < at < last and not self.token[at - 1] & GLUED) for at in (start, end)
        ]
        return (
            self.text(first, start) + gaps[0],
            self.text(start, end),
            gaps[1] + self.text(end, last),
        )

    def part(self, where: str | None) -> Subcorpus | None:
        """The documents of a source, or with `field=value`."""
        return self._part(parts.in_full(where)) if where else None

    def _find_part(self, where: str) -> Subcorpus:
        bounds = parts.bounds_of(where, self.documents, len(self.token))

        def count_words() -> np.ndarray:
            if bounds.tolist() == [0, len(self.token)]:
                return self.counts
            if where not in self.offered_parts:
                return parts.word_counts(bounds, self.token, self.arrays["type_word"])
            span, counts = slice(*self.offered_parts[where]), np.zeros(len(self.words), np.int64)
            counts[self.arrays["part_word"][span]] = self.arrays["part_count"][span]
            return counts

        return Subcorpus(bounds, count_words)

    def counts_in(self, part: Subcorpus | None) -> np.ndarray:
        return part.counts if part else self.counts
