"""Summing a long series of count tables, in linear time and about the memory of the result."""

from collections.abc import Iterable

import pyarrow as pa

BACKLOG_ROWS = 2_000_000


def tally(tables: Iterable[pa.Table], **keys: pa.DataType) -> pa.Table:
    """The tables' columns are `keys` and then `count`, which is summed over equal keys."""
    schema = pa.schema([*keys.items(), ("count", pa.int64())])

    def summed(parts: list[pa.Table]) -> pa.Table:
        grouped = pa.concat_tables(parts).group_by(list(keys), use_threads=False)
        return grouped.aggregate([("count", "sum")]).rename_columns({"count_sum": "count"})

    parts, backlog = [schema.empty_table()], 0
    for table in tables:
        parts.append(table)
        backlog += len(table)
        if backlog > max(len(parts[0]), BACKLOG_ROWS):
            parts, backlog = [summed(parts)], 0
    return summed(parts)
