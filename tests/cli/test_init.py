import re

from corpus_samples import DOCUMENT
from typer.testing import CliRunner

from dmhr.cli import app
from dmhr.config.loading import load_settings


def test_each_new_experiment_gets_a_name_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("stari romani.txt", "open.txt"):
        (tmp_path / name).write_text(DOCUMENT, encoding="utf-8")
    for name in ("open.txt", "stari romani.txt", "stari romani.txt", "open.txt"):
        assert CliRunner().invoke(app, ["init", name]).exit_code == 0
    written = {file.stem for file in tmp_path.glob("*.yaml")}
    assert written == {"experiment", "stari-romani", "stari-romani-2", "open-2"}


def test_following_the_advice_declines_the_encoder(tmp_path, command_in):
    (tmp_path / "a.txt").write_text(DOCUMENT, encoding="utf-8")
    said = command_in(tmp_path, "init", "a.txt").stdout
    advice = re.search(r"LaBSE \(1.9 GB\).* remove (.*) from `models`", said)
    file = tmp_path / "experiment.yaml"

    def models_with_labse():
        settings = load_settings({"experiment": file.name})
        assert "HYBRID-LIGHT" in settings.models
        return settings.with_labse(settings.with_members(settings.models))

    for name in advice[1].split(" and "):
        assert models_with_labse()
        file.write_text(file.read_text("utf-8").replace(f"  - {name}\n", ""), "utf-8")
    assert not models_with_labse()

    file.unlink()
    assert "LaBSE" not in command_in(tmp_path, "init", "a.txt", "--no-encoder").stdout
    assert not models_with_labse()
