import numpy as np
import pytest

from dmhr.lookup.example_index import keep_lowest


@pytest.mark.parametrize("size", [0, 1, 2, 500])
@pytest.mark.parametrize("highest", [300, 2**64 - 1])
def test_each_key_gets_its_lowest_merit_however_the_keys_are_spread(size, highest):
    random = np.random.default_rng(size)
    drawn = random.integers(highest, size=size + 50, dtype=np.uint64, endpoint=True)
    keys, found = np.unique(drawn[:size]), np.sort(random.choice(drawn, 700))
    best, merit = np.full(len(keys), 1000), random.integers(1000, size=700)
    keep_lowest(keys, best, found, merit)
    assert best.tolist() == [merit[found == key].min(initial=1000) for key in keys]
