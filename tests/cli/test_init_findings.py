import json
import os

import pandas as pd
import pytest
import yaml
from corpus_samples import DOCUMENT, LINES
from file_samples import WRITERS, as_pdf
from typer.testing import CliRunner
from workflows import dmhr

from dmhr.cli import app
from dmhr.config.loading import load_settings
from dmhr.core.tables import read_table
from dmhr.errors import InputError

CONLLU = "1\tPas\tpas\tNOUN\tNcmsn\t_\t0\troot\t_\t_\n\n"


@pytest.fixture
def init(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(files, *arguments):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return CliRunner().invoke(app, ["init", *arguments], catch_exceptions=False).stdout

    return call


def sources(file="experiment.yaml"):
    return load_settings({"experiment": file}).model_dump(exclude_unset=True)["sources"]


def test_it_shows_each_format_and_fills_in_the_text_field(init):
    files = {"t/a.csv": WRITERS["csv"](LINES), "t/b.docx": WRITERS["docx"](LINES)}
    shown = init(files | {"t/scan.pdf": as_pdf([]), "t/a.png": "x", "t/c.txt": "Da.\n"}, "t")
    assert "docx: 1 file, of which the filters keep 100%\n  Kad padne snijeg, djeca" in shown
    assert "the models lose much, most of it as `short_document`" in shown
    assert "t/scan.pdf has no text" in shown and "not corpus text: t/a.png" in shown
    assert sources()["corpus"]["text_field"] == "tijelo"


def test_it_asks_when_the_text_field_is_unclear(init):
    table = pd.DataFrame({"uvod": [DOCUMENT], "ostalo": [DOCUMENT], "dan": [1]}).to_csv(index=False)
    with pytest.raises(InputError, match="Set `--text-field`; its fields are uvod, ostalo, dan"):
        init({"a.csv": table}, "a.csv")
    init({}, "a.csv", "--text-field", "ostalo", "--fields", "dan")
    assert sources()["corpus"]["fields"] == ["dan"]


def test_its_advice_on_encodings_is_safe_to_follow(init):
    old = DOCUMENT.encode("cp1250")
    with pytest.raises(InputError, match=r"(?s)t/b.txt is not.*t/c.txt is not.*`--encoding`"):
        init({"t/a.txt": DOCUMENT, "t/b.txt": old, "t/c.txt": old}, "t")
    init({}, "t", "--encoding", "windows-1250")
    assert list(sources().values()) == [
        {"files": ["t/a.txt"]},
        {"files": ["t/b.txt", "t/c.txt"], "encoding": "windows-1250"},
    ]


def test_unreadable_files_are_listed_together_and_can_be_left_out(init):
    files = {"t/a.txt": DOCUMENT, "t/b.docx": "x", "t/c.pdf": "x", "d.odt": "x"}
    with pytest.raises(InputError, match=r"(?s)t/b.docx cannot.*t/c.pdf.*d.odt.*--skip-unreadable"):
        init(files, "t", "d.odt")
    assert "Left out, as it cannot be read: t/c.pdf" in init({}, "t", "d.odt", "--skip-unreadable")
    assert sources()["corpus"]["files"] == ["t/a.txt"]
    assert sources()["corpus"]["skipped"] == ["t/b.docx", "t/c.pdf", "d.odt"]


NEWS = {"sadržaj": DOCUMENT, "objavljeno": "1.2.2024.", "oznake": ["a"], "autor": {"ime": "Ana"}}
MIXED = {
    "t/a.json": json.dumps([NEWS | {"slika": "a.png"}]),
    "t/b.json": json.dumps([NEWS]),
    "t/c.csv": WRITERS["csv"](LINES),
    "t/d.txt": DOCUMENT,
    "t/scan.pdf": as_pdf([]),
}


def test_records_with_different_fields_get_a_source_each(init):
    shown = init(MIXED, "t")
    assert list(sources().values()) == [
        {
            "files": ["t/a.json", "t/b.json"],
            "text_field": "sadržaj",
            "fields": ["objavljeno", "oznake", "autor.ime"],
        },
        {"files": ["t/c.csv"], "text_field": "tijelo", "fields": ["id", "datum"]},
        {"files": ["t/d.txt"]},
    ]
    assert "only some files have them: the field `slika`" in shown


def test_each_named_field_goes_to_the_files_that_have_it(init):
    named = ["--text-field", "tijelo", "--text-field", "sadržaj", "--fields", "datum,objavljeno"]
    with pytest.raises(InputError, match="has no field `dan`"):
        init(MIXED, "t", *named, "--fields", "dan")
    init({}, "t", *named)
    kept = [(source.get("text_field"), source.get("fields")) for source in sources().values()]
    assert kept == [("sadržaj", ["objavljeno"]), ("tijelo", ["datum"]), (None, None)]


def test_the_working_folder_is_a_corpus_without_its_own_products(init):
    others = {"results/x/a.txt": DOCUMENT, "cache/a.txt": DOCUMENT, "d.txt": "kuća\tdom\n"}
    init(others | {"a.txt": DOCUMENT}, ".", "--dictionary", "d.txt")
    assert sources()["corpus"]["files"] == ["a.txt"]


def test_paperwork_beside_parses_is_skipped(init):
    init({"t/a.conllu": CONLLU, "t/00README.txt": DOCUMENT, "t/govori.tsv": DOCUMENT}, "t")
    assert sources()["corpus"]["files"] == ["t/a.conllu"]
    assert sources()["corpus"]["skipped"] == ["t/00README.txt", "t/govori.tsv"]


@pytest.mark.slow
def test_odd_names_run_and_copies_across_sources_count_once(init, tmp_path):
    odd = os.fsdecode("x[2024]/t/priča.txt".encode("cp1250"))
    init(
        {"x[2024]/t/roman {nacrt}.txt": DOCUMENT, odd: DOCUMENT, "x[2024]/b.md": DOCUMENT},
        "x[2024]/t",
    )
    experiment = {"sources": {"a": {"files": "t/*.txt"}, "b": {"files": "b.md"}}}
    (tmp_path / "x[2024]/e.yaml").write_text(yaml.safe_dump(experiment))
    dmhr(tmp_path, "run", "x[2024]/e.yaml", "results/e/tables/filters.tsv")
    counts = read_table(tmp_path / "results/e/tables/filters.tsv").set_index("reason").documents
    assert (counts["read"], counts["copy"], counts["kept"]) == (3, 2, 1)
