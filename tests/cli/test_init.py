from corpus_samples import DOCUMENT
from typer.testing import CliRunner

from dmhr.cli import app


def test_each_new_experiment_gets_a_name_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("stari romani.txt", "open.txt"):
        (tmp_path / name).write_text(DOCUMENT, encoding="utf-8")
    for name in ("open.txt", "stari romani.txt", "stari romani.txt", "open.txt"):
        assert CliRunner().invoke(app, ["init", name]).exit_code == 0
    written = {file.stem for file in tmp_path.glob("*.yaml")}
    assert written == {"experiment", "stari-romani", "stari-romani-2", "open-2"}
