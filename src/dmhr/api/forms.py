"""The words that a written form stands for, from the sorted table of forms."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

_COLUMNS = ["form", "word", "count"]


class _RowGroup(NamedTuple):
    forms: pa.ChunkedArray
    words: pa.ChunkedArray
    counts: pa.ChunkedArray


class Forms:
    """Reads only the row groups that can hold a form, and without the slow-starting datasets."""

    def __init__(self, path: Path) -> None:
        self._file = pq.ParquetFile(path)
        self._ranges = [self._first_and_last(group) for group in range(self._file.num_row_groups)]
        self._group = cache(self._read_group)

    def words(self, form: str) -> dict[str, int]:
        """The words that have this form, with how often the form is each of them."""
        counts = {}
        for number, bounds in enumerate(self._ranges):
            if bounds is None or bounds[0] <= form <= bounds[1]:
                group = self._group(number)
                row = bisect_left(group.forms, form, key=str)
                while row < len(group.forms) and str(group.forms[row]) == form:
                    counts[str(group.words[row])] = group.counts[row].as_py()
                    row += 1
        return counts

    def words_of_each(self, forms: Iterable[str]) -> dict[str, dict[str, int]]:
        """The same for thousands of forms at once."""
        counts: dict[str, dict[str, int]] = {}
        for row in self._rows_with("form", forms).to_pylist():
            counts.setdefault(row["form"], {})[row["word"]] = row["count"]
        return counts

    def of_words(self, words: Iterable[str]) -> set[str]:
        return set(self._rows_with("word", words)["form"].to_pylist())

    def frequent(self, least: int) -> list[tuple[str, str]]:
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

    def _rows_with(self, column: str, values: Iterable[str]) -> pa.Table:
        import pyarrow.compute as pc  # a single look-up starts sooner without it

        table = self._file.read(_COLUMNS)
        return table.filter(pc.is_in(table[column], pa.array(list(values), pa.string())))
