"""The ways in which a bilingual list gives several translations of a word."""

import pytest

from dmhr.thesaurus.linking.bilingual import read_bilingual


@pytest.mark.parametrize(
    "text",
    [
        'hrvatski;engleski\npas;"dog\nhound"\nkuća;house\nmačka;-\n',
        "hrvatski;engleski\npas;dog (male, adult), hound\nkuća;house\n",
        "hrvatski;engleski\npas;dog;hound\nkuća;house\n",
        "hrvatski;engleski 1;engleski 2;napomena\npas;dog;hound;informal\nkuća;;house;\n",
        "pas;dog;hound;noun\nkuća;house;;noun\n",
        "dog;hound;pas\nhouse;;kuća\n",
    ],
)
def test_every_translation_is_read_and_nothing_else(tmp_path, text):
    (tmp_path / "list.csv").write_text(text, "utf-8")
    english = {"dog", "hound", "house", "noun", "informal"}
    read = read_bilingual(tmp_path / "list.csv", "utf-8", {"pas", "kuća"}, english)
    assert read == {"pas": {"dog", "hound"}, "kuća": {"house"}}


def test_a_column_that_may_hold_notes_is_announced_until_it_has_a_title(tmp_path, caplog):
    def read(text):
        (tmp_path / "list.csv").write_text(text, "utf-8")
        return read_bilingual(tmp_path / "list.csv", "utf-8", {"pas"}, {"dog"})

    assert read("hrvatski;engleski;stanje\npas;dog;checked\n") == {"pas": {"dog"}}
    assert not caplog.text
    read("pas;dog;checked\n")
    assert "list.csv: the untitled columns" in caplog.text
