import json
import os
import time

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from dmhr.core import storage
from dmhr.core.files import atomic, scratch_beside, write_text
from dmhr.core.storage import skippable
from dmhr.core.tables import read_table, write_table
from dmhr.core.text import make_word
from dmhr.errors import InputError, Unavailable
from dmhr.models.model import Model


@pytest.fixture
def stored(tmp_path):
    Model.of(["a_N", "b_N"], sp.csr_array([[1.0, 0], [1, 1]])).save(tmp_path / "DM")
    return tmp_path / "DM"


def test_a_model_comes_back_mapped(stored):
    model = Model.load(stored)
    assert model.words == ["a_N", "b_N"] and model.matrix.toarray().tolist() == [[1, 0], [1, 1]]
    assert not model.matrix.data.flags.writeable


@pytest.mark.parametrize("name", ["data.npy", "words.txt", "manifest.json"])
@pytest.mark.parametrize("fault", ["cut", "flipped", "missing"])
def test_a_corrupt_model_is_refused_by_name(stored, name, fault):
    content = (stored / name).read_bytes()
    (stored / name).unlink()
    if fault != "missing":
        (stored / name).write_bytes(content[:-3] + (b"" if fault == "cut" else b"x" + content[-2:]))
    with pytest.raises(InputError, match=f"DM/{name}"):
        Model.load(stored)


def test_a_changed_fact_in_the_manifest_is_refused(stored):
    manifest = stored / "manifest.json"
    manifest.write_text(manifest.read_text().replace("cosine", "lin"))
    with pytest.raises(InputError, match="DM/manifest.json"):
        Model.load(stored)


def test_a_later_format_is_refused(stored):
    manifest = stored / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": 99}))
    with pytest.raises(InputError, match="format version 99"):
        Model.load(stored)


def test_a_skipped_artefact_passes_its_reason_on(tmp_path):
    with skippable(tmp_path / "DM"):
        raise Unavailable("no syntax")
    with pytest.raises(Unavailable, match="no syntax"):
        Model.load(tmp_path / "DM")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "table").write_text("old")
    with pytest.raises(OSError, match="full"), atomic(tmp_path / "table") as partial:
        partial.write_text("new")
        raise OSError("full")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_write_keeps_the_users_link_and_permissions(tmp_path):
    shared, link = tmp_path / "shared.tsv", tmp_path / "link.tsv"
    shared.write_text("old")
    shared.chmod(0o660)
    link.symlink_to(shared)
    write_text(link, "new")
    assert link.is_symlink() and shared.read_text() == "new"
    assert shared.stat().st_mode & 0o777 == 0o660


def test_a_model_replaces_an_earlier_one_and_no_other_folder(stored, tmp_path):
    model = Model.of(["c_N"], np.ones((1, 2)))
    model.save(stored)
    assert Model.load(stored).words == ["c_N"]
    (tmp_path / "texts").mkdir()
    for folder, name in [(tmp_path / "texts", "manifest.json"), (stored, "notes.txt")]:
        (folder / name).write_text("mine")
        with pytest.raises(InputError, match=f"holds {name}, which dmhr did not store"):
            model.save(folder)
        assert (folder / name).read_text() == "mine"


def test_a_file_never_takes_a_folders_place_and_scratch_follows_no_link(tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/novel.txt").write_text("mine")
    with pytest.raises(OSError):
        write_text(tmp_path / "texts", "a table")
    (tmp_path / ".scratch.out").symlink_to(tmp_path / "texts")
    with scratch_beside(tmp_path / "out") as scratch:
        assert not list(scratch.iterdir())
    assert (tmp_path / "texts/novel.txt").read_text() == "mine"


def test_words_stay_text_in_tables(tmp_path):
    words = ["nan", "NA", "1e5", '"', "=1+1", "'=1", "@a", "-", "<b>", "Novi Sad", "a\tb"]
    write_table(pd.DataFrame({"word": words, "score": -np.ones(len(words))}), tmp_path / "t.tsv")
    assert "\n=" not in (tmp_path / "t.tsv").read_text()
    table = read_table(tmp_path / "t.tsv")
    assert table.word.tolist() == words and set(table.score) == {-1}


def test_words_that_look_the_same_are_the_same():
    assert make_word("Kuc\u0301\u00ada", "N") == "kuća_N"
    assert make_word("\u01c6ep", "N") == "džep_N"


def test_a_large_file_is_read_again_only_once_it_is_touched(stored, monkeypatch):
    monkeypatch.setattr(storage, "_ALWAYS_CHECKED_BYTES", 0)
    Model.load(stored)
    with monkeypatch.context() as patch:
        patch.delattr(storage, "_checksum")
        Model.load(stored)
    file = stored / "data.npy"
    before = file.stat()
    time.sleep(0.02)  # the file system's clock moves in steps
    file.write_bytes(file.read_bytes()[:-1] + b"\0")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(InputError, match="data.npy"):
        Model.load(stored)
