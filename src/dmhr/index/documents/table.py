"""The stored documents: where each starts, its name, its fields and its dates."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from dmhr.errors import InputError
from dmhr.index.documents.dates import UNITS
from dmhr.index.documents.field import DocumentField

TABLE_FILE = "documents.parquet"  # `start`, `document`, and then the fields as they were written
DATES_FILE = "dates.parquet"  # the same rows, and a column for each field that has dates
GAPS_FILE = "gaps.parquet"  # see `naming.Gaps`
_BETWEEN_MEMBERS = "; "


class DateCounts(NamedTuple):
    """The documents whose date could not be read, or only as far as its year."""

    unreadable: int
    unreadable_example: str
    ambiguous: int
    ambiguous_example: str

    def note(self, field: str) -> str:
        notes = []
        if self.unreadable:
            notes.append(
                f"In {counted_documents(self.unreadable)}, `{field}` cannot be read as a date, "
                f"such as `{self.unreadable_example}`."
            )
        if self.ambiguous:
            notes.append(
                f"In {counted_documents(self.ambiguous)}, `{field}` does not tell the day from "
                f"the month, such as `{self.ambiguous_example}`, so only the year counts."
            )
        return " ".join(notes)


class Origin(NamedTuple):
    """A document."""

    name: str
    fields: dict[str, str]


def counted_documents(count: int) -> str:
    return "1 document" if count == 1 else f"{count:,} documents"


class DocumentTable:
    def __init__(self, folder: Path, tokens: int, dates: Mapping[str, Sequence[Any]]) -> None:
        """`dates` has the `DateCounts` of each field that has dates."""
        self._folder, self._tokens = folder, tokens
        self.date_counts = {name: DateCounts(*counts) for name, counts in dates.items()}
        self.field = cache(self._read_field)

    def _read(self, file: str) -> pa.Table:
        return pq.ParquetFile(self._folder / file).read().combine_chunks()

    @cached_property
    def table(self) -> pa.Table:
        return self._read(TABLE_FILE)

    @cached_property
    def _dates(self) -> pa.Table:
        return self._read(DATES_FILE)

    @cached_property
    def _gaps(self) -> dict[str, np.ndarray]:
        table = self._read(GAPS_FILE)
        return {name: table[name].to_numpy() for name in table.column_names}

    @cached_property
    def fields(self) -> list[str]:
        return [name for name in self.table.column_names if name not in ("start", "document")]

    @cached_property
    def bounds(self) -> np.ndarray:
        """The place where each document starts, and then the number of tokens."""
        return np.append(self.table["start"].to_numpy(), self._tokens)

    def dated_field(self, name: str) -> str | None:
        """The field with dates that a name stands for. `date` also names the only such field."""
        if name == "date" and name not in self.fields and len(self.date_counts) == 1:
            return next(iter(self.date_counts))
        return name if name in self.date_counts else None

    def dates(self, name: str) -> DocumentField:
        """As exact as each is known, as in `2024-03`."""
        return self.field(f"{name}:date")

    def _read_field(self, name: str) -> DocumentField:
        """A field, `document`, or a field's dates in one unit, as in `date:month`."""
        if name in self.fields or name == "document":
            return DocumentField(self.table[name].combine_chunks())
        if dated := self.dated_field(name):
            return self.field(dated) if dated in self.fields else self.dates(dated)
        field, _, unit = name.rpartition(":")
        if not field or unit not in (*UNITS, "date"):
            raise InputError(f"documents have no `{name}`; they have {', '.join(self.fields)}")
        if not (dated := self.dated_field(field)):
            raise InputError(self.no_dates_in(field))
        dates = self._dates[dated].combine_chunks()
        if unit in UNITS:
            is_exact_enough = pc.greater_equal(pc.binary_length(dates), UNITS[unit])
            dates = pc.if_else(is_exact_enough, pc.utf8_slice_codeunits(dates, 0, UNITS[unit]), "")
        return DocumentField(dates)

    def no_dates_in(self, field: str) -> str:
        if self.date_counts:
            return f"documents have no dates in `{field}`, but in {', '.join(self.date_counts)}"
        return f"documents have no dates in `{field}`, nor in any of {', '.join(self.fields)}"

    def origins(self, documents: np.ndarray) -> list[Origin]:
        rows = self.table.take(documents)
        values = zip(*(_as_texts(rows[name]) for name in self.fields), strict=True)
        return [
            Origin(name, dict(zip(self.fields, fields, strict=True)))
            for name, fields in zip(rows["document"].to_pylist(), values, strict=True)
        ]

    def missing_before(self, places: np.ndarray, documents: np.ndarray) -> np.ndarray:
        """For each place, how many earlier sentences of its document were left out."""
        gaps = self._gaps
        if not len(gaps["place"]):
            return np.zeros(len(places), np.int64)
        last = np.searchsorted(gaps["place"], places, "right") - 1
        is_in_document = (last >= 0) & (gaps["document"][last] == documents)
        return np.where(is_in_document, gaps["total"][last], 0)


def _as_texts(column: pa.ChunkedArray) -> list[str]:
    if pa.types.is_large_list(column.type):
        column = pc.binary_join(column, pa.scalar(_BETWEEN_MEMBERS, pa.large_string()))
    return column.to_pylist()
