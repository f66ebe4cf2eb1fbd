import pytest
from review_tools import headwords_and_map
from toys import vocabulary_of

from dmhr.dictionary.model import Entry
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.spellings import Spellings


@pytest.mark.parametrize(
    "forms",
    ["cijel cijeli", "dobar dobri", "težak teški", "topao topli", "zreo zreli", "koristan korisni"],
)
def test_either_form_of_an_adjective_finds_the_other(forms):
    for in_corpus, written in [forms.split(), forms.split()[::-1]]:
        spellings = Spellings(vocabulary_of({f"{in_corpus}_A": 1, f"{in_corpus}_N": 1}))
        assert spellings.headwords(written, "A") == [f"{in_corpus}_A"]
        assert spellings.headwords(written, "N") == []


def lexicon_of(tmp_path, **synsets):
    entries = [
        Entry(f"0000000{name[1]}-{name[0]}", "lemma", text)
        for name, members in synsets.items()
        for text in members.split(", ")
    ]
    return KnownSynsets(entries, *headwords_and_map(tmp_path))


def test_entries_match_headwords_under_either_spelling(tmp_path):
    lexicon = lexicon_of(
        tmp_path, a1="cijeli, Čitav", a2="centralan, kamatan", n3="mozak, um, Most"
    )
    assert lexicon.lists("cijel_A", "čitav_A") and lexicon.lists("centralni_A", "kamatni_A")
    assert lexicon.members["00000003-n"] == ["most_N", "mozak_N", "um_N"]
    assert lexicon.written["00000001-a"] == ["cijeli", "Čitav"]


def test_a_verb_matches_with_its_se_and_is_no_news_without_it(tmp_path):
    lexicon = lexicon_of(tmp_path, v1="desiti se, dogoditi se")
    assert lexicon.lists("desiti se_V", "dogoditi se_V")
    assert not lexicon.lists("desiti_V", "dogoditi se_V")
    assert lexicon.covers("desiti_V", "dogoditi se_V") and lexicon.has("desiti_V")


def test_a_dictionary_that_omits_se_still_has_the_verb(tmp_path):
    assert lexicon_of(tmp_path, v1="dogoditi").words == {"dogoditi se_V"}
    assert "00000001-v" not in lexicon_of(tmp_path, v1="dogoditi", v2="dogoditi se").members


def test_a_listed_pair_is_no_news_with_ije_for_je():
    entries = [Entry("00000001-a", "lemma", text) for text in ("idući", "sljedeći")]
    words = dict.fromkeys(["idući_A", "slijedeći_A", "sljedeći_A"], 1)
    assert KnownSynsets(entries, vocabulary_of(words)).covers("idući_A", "slijedeći_A")
