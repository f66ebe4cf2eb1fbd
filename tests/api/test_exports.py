"""An export never takes the place of something that dmhr did not write."""

import pytest

from dmhr.api.exports import Exports
from dmhr.core.files import write_text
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
