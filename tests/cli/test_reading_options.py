import json
import zipfile

import pytest
import yaml
from corpus_samples import DOCUMENT, LINES, SENTENCES, run
from typer.testing import CliRunner

from dmhr.cli import app
from dmhr.errors import InputError

ARTICLE = {"tijelo": "\n".join(LINES[1:]), "uvod": LINES[0], "dan": "petak", "list": "Glas"}
BOTH_FIELDS = ["--text-field", "uvod", "--text-field", "tijelo"]


@pytest.fixture
def dmhr(tmp_path, monkeypatch):
    """Runs a command in a folder that has a.json, and gives the lines that it prints."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.json").write_text(json.dumps([ARTICLE]))

    def call(*arguments):
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout.splitlines()

    return call


def test_the_text_fields_of_one_object_are_one_document_in_the_given_order(tmp_path):
    record = json.dumps({"članci": [ARTICLE, {"tijelo": DOCUMENT}]})
    result = run(tmp_path, record, "a.json", text_field=["članci.uvod", "članci.tijelo"])
    assert result.sentences == SENTENCES + SENTENCES
    assert result.ids("newdoc") == ["s/a.json/1.1", "s/a.json/1.2"]


def test_filter_reads_every_text_field_and_refuses_a_mistyped_one(dmhr):
    assert dmhr("filter", "a.json", *BOTH_FIELDS) == SENTENCES
    with pytest.raises(InputError, match="no field `tjelo`"):
        dmhr("filter", "a.json", "--text-field", "tjelo", "--text-field", "uvod")


def test_init_writes_every_repeated_option(dmhr, tmp_path):
    dmhr("init", "a.json", *BOTH_FIELDS, "--fields", "dan", "--fields", "list,dan")
    source = yaml.safe_load((tmp_path / "experiment.yaml").read_bytes())["sources"]["corpus"]
    assert (source["text_field"], source["fields"]) == (["uvod", "tijelo"], ["dan", "list"])


def test_every_pattern_of_members_and_of_remove_counts(dmhr, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.txt", f"IVO: {LINES[0]}")
        archive.writestr("b.txt", f"{LINES[1]} (pljesak)")
        archive.writestr("c.txt", LINES[2])
    members = ["--members", "a*", "--members", "b*"]
    remove = ["--remove", "^IVO:", "--remove", r"(?i)\(PLJESAK\)"]
    assert dmhr("filter", "a.zip", "--layout", "sentences", *members, *remove) == SENTENCES[:4]


def test_a_column_can_be_named_by_its_number(dmhr, tmp_path):
    (tmp_path / "a.tsv").write_text("\t".join(LINES) + "\n", encoding="utf-8")
    numbers = ["--text-field", "1", "--text-field", "2"]
    assert dmhr("filter", "a.tsv", *numbers) == SENTENCES[:4]


def test_filter_uses_the_experiment_of_the_working_folder(dmhr, tmp_path):
    (tmp_path / "other.txt").write_text(DOCUMENT, encoding="utf-8")
    experiment = {
        "sources": {"news": {"files": "a.json", "text_field": ["uvod", "tijelo"]}},
        "filters": {"min_sentence_words": 5},
    }
    (tmp_path / "experiment.yaml").write_text(yaml.safe_dump(experiment))
    longer = [sentence for sentence in SENTENCES if sentence != "Džep je pun oraha ."]
    assert dmhr("filter", "a.json") == dmhr("filter", "other.txt") == longer
    assert dmhr("filter", "a.json", "--text-field", "tijelo") == longer[2:]
    assert dmhr("filter", "other.txt", "-e", "open") == SENTENCES


def test_annotate_uses_the_annotator_of_that_experiment(dmhr, tmp_path):
    experiment = {"extends": "sample", "sources": {"news": {"files": "a.json"}}}
    (tmp_path / "experiment.yaml").write_text(yaml.safe_dump(experiment))
    with pytest.raises(InputError, match="udpipe.* is not there yet"):
        dmhr("annotate", "a.json")
