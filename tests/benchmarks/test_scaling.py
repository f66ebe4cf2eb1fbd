import pandas as pd
import pytest

from dmhr.benchmarks.scaling import require_built, shortfalls
from dmhr.config.loading import load_settings
from dmhr.core.storage import skippable, writing
from dmhr.errors import InputError, Unavailable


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
    assert shortfalls(table.assign(corpus="papers", peak_mb=9000)) == expected


def test_no_job_of_the_default_path_may_pass_8_gb():
    table = pd.DataFrame({"rule": ["whole run", "lemmas", "model"], "peak_mb": [8100, 8100, 7900]})
    table = table.assign(corpus="default", tokens=1000, seconds=1, percent_of_mem_mb=50)
    assert shortfalls(table) == ["lemmas took 8.1 GB at 1,000 tokens"]


def test_a_skipped_model_fails_the_trial(tmp_path):
    with writing(tmp_path / "models/BEST", "model"):
        pass
    with skippable(tmp_path / "models/HYBRID"):
        raise Unavailable("no encoder")
    require_built(tmp_path, ["BEST"])
    with pytest.raises(InputError, match="HYBRID was skipped.*no encoder"):
        require_built(tmp_path, ["BEST", "HYBRID"])


def test_open_stands_for_the_defaults(tmp_path):
    (tmp_path / "text.txt").write_text("Ovo je tekst.")
    (tmp_path / "mine.yaml").write_text("sources: {mine: {files: text.txt}}")
    mine = load_settings({"experiment": str(tmp_path / "mine.yaml")})
    assert mine.models == load_settings({"experiment": "open"}).models
