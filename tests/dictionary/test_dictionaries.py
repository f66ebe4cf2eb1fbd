import random

import pytest
from lxml import etree

from dmhr.dictionary.glosses import references
from dmhr.dictionary.synonyms import read_dictionary
from dmhr.errors import InputError


def read(tmp_path, text, **settings):
    (tmp_path / "d.csv").write_text(text, encoding="utf-8")
    return read_dictionary(tmp_path / "d.csv", **settings)


def test_wordnet(tmp_path):
    synsets = {
        "00000001-n": ["Kuća", "dom", "obiteljska kuća", "rodni_kraj"],
        "00000002-n": ["dom", "nan"],
        "00000003-v": ["skupljati/skupiti", "zbirati se"],
        "00000004-s": ["snážan"],
        "00000005-r": ["brzo", "hitro"],
    }
    rows = [f"{key}\thrv:lemma\t{word}" for key, words in synsets.items() for word in words]
    rows += ['00000001-n\thrv:def\t0\t"mjesto za život']
    dictionary = read(tmp_path, "\n".join(["# Mreža\thrv\tadresa\tlicenca", *rows]))
    assert dictionary.pairs == [
        ("dom_N", "kuća_N"),
        ("dom_N", "nan_N"),
        ("skupiti_V", "skupljati_V"),
    ]
    assert (dictionary.senses["dom_N"], dictionary.senses["snažan_A"]) == (2, 1)
    assert dictionary.synsets["00000001-n"] == ["dom_N", "kuća_N"]
    assert dictionary.skipped == {"other part of speech": 2, "reflexive": 1, "several words": 2}


@pytest.mark.parametrize(
    ("pos", "gloss", "expected"),
    [
        ("N", "zgrada u kojoj se stanuje; dom, stan", "dom stan"),
        ("N", "pren. razg. novac", "novac"),
        ("N", "v. cesta", "cesta"),
        ("N", "zast. reg. v. cesta", "cesta"),
        ("N", "bot. [divlja ruža]", ""),
        ("N", "isto što i cesta.", "cesta"),
        ("N", "dio ruke, noge, repa", ""),
        ("N", "put [dug put; staza] (za kola; konje)", "put"),
        ("N", "zool., ob. u množini", ""),
        ("N", "razdoblje do 30. lipnja", ""),
        ("N", "1. vrh 2. kraj neke radnje; svršetak", "vrh svršetak"),
        ("N", "sport a. udarac b. dio igre; set", "udarac set"),
        ("A", "koji se brzo kreće; hitar, žustar opr. spor, trom", "hitar žustar"),
        ("A", "opr. spor; v. hitar", "hitar"),
        ("A", "koji je pečen, v. pecivati", ""),
        ("V", "(što) staviti na vatru; peći/ispeći, usp. kuhati", "peći ispeći"),
        ("V", "(se) okupati", ""),
    ],
)
def test_references_in_glosses(pos, gloss, expected):
    assert " ".join(references(gloss, pos)) == expected


@pytest.mark.parametrize("header", ["lemma,pos,sense,gloss\n", "Natuknica,Vrsta,,Značenje\n", ""])
def test_sense_table(tmp_path, header):
    rows = (
        "težak¹,A,1,koji ima veliku masu; masȋvan opr. lak\n"
        "téžak,A,2,koji traži mnogo truda; naporan\n"
        "tèžāk²,N,1,onaj koji radi u polju; seljak; poljski radnik\n"
        "ćuk,N,1,mala noćna ptica\n"
    )
    dictionary = read(tmp_path, header + rows)
    assert dictionary.pairs == [
        ("masivan_A", "težak_A"),
        ("naporan_A", "težak_A"),
        ("seljak_N", "težak_N"),
    ]
    assert (
        dictionary.senses["težak_A"],
        dictionary.senses["naporan_A"],
        dictionary.senses["ćuk_N"],
    ) == (2, 1, 1)
    assert dictionary.synsets == {}


PAIRS = [("brz_A", "hitar_A"), ("dom_N", "kuća_N"), ("kuća_N", "zgrada_N")]


@pytest.mark.parametrize(
    "text",
    [
        "word\tsynonyms\tpos\nkuća\tdom, zgrada\tN\nbrz\thitar\tA\n",
        "\ufeffMoji sinonimi;;\r\n;;\r\nRiječ;Vrsta riječi;Sinonimi\r\n"
        'KUĆA;imenica;"Dom; zgrada"\r\n;;\r\nBrz;prid.;hitar\r\n',
        "Br.;Natuknica;Sinonim 1;Sinonim 2;POS;Napomena\n"
        "1;kuća;dom;zgrada;NOUN;x\n2;brz;hitar;;ADJ;\n",
        "pos,word,synonym\nn,kuća,dom,zgrada\na,brz,hitar\n",
        "kuća;N;dom (topao, drag), zgrada\nbrz;A;hitar\n",
        "Popis\nkuća,dom,N\nzgrada,kuća,N\nkuća,zgrada,N\nhitar,brz,A\nbrz,brz,A\n",
        "kuća_N: dom, zgrada\nbrz_A: hitar\n",
        "kuća_N\tdom_N\tzgrada_N\nbrz_A\thitar_A\n",
        'riječ;sinonimi;vrsta\nkuća;"dom\nzgrada";ž.\nbrz;hitar;pridjev\n',
    ],
)
def test_synonym_tables_as_people_save_them(tmp_path, text):
    assert read(tmp_path, text).pairs == PAIRS


def test_without_parts_of_speech_they_are_left_open(tmp_path):
    dictionary = read(tmp_path, "kuća;dom, obiteljska kuća\nsmijati se;cerekati se\n")
    assert dictionary.pairs == [("dom_?", "kuća_?")]
    assert dictionary.skipped == {"reflexive": 1, "several words": 1}


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_rows_does_not_matter(tmp_path, seed):
    rng = random.Random(seed)
    words = [first + second for first in ("ku", "ća", "že") for second in ("la", "ma", "nan")]
    rows = [";".join([*rng.sample(words, 3), rng.choice("NAV")]) for _ in range(30)]
    dictionary = read(tmp_path, "\n".join(rows))
    assert dictionary == read(tmp_path, "\n".join(rng.sample(rows, len(rows))))
    assert dictionary.pairs == sorted(set(dictionary.pairs))
    assert all(
        a < b and a[-1] == b[-1] and {a, b} <= set(dictionary.senses) for a, b in dictionary.pairs
    )


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("", {}),
        ("kuća\ndom\n", {}),
        ("word;pos\nkuća;N\n", {}),
        ("kuća;dom\n", {"format": "wordnet"}),
        ("kuća;dom\n", {"format": "anić"}),
    ],
)
def test_a_file_without_synonyms_is_an_error(tmp_path, text, settings):
    with pytest.raises(InputError, match="d.csv"):
        read(tmp_path, text, **settings)


def test_the_croatian_wordnet(mirrored):
    dictionary = read_dictionary(mirrored("wn-data-hrv.tab"))
    assert {word[-1] for word in dictionary.senses} == set("NAV")
    assert ("kadar_A", "sposoban_A") in dictionary.pairs
    assert len(dictionary.pairs) > 40_000 and "malformed" not in dictionary.skipped


def test_the_glosses_of_cro36wsd(tmp_path, mirrored):
    rows = [
        f"{entry.findtext('LEMMA')}\t{entry.findtext('POS')}\t{' '.join(gloss.text.split())}"
        for entry in etree.parse(mirrored("sense-inventory.xml")).iter("ENTRY")
        for gloss in entry.iter("DEFINITION")
    ]
    dictionary = read(tmp_path, "\n".join(rows))
    assert {("oganj_N", "vatra_N"), ("aktivan_A", "poduzetan_A")} <= set(dictionary.pairs)
    assert not {"pasivan_A", "težak_A", "nizak_A", "mlad_A"} & set(dictionary.senses)
    assert len(dictionary.pairs) > 100
