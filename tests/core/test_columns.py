import numpy as np
import pyarrow.parquet as pq
import pytest

from dmhr.core import columns
from dmhr.core.columns import Columns, ColumnWriter, write_columns
from dmhr.errors import InputError


@pytest.mark.parametrize("seed", range(5))
def test_any_range_reads_as_it_was_written(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(columns, "_GROUP_ROWS", 7)
    random = np.random.default_rng(seed)
    words, scores = random.integers(-1, 2**31, 100), random.random(100)
    writer = ColumnWriter(tmp_path / "file", word="i4", score="f4")
    for rows in np.split(np.arange(100), np.sort(random.choice([0, 0, 7, 30, 30, 64, 100], 6))):
        writer.append(words[rows], scores[rows])
    writer.close()
    stored = Columns(tmp_path / "file")
    for start, end in [(0, 100), (0, 0), (100, 100), *np.sort(random.integers(101, size=(50, 2)))]:
        word, score = stored.read(start, end)
        assert (word.dtype, score.dtype) == (np.int32, np.float32)
        assert word.tolist() == words[start:end].tolist()
        assert score.tolist() == scores[start:end].astype(np.float32).tolist()


def test_small_numbers_take_little_room_in_plain_parquet(tmp_path):
    words = np.random.default_rng(0).integers(60_000, size=100_000, dtype=np.int32)
    write_columns(tmp_path / "file", word=words, count=np.ones(len(words), np.uint32))
    assert (tmp_path / "file").stat().st_size < 2.2 * len(words)
    assert pq.read_table(tmp_path / "file")["word"].to_pylist() == words.tolist()


@pytest.mark.parametrize("cut", [False, True])
def test_a_flipped_bit_or_a_cut_is_refused_by_name(tmp_path, cut):
    path = tmp_path / "000001.words"
    write_columns(path, word=np.random.default_rng(0).integers(2**31, size=10_000, dtype=np.int32))
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data[:-100] if cut else data)
    with pytest.raises(InputError, match=r"000001\.words is damaged"):
        Columns(path).read()
