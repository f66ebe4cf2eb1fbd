from itertools import permutations

import pytest

from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.errors import InputError

ROWS = ["oblik;oznaka;lema\n", "mozga;;mozak\n", "pale;V;pasti\n", "pale;;palj\n"]


def read(tmp_path, lines):
    (tmp_path / "c.csv").write_text("".join(lines), "utf-8")
    return Corrections(tmp_path / "c.csv").by_form


def test_the_order_of_the_rows_and_the_header_means_nothing(tmp_path):
    expected = {"mozga": [("", "mozak", "")], "pale": [("V", "pasti", ""), ("", "palj", "")]}
    for lines in permutations(ROWS):
        assert read(tmp_path, lines) == expected


def test_a_header_far_down_is_found(tmp_path):
    above = [f"a{number};;b{number}\n" for number in range(600)]
    assert len(read(tmp_path, above + ROWS)) == 602


def test_a_title_is_no_correction_and_is_announced(tmp_path, caplog):
    titles = ["Ispravci\n", "Ispravci;;2. 1. 2027.\n"]
    assert set(read(tmp_path, titles + ROWS)) == {"mozga", "pale"}
    assert "line 2 is taken for a title" in caplog.text


@pytest.mark.parametrize("form", ["gore.", "gore, gori", '"gore\ngori"'])
def test_a_form_that_is_hardly_a_token_is_announced(tmp_path, caplog, form):
    read(tmp_path, [ROWS[0], "npr.;;npr.\n", "20.;;20\n", "10 000;;10000\n", "1,5;;1.5\n"])
    assert not caplog.text
    read(tmp_path, [ROWS[0], f"{form};;gora\n"])
    assert "c.csv, line" in caplog.text


def test_two_lemmas_in_a_cell_are_refused(tmp_path):
    with pytest.raises(InputError, match="c.csv, line 3: .* several lines"):
        read(tmp_path, [ROWS[0], 'gore;;"gora\ngorjeti"\n'])
