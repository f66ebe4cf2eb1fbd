"""An export never takes the place of something that dmhr did not write."""

import shutil

import pytest
from workflows import dmhr

from dmhr import Experiment
from dmhr.api.exports import Exports
from dmhr.config.recorded import RecordedSettings
from dmhr.core.files import read_json, write_text
from dmhr.errors import InputError


def export(project, name, text, inputs=()):
    with Exports(project, [project / name for name in inputs]).writing(project / name) as target:
        write_text(target, text)


def test_a_folder_is_refused_and_stays_whole(tmp_path):
    write_text(tmp_path / "texts/roman.txt", "Stari ribar")
    with pytest.raises(InputError, match="texts is a folder"):
        export(tmp_path, "texts", "vectors")
    with pytest.raises(OSError):
        write_text(tmp_path / "texts", "vectors")
    assert (tmp_path / "texts/roman.txt").read_text() == "Stari ribar"


def test_an_earlier_export_is_replaced_until_the_user_edits_it(tmp_path):
    export(tmp_path, "hr.tab", "first")
    export(tmp_path, "hr.tab", "second")
    assert (tmp_path / "hr.tab").read_text() == "second"
    (tmp_path / "hr.tab").write_text("second, corrected")
    with pytest.raises(InputError, match="not an unchanged export"):
        export(tmp_path, "hr.tab", "third")
    assert (tmp_path / "hr.tab").read_text() == "second, corrected"


def test_an_input_is_refused_even_if_it_was_exported_or_does_not_exist_yet(tmp_path):
    export(tmp_path, "hr.tab", "first")
    (tmp_path / "link.tab").symlink_to("hr.tab")
    for name in ("hr.tab", "link.tab", "decisions.tsv"):
        with pytest.raises(InputError, match="is an input of the experiment"):
            export(tmp_path, name, "second", inputs=["hr.tab", "decisions.tsv"])
    assert (tmp_path / "hr.tab").read_text() == "first"


def test_a_link_to_nowhere_is_not_replaced(tmp_path):
    (tmp_path / "hr.tab").symlink_to("on a drive that is not mounted")
    with pytest.raises(InputError, match="exists"):
        export(tmp_path, "hr.tab", "first")
    assert (tmp_path / "hr.tab").is_symlink()


@pytest.mark.parametrize(
    ("place", "refused", "allowed"),
    [
        ("texts", "texts/new/best.txt", "texts-2/best.txt"),
        ("*.txt", "best.txt", "out/best.txt"),
        ("*.txt", "more.txt/dm.tsv", "dm.tsv"),
        ("texts/**/*.txt", "texts/a/b/best.txt", "texts/a/dm.tsv"),
        ("texts/**/*.txt", "texts/best.txt", "best.txt"),
        ("old[2024]/*", "old[2024]/best.txt", "old2/best.txt"),
    ],
)
def test_an_export_never_joins_the_corpus(tmp_path, place, refused, allowed):
    for folder in ("texts", "old[2024]"):
        (tmp_path / folder).mkdir()
    exports = Exports(tmp_path, [], [tmp_path / place])
    with (
        pytest.raises(InputError, match="looks for its corpus"),
        exports.writing(tmp_path / refused),
    ):
        pass
    with exports.writing(tmp_path / allowed) as target:
        write_text(target, "vectors")


@pytest.fixture(scope="module")
def project(small_project, tmp_path_factory):
    """With a lexicographer's notes, and one decision taken."""
    folder = shutil.copytree(small_project, tmp_path_factory.mktemp("exports") / "project")
    write_text(folder / "notes/monday.txt", "Ask about verbs.")
    Experiment(folder / "results/experiment").accept(["kuća_N", "brod_N"])
    return folder


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("command", "target", "reason"),
    [
        ("export-tensor", "texts/", "is a folder"),
        ("export-vectors", "notes/", "is a folder"),
        ("export-vectors", "notes/monday.txt", "not an unchanged export"),
        ("export-wordnet", "decisions.tsv", "is an input"),
        ("export-wordnet", "senses.tsv", "is an input"),
        ("export-tensor", "experiment.yaml", "is an input"),
        ("export-tensor", "texts/parsed/treebank.conll", "is an input"),
        ("export-vectors", "texts/best.txt", "looks for its corpus"),
        ("export-tensor", "results/experiment/tensor/dm.tsv", "a run makes and removes"),
        ("export-tensor", "results/experiment/run.json", "a run makes and removes"),
        ("export-tensor", "cache/dm.tsv", "a run makes and removes"),
    ],
)
def test_the_commands_refuse_and_change_nothing(project, command_in, command, target, reason):
    before = contents(project)
    with pytest.raises(InputError, match=reason):
        command_in(project, command, target)
    assert contents(project) == before


def test_a_refusal_is_an_error_without_a_traceback(project):
    done = dmhr(project, "export-tensor", "texts/", check=False)
    assert done.returncode == 1 and done.stderr.startswith("Error: texts is a folder")


@pytest.mark.parametrize(
    ("command", "target"),
    [
        ("export-tensor", "dm.tsv.gz"),
        ("export-vectors", "notes/best.txt"),
        ("export-wordnet", "hr.xml"),
    ],
)
def test_the_commands_export_again_over_their_own_export(project, command_in, command, target):
    command_in(project, command, target)
    first = (project / target).stat()
    command_in(project, command, target)
    assert (project / target).stat().st_ino != first.st_ino and first.st_size


def test_a_run_that_recorded_only_its_files_guards_their_folders(project):
    record = read_json(project / "results/experiment/lookups.json")
    assert record["settings"]["sources"]["plain"].pop("searched") == ["texts"]
    assert RecordedSettings.of(record).searched == ["texts/parsed"]
