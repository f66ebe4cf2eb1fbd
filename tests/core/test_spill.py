import numpy as np
import pytest

from dmhr.core import spill
from dmhr.core.arrays import first_rows, stable_order
from dmhr.core.spill import Buckets, Growing, release_pages


@pytest.mark.parametrize("seed", range(20))
def test_orders_equal_numpys(seed):
    random = np.random.default_rng(seed)
    size = random.integers(0, 300)
    columns = [random.integers(0, 4, size) << random.integers(0, 40) for _ in range(3)]
    expected = np.lexsort(columns[::-1]).tolist()
    assert stable_order(*columns).tolist() == expected
    for wanted in (1, 7, 100, 1000):
        found = first_rows([column.__getitem__ for column in columns], wanted)
        assert found.tolist() == expected[:wanted]


def test_buckets_keep_every_row_in_order_and_leave_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(spill, "STEP", 50)
    keys = np.random.default_rng(0).integers(0, 30, 500)
    buckets = Buckets.for_rows(len(keys), tmp_path, key="i4", row="u2")
    bucket = buckets.by_ranges(np.bincount(keys))
    for rows in np.array_split(np.arange(len(keys)), 7):
        buckets.add(bucket[keys[rows]], keys[rows], rows)
    parts = [rows[np.argsort(drained, kind="stable")] for drained, rows in buckets.drain()]
    assert np.concatenate(parts).tolist() == np.argsort(keys, kind="stable").tolist()
    assert max(map(len, parts)) < 100 and not list(tmp_path.iterdir())


def test_released_pages_are_read_again(tmp_path):
    array = Growing("i8", tmp_path)
    array.append(np.arange(5000))
    array.append(np.arange(3))
    values = array.finished()
    assert values.sum() == 12_497_503
    release_pages()
    assert values.sum() == 12_497_503
