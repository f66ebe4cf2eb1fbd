"""Which tokens are names, and how they are spelled."""

import pytest
from small_parses import headwords_of

from dmhr.core.text import is_name


def inside(token):
    return f"Vidim vidjeti Vmr1s|{token}|danas danas Rgp"


def opening(token):
    return f"{token}|stoji stajati Vmr3s"


CITY, RIVER = inside("Rijeku Rijeka Npfsa"), inside("rijeku rijeka Ncfsa")


def headword_inside(folder, token, others=()):
    return headwords_of(folder, inside(token), others)[1]


def test_a_name_is_apart_from_the_common_word_that_it_is_spelled_like(tmp_path):
    corpus = [CITY] * 9 + [RIVER] * 4
    assert headword_inside(tmp_path, "Rijeku Rijeka Npfsa", corpus) == "Rijeka_N"
    assert headword_inside(tmp_path, "Rijeku rijeka Ncfsa", corpus) == "Rijeka_N"
    assert headword_inside(tmp_path, "rijeku rijeka Ncfsa", corpus) == "rijeka_N"
    assert headword_inside(tmp_path, "rijeku Rijeka Npfsa", corpus) == "rijeka_N"


@pytest.mark.parametrize(
    ("cities", "rivers", "tag", "expected"),
    [
        (5, 5, "Npfsn", "Rijeka_N"),
        (5, 5, "Ncfsn", "rijeka_N"),
        (30, 1, "Ncfsn", "Rijeka_N"),
        (1, 30, "Npfsn", "rijeka_N"),
        (0, 1, "Npfsn", "rijeka_N"),
        (0, 0, "Npfsn", "Rijeka_N"),
        (0, 0, "Ncfsn", "rijeka_N"),
    ],
)
def test_at_the_start_the_tag_decides_unless_the_corpus_is_clear(
    tmp_path, cities, rivers, tag, expected
):
    corpus = [CITY] * cities + [RIVER] * rivers
    assert headwords_of(tmp_path, opening(f"Rijeka rijeka {tag}"), corpus)[0] == expected


@pytest.mark.parametrize("before", ['Reče reći Vma3s|: : Z|" " Z', "1. 1. Mdo"])
def test_a_quotation_or_an_item_starts_as_a_sentence_does(tmp_path, before):
    tree = f"{before}|Rijeka rijeka Ncfsn"
    assert headwords_of(tmp_path, tree, [CITY, RIVER])[-1] == "rijeka_N"


def test_an_institution_is_its_common_noun(tmp_path):
    described = "Vidim vidjeti Vmr1s|ovu ovaj Pd-fsa|Vladu Vlada Npfsa"
    corpus = [described] * 3 + [inside("Vladu Vlada Npfsa")] * 9 + [inside("vladu vlada Ncfsa")] * 3
    assert headword_inside(tmp_path, "Vladu Vlada Npfsa", corpus) == "vlada_N"
    laws = [inside("Zakon zakon Ncmsan")] * 9 + [inside("zakon zakon Ncmsan")]
    assert headword_inside(tmp_path, "Zakon zakon Ncmsan", laws) == "zakon_N"


def test_a_name_that_the_tagger_misses_is_known_by_its_capitals(tmp_path):
    token = "Ilicu ilica Ncfsa"
    assert headword_inside(tmp_path, token, [inside(token)] * 6) == "Ilica_N"
    assert headword_inside(tmp_path, token) == "ilica_N"


def test_a_name_in_lower_case_by_a_slip_is_still_the_name(tmp_path):
    corpus = [inside("Zagreb Zagreb Npmsan")] * 20
    assert headword_inside(tmp_path, "zagreb zagreb Npmsan", corpus) == "Zagreb_N"


@pytest.mark.parametrize(
    ("token", "expected"),
    [
        ("HDZ-a hdz Npmsg", "HDZ_N"),
        ("PDV pdv Ncmsan", "PDV_N"),
        ("BiH BiH Npfsa", "BiH_N"),
        ("McDonalda mcdonald Npmsay", "McDonald_N"),
        ("iPhonea iphone Npmsg", "iPhone_N"),
        ("Markovu Markov Aspfsay", "Markov_A"),
        ("HDZ-ovu hdz-ov Aspfsay", "HDZ-ov_A"),
        ("očevu očev Aspfsay", "očev_A"),
        ("Europsku europski Agpfsay", "europski_A"),
    ],
)
def test_acronyms_and_possessives_keep_their_capitals(tmp_path, token, expected):
    assert headword_inside(tmp_path, token) == expected
    assert is_name(expected) == (expected not in ("očev_A", "europski_A"))


def test_an_acronym_needs_no_tag_but_an_emphasised_word_is_no_acronym(tmp_path):
    corpus = [inside("CD cd Ncmsan")] * 2 + [inside("cd cd Ncmsan"), inside("ne ne Ncmsan")] * 2
    assert headword_inside(tmp_path, "CD cd Ncmsan", corpus) == "CD_N"
    assert headword_inside(tmp_path, "NE ne Ncmsan", corpus) == "ne_N"


def test_a_name_has_its_usual_spelling(tmp_path):
    corpus = [inside("Zagreb Zagreb Npmsan")] * 2
    assert headword_inside(tmp_path, "ZAGREB ZAGREB Npmsan", corpus) == "Zagreb_N"
    party = [inside("MOST MOST Npmsan")] * 9 + [inside("Most Most Npmsan")]
    assert headword_inside(tmp_path, "MOST MOST Npmsan", party) == "MOST_N"
    bridges = [inside("most most Ncmsan")] * 2
    assert headword_inside(tmp_path, "MOST MOST Npmsan", party + bridges) == "Most_N"


def test_a_word_at_the_start_is_not_the_acronym_with_its_letters(tmp_path):
    corpus = [inside("DOM DOM Npmsan")] * 20
    assert headwords_of(tmp_path, opening("Dom dom Ncmsn"), corpus)[0] == "dom_N"


def test_a_sentence_in_capitals_is_read_as_in_lower_case(tmp_path):
    heading = "ZAKON zakon Ncmsn|O o Sl|RIJEKAMA rijeka Ncfpl|U u Sl|ZAGREBU zagreb Ncmsl"
    corpus = [CITY, RIVER, inside("Zagreb Zagreb Npmsan")]
    expected = ["zakon_N", "o_S", "rijeka_N", "u_S", "Zagreb_N"]
    assert headwords_of(tmp_path, heading, corpus) == expected
