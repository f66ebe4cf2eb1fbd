import shutil

import pytest

from dmhr.errors import InputError
from dmhr.report.publishing import RECORD, publish


def write_files(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return [folder / name for name in texts]


def texts_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != RECORD]
    return {file.relative_to(folder).as_posix(): file.read_text() for file in files}


FIRST = {"tables/accuracy.tsv": "1", "tables/tuning.tsv": "1", "figures/accuracy.png": "1"}
SECOND = {"tables/accuracy.tsv": "2", "figures/accuracy.png": "2"}
USERS_FILES = {"notes.md": "mine", "tables/mine.tsv": "mine", "figures/old/draft.png": "mine"}


@pytest.fixture
def published(tmp_path):
    publish(write_files(tmp_path / "first", FIRST), tmp_path / "published")
    return tmp_path / "published"


@pytest.fixture
def second_run(tmp_path):
    return write_files(tmp_path / "second", SECOND)


def test_the_earlier_run_goes_and_the_users_files_stay(published, second_run):
    write_files(published, USERS_FILES)
    publish(second_run, published)
    assert texts_in(published) == SECOND | USERS_FILES


def test_an_edited_table_is_not_replaced_and_nothing_else_changes(published, second_run):
    edited = {"figures/accuracy.png": "retouched"}
    write_files(published, edited)
    with pytest.raises(InputError, match="figures/accuracy.png"):
        publish(second_run, published)
    assert texts_in(published) == FIRST | edited


def test_an_edited_table_is_not_removed(published, second_run):
    edited = {"tables/tuning.tsv": "with my remarks"}
    write_files(published, edited)
    publish(second_run, published)
    assert texts_in(published) == SECOND | edited


@pytest.mark.parametrize("name", ["tables/accuracy.tsv", "tables/accuracy.tsv/inside.txt"])
def test_the_users_file_or_folder_under_a_tables_name_is_refused(tmp_path, second_run, name):
    write_files(tmp_path / "mine", {name: "mine"})
    with pytest.raises(InputError, match="did not write"):
        publish(second_run, tmp_path / "mine")
    assert texts_in(tmp_path / "mine") == {name: "mine"}


def test_a_folder_published_before_the_record_is_updated(tmp_path, second_run):
    kept = {"tables/ABOUT.txt": "Tables of the experiment `x`."} | USERS_FILES
    write_files(tmp_path / "earlier", {"tables/accuracy.tsv": "1"} | kept)
    publish(second_run, tmp_path / "earlier")
    assert texts_in(tmp_path / "earlier") == SECOND | kept


def test_publishing_can_follow_one_that_was_cut_short(tmp_path, published, second_run, monkeypatch):
    copy = shutil.copyfile

    def fail_at_figures(source, destination):
        if source.suffix == ".png":
            raise OSError("No space left on device")
        copy(source, destination)

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(shutil, "copyfile", fail_at_figures)
        publish(second_run, published)
    third = dict.fromkeys(SECOND, "3")
    publish(write_files(tmp_path / "third", third), published)
    assert texts_in(published) == third
