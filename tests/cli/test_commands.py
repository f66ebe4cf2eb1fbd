"""The commands that look things up or take them out, on the sample."""

import json
import shutil

import pytest
import typer
from workflows import dmhr

from dmhr import Experiment
from dmhr.api.words import Resolver
from dmhr.cli import app
from dmhr.errors import InputError

COOKING, SAILING = "url=*/kuhanje/*", "url=*/plovidba/*"
USAGE_ERROR = 2


@pytest.fixture(scope="module")
def run(sample):
    return Experiment(sample)


@pytest.fixture
def ask(command_in, sample, tmp_path):
    """What a command prints about the sample."""
    return lambda *arguments: command_in(tmp_path, *arguments, "-e", sample).stdout


@pytest.fixture
def rows(ask):
    return lambda *arguments: json.loads(ask(*arguments, "-f", "json"))


def column(rows, name):
    return [row[name] for row in rows]


@pytest.mark.parametrize(
    ("arguments", "title"),
    [
        (["neighbours", "kupio", "-m", "DM"], "Neighbours of kupiti_V (DM)"),
        (["similarity", "kupio", "nabavio", "-m", "DM"], "of kupiti_V and nabaviti_V (DM): 0."),
        (["sketch", "kupio"], "Sketch of kupiti_V"),
        (["sketch", "kupio", "--tensor"], "Sketch of kupiti_V"),
        (["difference", "kupio", "nabavio"], "kupiti_V against nabaviti_V"),
        (["forms", "kupio"], "Forms of kupiti_V"),
        (["choose", "kupio", "nabavio", "-m", "DM"], "Synonym of kupiti_V (DM)"),
        (["concordance", "kupiti"], "kupiti_V: "),
    ],
)
def test_each_typed_word_is_resolved_once_and_named(ask, monkeypatch, arguments, title):
    resolved, readings = [], Resolver.readings

    def noting(self, text):
        resolved.append(text)
        return readings(self, text)

    monkeypatch.setattr(Resolver, "readings", noting)
    assert title in ask(*arguments).splitlines()[0]
    assert resolved == [word for word in arguments if word.startswith(("kupi", "nabavi"))]


def test_forms_add_up_to_the_concordance(rows, run):
    lines = rows("concordance", "kuća", "-n", 10**6)
    forms = rows("forms", "kuća")
    assert sum(column(forms, "count")) == len(lines) == run.vocabulary.count_of("kuća_N")
    assert {match.lower() for match in column(lines, "match")} == set(column(forms, "form"))


def test_similarity_as_data_repeats_the_pair(rows, run):
    shared = rows("similarity", "kupiti", "nabaviti", "-m", "DM", "-n", 3)
    similarity = round(run.similarity("kupiti", "nabaviti", "DM"), 4)
    assert column(shared, "similarity") == [similarity] * 3
    assert column(shared, "word") == run.shared_contexts("kupiti", "nabaviti", 3).word.tolist()


def test_keywords_count_the_lines_of_their_parts(rows, run):
    (keyword,) = rows("keywords", COOKING, "--against", SAILING, "-n", 1)
    here, there = (run.concordance(keyword["word"], where=part) for part in (COOKING, SAILING))
    assert keyword["count"] == here.attrs["total"] > there.attrs["total"]
    assert keyword["reference_count"] == there.attrs["total"]


def test_a_term_has_the_lines_that_it_counts_and_a_sketch(rows, run):
    (term,) = rows("terms", COOKING, "-n", 1)
    assert run.concordance(term["term"], where=COOKING).attrs["total"] == term["count"] > 1
    row = rows("sketch", term["term"], "--in", COOKING)[0]
    lines = run.concordance(
        term["term"], where=COOKING, collocate=row["word"], relation=row["relation"]
    )
    assert lines.attrs["total"] == row["count"]


def test_keywords_against_another_experiment(rows, run, sample):
    (keyword,) = rows("keywords", COOKING, "--against", sample, "-n", 1)
    assert keyword["reference_count"] == run.index.count_of(keyword["word"])
    with pytest.raises(InputError, match="against one experiment"):
        rows("keywords", COOKING, "--against", sample, "--against", SAILING)
    with pytest.raises(InputError, match="no other text"):
        rows("keywords")


def test_new_synsets_are_groups_that_the_dictionary_lacks(command_in, small_project):
    shown = command_in(small_project, "new-synsets", "--min-count", 0, "-f", "json").stdout
    groups, run = column(json.loads(shown), "words"), Experiment()
    assert groups and all(run.synsets(word).empty for word in groups[0].split(", "))


def test_an_experiment_does_not_differ_from_its_copy(command_in, sample, tmp_path):
    shutil.copytree(sample, tmp_path / "copy")
    tests = json.loads(command_in(tmp_path, "compare", sample, "copy", "-f", "json").stdout)
    assert set(column(tests, "model")) == {"DM"} and set(column(tests, "difference")) == {0}


def test_annotate_uses_the_experiments_annotator(checkout, tmp_path):
    (tmp_path / "a.txt").write_text("Spokojan ribar rado plovi.", "utf-8")
    printed = dmhr(checkout, "annotate", tmp_path / "a.txt", "-e", "sample").stdout
    tokens = [line.split("\t") for line in printed.splitlines() if line[:1].isdigit()]
    assert [token[2] for token in tokens] == ["spokojan", "ribar", "rado", "ploviti", "."]


def test_several_parts_all_count(rows):
    def urls(*parts):
        options = [word for part in parts for word in ("--in", part)]
        return sorted(column(rows("concordance", ".", "-n", 10**6, *options), "url"))

    assert urls(COOKING, SAILING) == sorted(urls(COOKING) + urls(SAILING))
    assert urls(COOKING, "synthetic") == urls(COOKING) != urls("synthetic")


def options_that_take_one_value():
    for name, command in typer.main.get_command(app).commands.items():
        for option in command.params:
            is_option = option.param_type_name == "option"
            if is_option and not option.multiple and not option.is_flag:
                yield name, option.opts[0], option.opts[-1]


def test_no_command_keeps_only_the_last_of_two_values(command_in, tmp_path):
    options = list(options_that_take_one_value())
    assert ("neighbours", "--top", "-n") in options and ("serve", "--port", "--port") in options
    for name, spelling, other_spelling in options:
        done = command_in(tmp_path, name, spelling, 1, other_spelling, 2, exit_code=USAGE_ERROR)
        assert "given 2 times" in " ".join(done.output.replace("│", "").split()), (name, spelling)


def test_a_flag_may_be_repeated_but_not_contradicted(command_in, ask, tmp_path):
    assert ask("neighbours", "kuća", "--names", "--names") == ask("neighbours", "kuća", "--names")
    arguments = "sketch", "kuća", "--examples", "--no-examples"
    assert "2 times" in command_in(tmp_path, *arguments, exit_code=USAGE_ERROR).output


@pytest.mark.parametrize(
    ("options", "name"),
    [
        (["--config", "seed=1", "--config", "mirror=m"], "--config"),
        (["-C", "seed=1", "-n", "--config=mirror=m"], "--config"),
        (["-c4", "--cores", "2"], "--cores"),
    ],
)
def test_run_passes_no_option_on_twice(command_in, tmp_path, options, name):
    with pytest.raises(InputError, match=f"{name} is given 2 times"):
        command_in(tmp_path, "run", "sample", *options)


def test_every_command_has_its_help(command_in, tmp_path):
    listed = command_in(tmp_path, "--help").stdout
    for name, command in typer.main.get_command(app).commands.items():
        assert command.hidden or name in listed
        assert "Usage" in command_in(tmp_path, name, "--help").stdout, name
