from collections import Counter

import numpy as np
import pyarrow as pa
import pytest

from dmhr.tokens.vocabulary import tally


@pytest.mark.parametrize("backlog", [1, 70, 10_000])
def test_the_sums_do_not_depend_on_when_they_are_taken(monkeypatch, backlog):
    monkeypatch.setattr(tally, "BACKLOG_ROWS", backlog)
    rows = np.random.default_rng(0).integers(1, 8, (20, 3, 30))
    tables = [pa.table(list(part), names=["a", "b", "count"]) for part in rows]
    expected = Counter()
    for a, b, count in np.hstack(rows).T.tolist():
        expected[a, b] += count
    totals = tally.tally(tables, a=pa.int64(), b=pa.int64()).to_pylist()
    assert sorted(((row["a"], row["b"]), row["count"]) for row in totals) == sorted(
        expected.items()
    )
