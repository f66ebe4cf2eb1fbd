import pandas as pd
import pytest
from typer.testing import CliRunner

from dmhr.benchmarks.__main__ import app
from dmhr.benchmarks.generated_files import write_raw_corpus
from dmhr.benchmarks.record import BenchmarkTable
from dmhr.benchmarks.setting import generated_experiment
from dmhr.core.tables import read_table
from dmhr.errors import InputError

MINE = "stage\tnote\nlsa\tmine\n"


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("scaling raw 1000", "results/raw-1000/notes.txt"),
        ("scaling raw 1000", "raw-1000.yaml"),
        ("scaling default 1000", "default/cache/parses/notes.txt"),
        ("peers lsa --tokens 1000", "generated/dictionary.tab"),
        ("peers tuples --tokens 1000", "tuples/dictionary.tab"),
        ("paper-size DM --scale 0.001", "paper-size-0.001/vocabulary/notes.txt"),
        ("peers tuples --tokens 1000", "out.tsv"),
    ],
)
def test_what_a_benchmark_did_not_make_is_left_alone(tmp_path, command, name):
    file = tmp_path / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(MINE)
    places = ["--scratch", str(tmp_path), "--output", str(tmp_path / "out.tsv")]
    result = CliRunner().invoke(app, command.split() + places)
    assert isinstance(result.exception, InputError)
    assert name.partition("/")[0] in str(result.exception)
    assert file.read_text() == MINE


def test_generated_data_is_used_again_beside_other_files(tmp_path):
    (tmp_path / "notes.txt").write_text(MINE)
    results = generated_experiment(tmp_path, "raw", write_raw_corpus, 100)
    results.mkdir()
    assert generated_experiment(tmp_path, "raw", write_raw_corpus, 100) == results


def test_a_run_replaces_only_its_own_rows(tmp_path):
    path = tmp_path / "out.tsv"
    for stage, ratio in [("ri", 1), ("lsa", 2), ("ri", 3)]:
        BenchmarkTable(path, ["stage"]).record(pd.DataFrame([{"stage": stage, "ratio": ratio}]))
    assert read_table(path).set_index("stage").ratio.to_dict() == {"lsa": 2, "ri": 3}
