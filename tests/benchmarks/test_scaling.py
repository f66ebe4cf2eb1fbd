import pandas as pd
import pytest

from dmhr.benchmarks.scaling import shortfalls


@pytest.mark.parametrize(
    ("seconds", "percent", "expected"),
    [
        (120, 100, []),
        (125, 50, ["10 times the input took 12.5 times as long"]),
        (90, 130, ["tensor took 130% of its mem_mb at 1,000 tokens"]),
    ],
)
def test_a_run_is_held_to_its_time_and_its_memory(seconds, percent, expected):
    rows = [
        (1000, "whole run", seconds, percent),
        (1000, "tensor", 80, percent),
        (100, "whole run", 10, 20),
    ]
    table = pd.DataFrame(rows, columns=["tokens", "rule", "seconds", "percent_of_mem_mb"])
    assert shortfalls(table) == expected
