import pytest

from dmhr.benchmarks.setting import token_files
from dmhr.errors import InputError


def touch(results, names):
    files = [results / "tokens" / f"{name}.parquet" for name in names]
    for file in files:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    return files


def test_shards_come_in_the_order_of_their_numbers(tmp_path):
    files = touch(tmp_path, ["a/2-of-11", "a/10-of-11", "b/0-of-1"])
    assert token_files(tmp_path) == files


def test_the_shards_of_an_earlier_run_are_not_counted_again(tmp_path):
    touch(tmp_path, ["a/0-of-1", "a/0-of-2", "a/1-of-2"])
    with pytest.raises(InputError, match="two sizes"):
        token_files(tmp_path)
