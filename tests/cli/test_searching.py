"""The commands that search, and the files that every table command writes."""

import csv
import io
import json

import openpyxl
import pytest
import typer

from dmhr import Experiment
from dmhr.cli import app
from dmhr.errors import InputError


@pytest.fixture(scope="module")
def run(sample):
    return Experiment(sample)


@pytest.fixture
def ask(command_in, sample, tmp_path):
    """The sample is reached through a link, so that its project's folder is the test's."""
    (tmp_path / "results").symlink_to(sample.parent)
    return lambda *arguments: command_in(tmp_path, *arguments, "-e", "sample")


@pytest.fixture
def rows(ask):
    return lambda *arguments: json.loads(ask(*arguments, "-f", "json").stdout)


def test_every_row_opens_its_lines(rows):
    narrowing = "--sample", 40, "--not-near", "kupiti", "--in", "synthetic"
    for command, by in (["frequency", "--by", "tag"], "tag"), (["collocates"], "collocate:5"):
        value, count, _ = rows(*command, "kuć*", *narrowing)[0].values()
        assert len(rows("concordance", "kuć*", *narrowing, "--row", f"{by}={value}")) == count
    (word,) = rows("wordlist", "--pos", "N", "--match", "kuć?")
    lines = rows("concordance", word["word"], "--all")
    assert len(lines) == word["count"] > 20
    assert len({line["sentence"].rpartition(":")[0] for line in lines}) == word["documents"]


def test_the_screen_has_totals_notes_and_meanings(ask, run):
    shown = ask("frequency", "kuća", "--by", "tag")
    assert f"kuća_N: {run.index.count_of('kuća_N'):,} lines, by tag" in shown.stdout
    assert "common noun, feminine, singular" in shown.stdout
    assert run.index.left_out_note and run.index.left_out_note in shown.stderr
    assert "kuća_N: 1 line\n" in ask("concordance", "kuća", "--sample", 1).stdout
    passage = run.concordance("kuća", top=1, context=1).iloc[0]
    shown = ask("concordance", "kuća", "-n", 1, "--context", 1).stdout
    assert f"{passage.sentence}\n{passage.left}[{passage.match}]{passage.right}" in shown
    assert ask("concordance", "kuć*", "--cql").stdout == '[lc="kuć.*"]\n'


def test_a_file_and_csv_have_every_line(ask, run, tmp_path):
    lines = run.concordance("kuća", top=None)
    expected = [list(lines), *lines.values.tolist()]
    assert list(csv.reader(io.StringIO(ask("concordance", "kuća", "-f", "csv").stdout))) == expected
    assert not ask("concordance", "kuća", "-o", "lines.xlsx").stdout
    sheet = openpyxl.load_workbook(tmp_path / "lines.xlsx").active
    assert [[cell or "" for cell in row] for row in sheet.values] == expected


def test_a_file_replaces_only_an_export(ask, tmp_path):
    ask("neighbours", "kuća", "-o", "words.csv")
    ask("sketch", "kuća", "-o", "words.csv")
    assert (tmp_path / "words.csv").read_text("utf-8-sig").startswith("relation;link;word")
    (tmp_path / "words.csv").write_text("my notes")
    for options, problem in [
        (["-o", "words.csv"], "not an unchanged export"),
        (["-o", "words.txt"], "ends in .xlsx"),
        (["-o", "other.csv", "-f", "json"], "sets the format"),
    ]:
        with pytest.raises(InputError, match=problem):
            ask("wordlist", *options)
    assert (tmp_path / "words.csv").read_text() == "my notes"


def test_every_table_command_writes_files():
    for name, command in typer.main.get_command(app).commands.items():
        options = {spelling for option in command.params for spelling in option.opts}
        if "-f" in options and name != "undo":  # which acts, and only reports in a table
            assert "-o" in options, name
