from itertools import permutations

from dmhr.annotate.lemmas.corrections import Corrections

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
