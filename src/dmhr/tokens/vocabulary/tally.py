"""Summing a long series of count tables, in linear time and about the memory of the result."""

from collections.abc import Callable, Iterable

import numpy as np
import pyarrow as pa

BACKLOG_ROWS = 2_000_000


def tally(
    tables: Iterable[pa.Table], check_rows: Callable[[int], None] | None = None, **keys: pa.DataType
) -> pa.Table:
    """The tables' columns are `keys` and then `count`, which is summed over equal keys.

    Before each table, `check_rows` is told how many rows the sum has, and may raise an error.
    """
    schema = pa.schema(keys | {"count": pa.int64()})

    def summed(parts: list[pa.Table]) -> pa.Table:
        table = pa.concat_tables(parts)
        if list(keys.values()) == [pa.large_string()]:
            return _summed_by_long_texts(table)
        grouped = table.group_by(list(keys), use_threads=False)
        return grouped.aggregate([("count", "sum")]).rename_columns({"count_sum": "count"})

    total = schema.empty_table()
    backlog: list[pa.Table] = []
    backlog_rows = 0
    for table in tables:
        if check_rows:
            check_rows(len(total))
        backlog.append(table)
        backlog_rows += len(table)
        # Waiting until the backlog outgrows the total is what keeps the time linear.
        if backlog_rows > max(len(total), BACKLOG_ROWS):
            total = summed([total] + backlog)
            backlog, backlog_rows = [], 0
    return summed([total] + backlog)


def _summed_by_long_texts(table: pa.Table) -> pa.Table:
    """Arrow's `group_by` takes several times as long for this type of key."""
    coded = table[0].dictionary_encode().combine_chunks()
    counts = np.bincount(coded.indices.to_numpy(), table["count"].to_numpy()).astype(np.int64)
    return pa.table([coded.dictionary, counts], schema=table.schema)
