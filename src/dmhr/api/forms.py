"""The words that a written form stands for, from the sorted table of forms."""

from bisect import bisect_left
from functools import cache
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq


class Forms:
    """Reads only the row groups that can hold a form, and without the slow-starting datasets."""

    def __init__(self, path: Path) -> None:
        self._file = file = pq.ParquetFile(path)
        bounds = (
            file.metadata.row_group(n).column(0).statistics for n in range(file.num_row_groups)
        )
        self._ranges = [(own.min, own.max) if own and own.has_min_max else None for own in bounds]
        self._group = cache(self._read)

    def _read(self, group: int) -> list[pa.ChunkedArray]:
        return self._file.read_row_group(group, ["form", "word", "count"], False).columns

    def words(self, form: str) -> dict[str, int]:
        """With how often the form is each."""
        found = {}
        for group, bounds in enumerate(self._ranges):
            if bounds is None or bounds[0] <= form <= bounds[1]:
                forms, words, counts = self._group(group)
                row = bisect_left(forms, form, key=str)
                while row < len(forms) and str(forms[row]) == form:
                    found[str(words[row])] = counts[row].as_py()
                    row += 1
        return found

    def frequent(self, least: int) -> list[tuple[str, str]]:
        groups = (map(pa.ChunkedArray.to_pylist, self._group(n)) for n in range(len(self._ranges)))
        return [row[:2] for own in groups for row in zip(*own, strict=True) if row[2] >= least]
