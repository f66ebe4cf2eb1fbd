import json
import shutil
import tarfile

import pytest
from workflows import dmhr

from dmhr import Experiment
from dmhr.errors import InputError


def test_colleagues_see_their_dispute_settle_it_and_undo_that(sample, tmp_path, monkeypatch):
    def command(*arguments):
        tables = ["--decisions", "ana.tsv", "--decisions", "ivo.tsv"]
        return dmhr(tmp_path, *arguments, "-e", sample, *tables)

    def listed(*arguments):
        rows = json.loads(command(*arguments, "-f", "json").stdout)
        return [f"{row['by']} {row['decision']} {row['state']}" for row in rows]

    ana = Experiment(sample, tmp_path / "ana.tsv")
    ana.accept("val_N, talas_N", by="Ana")
    ana.accept("žal_N, plaža_N", by="Ana")
    Experiment(sample, tmp_path / "ivo.tsv").reject("val_N; talas_N", by="Ivo")
    assert sorted(listed("decisions", "-n", 2)) == ["Ana accept disputed", "Ivo reject disputed"]
    export = command("export-wordnet", "out.tab")
    assert "Disputed, and not exported" in export.stderr and "2 of them new" in export.stderr

    monkeypatch.setenv("DMHR_USER", "Eva")
    both = Experiment(sample, [tmp_path / "ana.tsv", tmp_path / "ivo.tsv"])
    both.accept("val_N, talas_N")
    assert both.decisions("val").state.tolist() == ["holds", "holds"]
    assert both.decisions("val", history=True).by.tolist().count("Ivo") == 1
    assert both.export_wordnet(tmp_path / "settled.tab")[1] == 3  # `val` has a synset
    assert listed("undo", "--by", "Eva") == ["Eva accept undone"]
    assert both.decisions("val").state.tolist() == ["disputed", "disputed"]
    with pytest.raises(InputError, match="is an input"):
        both.export_wordnet(tmp_path / "ivo.tsv")


def test_a_mistyped_table_is_an_error(sample, tmp_path):
    Experiment(sample, tmp_path / "odluke.tsv").accept("val_N, talas_N")
    slip = Experiment(sample, tmp_path / "odluk.tsv")
    for action in (slip.candidates, slip.decisions, slip.undo, lambda: slip.accept("a_N, b_N")):
        with pytest.raises(InputError, match="no table of decisions.*did you mean .*odluke.tsv"):
            action()
    for tables in (["other.tsv"], ["odluke.tsv", "other.tsv"]):
        run = Experiment(sample, [tmp_path / name for name in tables])
        with pytest.raises(InputError, match="no table of decisions at .*other.tsv"):
            run.export_wordnet(tmp_path / "out.tab")
    with pytest.raises(InputError, match="no table of decisions"):
        run.candidates()
    assert [file.name for file in tmp_path.iterdir()] == ["odluke.tsv"]


def test_function_words_are_exported_without_their_tags(sample, tmp_path):
    run = Experiment(sample, tmp_path / "d.tsv")
    assert run.accept(["i", "te_C"]) == ["i_C", "te_C"]
    run.export_wordnet(tmp_path / "out.tab")
    new = [line for line in (tmp_path / "out.tab").read_text().splitlines() if line[0] == "9"]
    assert [line[8:] for line in new] == ["-x\thrv:lemma\ti", "-x\thrv:lemma\tte"]


def test_released_decisions_give_the_released_wordnet(shared, tmp_path):
    with tarfile.open(shared / "released/26bbdb5.tar.xz") as archive:
        for member in archive.getmembers():
            if member.isfile():
                (tmp_path / member.name).parent.mkdir(parents=True, exist_ok=True)
                with (tmp_path / member.name).open("wb") as file:
                    shutil.copyfileobj(archive.extractfile(member), file)

    def assert_expected_wordnet():
        Experiment(tmp_path / "results/stored").export_wordnet(tmp_path / "out.tab")
        expected = (tmp_path / "expected/wordnet.tab").read_bytes()
        assert (tmp_path / "out.tab").read_bytes() == expected

    assert_expected_wordnet()
    Experiment(tmp_path / "results/stored").reject("val_N, talas_N")  # this fills in the ids
    table = tmp_path / "decisions.tsv"
    assert table.read_text().count("\td0-") == 5 and "dom, kuća" in table.read_text()
    table.write_text("".join(sorted(table.read_text().splitlines(True))))
    assert_expected_wordnet()
    dmhr(tmp_path, "run", "stored.yaml", "lookups")
    assert_expected_wordnet()
