"""The words and forms of a run of an earlier release, whose corpus index cannot be read."""

from bisect import bisect_left
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from dmhr.core.text import WORD_CLASSES
from dmhr.index.lexicon import WrittenForm
from dmhr.tokens.vocabulary.words import Vocabulary

_COLUMNS = ["form", "word", "count"]


class _RowGroup(NamedTuple):
    forms: pa.ChunkedArray
    words: pa.ChunkedArray
    counts: pa.ChunkedArray


class VocabularyLexicon:
    """Answers as `IndexLexicon` does, for the vocabulary's words and their lower-cased forms.

    It reads only the row groups that can hold a form, and without the slow-starting datasets.
    """

    def __init__(self, vocabulary: Vocabulary, forms: Path) -> None:
        self.count_of = vocabulary.count_of
        self._file = pq.ParquetFile(forms)
        self._ranges = [self._first_and_last(group) for group in range(self._file.num_row_groups)]
        self._group = cache(self._read_group)

    def with_form(self, text: str) -> list[WrittenForm]:
        form, written = text.lower(), []
        for number, bounds in enumerate(self._ranges):
            if bounds is None or bounds[0] <= form <= bounds[1]:
                forms, words, counts = self._group(number)
                row = bisect_left(forms, form, key=str)
                while row < len(forms) and str(forms[row]) == form:
                    written.append(WrittenForm(form, str(words[row]), counts[row].as_py()))
                    row += 1
        return written

    def with_lemma(self, text: str) -> dict[str, int]:
        words = [f"{text.lower()}_{letter}" for letter in WORD_CLASSES]
        return {word: count for word in words if (count := self.count_of(word))}

    def frequent_forms(self, least: int) -> list[tuple[str, str]]:
        """Each form and word that go together at least this often."""
        pairs = []
        for number in range(self._file.num_row_groups):
            forms, words, counts = (column.to_pylist() for column in self._group(number))
            rows = zip(forms, words, counts, strict=True)
            pairs += [(form, word) for form, word, count in rows if count >= least]
        return pairs

    def _first_and_last(self, group: int) -> tuple[str, str] | None:
        statistics = self._file.metadata.row_group(group).column(0).statistics
        return (statistics.min, statistics.max) if statistics and statistics.has_min_max else None

    def _read_group(self, number: int) -> _RowGroup:
        return _RowGroup(*self._file.read_row_group(number, _COLUMNS, use_threads=False).columns)
