"""Which words each written form stands for, and how often."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.vocabulary.build import coded
from dmhr.vocabulary.words import Vocabulary


def count_forms(batches: Iterable[pa.Table], vocabulary: Vocabulary) -> pa.Table:
    """The columns form (lower-cased), word and count, sorted by form."""
    tables: list[pa.Table] = []
    for batch in batches:
        (forms, form), (words, word) = coded(batch, "form"), coded(batch, "word")
        known = vocabulary.rows(words)[word] >= 0
        pairs, counts = np.unique((form.astype(np.int64) << 32 | word)[known], return_counts=True)
        columns = pc.utf8_lower(forms).take(pairs >> 32), words.take(pairs & 0xFFFFFFFF), counts
        tables.append(pa.table(columns, names=["form", "word", "count"]))
        if sum(map(len, tables[1:])) > max(len(tables[0]), 2_000_000):
            tables = [_summed(tables)]
    return _summed(tables).sort_by([("form", "ascending"), ("word", "ascending")])


def _summed(tables: list[pa.Table]) -> pa.Table:
    grouped = pa.concat_tables(tables).group_by(["form", "word"], use_threads=False)
    return grouped.aggregate([("count", "sum")]).rename_columns({"count_sum": "count"})
