"""Long columns of numbers in Parquet, packed to about a third and nearly as quick to read."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from dmhr.core.arrays import offsets
from dmhr.core.parquet import naming_damage

_GROUP_ROWS = 2**18


class ColumnWriter:
    def __init__(self, path: Path, **types: np.dtype | str) -> None:
        self._types = types
        self._schema = pa.schema(
            pa.field(name, pa.from_numpy_dtype(dtype), nullable=False)
            for name, dtype in types.items()
        )
        self._writer = pq.ParquetWriter(
            path,
            self._schema,
            compression="lz4",
            column_encoding="BYTE_STREAM_SPLIT",
            use_dictionary=False,
            write_statistics=False,
            write_page_checksum=True,
        )

    def append(self, *columns: np.ndarray) -> None:
        typed = list(map(np.ascontiguousarray, columns, self._types.values()))
        self._writer.write_table(pa.table(typed, self._schema), _GROUP_ROWS)

    def close(self) -> None:
        self._writer.close()


def write_columns(path: Path, **columns: np.ndarray) -> None:
    writer = ColumnWriter(path, **{name: column.dtype for name, column in columns.items()})
    writer.append(*columns.values())
    writer.close()


class Columns:
    def __init__(self, path: Path) -> None:
        self._path = path
        with naming_damage(path):
            self._file = pq.ParquetFile(path, pre_buffer=False, page_checksum_verification=True)
        groups = map(self._file.metadata.row_group, range(self._file.num_row_groups))
        self._starts = offsets(np.array([group.num_rows for group in groups]))

    def read(self, start: int = 0, end: int | None = None) -> list[np.ndarray]:
        end = int(self._starts[-1]) if end is None else end
        first_group = np.searchsorted(self._starts, start, "right") - 1
        groups = range(first_group, np.searchsorted(self._starts, end))
        with naming_damage(self._path):
            table = self._file.read_row_groups(groups, use_threads=False)
        table = table.slice(start - self._starts[first_group], end - start)
        return [np.require(column.to_numpy(), requirements="W") for column in table.columns]
