import pytest
import wn
import wn.lmf
import wn.validate
from toys import vocabulary_of

from dmhr.dictionary.inventory import read_synonyms
from dmhr.dictionary.synonyms import read_dictionary
from dmhr.errors import InputError
from dmhr.thesaurus.decisions import Decision, Decisions
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.wordnet import About, with_additions, write_wordnet

WORDNET = """# Mali\thrv\thttp://example.org/\tCC BY 3.0
00000001-n\thrv:lemma\tkuća
00000001-n\thrv:lemma\tobiteljska kuća
00000001-n\thrv:lemma\tdom
00000001-n\thrv:def\t0\tzgrada <za> stanovanje & život
00000002-v\thrv:lemma\tsušiti se/posušiti se
00000003-r\thrv:lemma\tBrzo
"""
ACCEPTED = [
    Decision(True, ["zdanje_N"], "00000001-n"),
    Decision(True, ["dom_N"], "00000001-n"),
    Decision(True, ["dom_N", "kuća_N"]),
    Decision(True, ["predati se_V", "kapitulirati_V"]),
]


def exported(source, target, accepted=()):
    lexicon = KnownSynsets(read_dictionary(source).entries, vocabulary_of({"lijep_A": 9}))
    entries, added = with_additions(lexicon, list(accepted))
    write_wordnet(entries, About.of(source.read_text("utf-8").split("\n")[0]), target)
    return added


def valid_synsets(file):
    (lexicon,) = wn.lmf.load(file, progress_handler=None)["lexicons"]
    report = wn.validate.validate(lexicon, progress_handler=None)
    assert {code: found["items"] for code, found in report.items() if found["items"]} == {}
    found = {}
    for entry in lexicon["entries"]:
        for sense in entry["senses"]:
            found.setdefault(sense["synset"][-10:], set()).add(entry["lemma"]["writtenForm"])
    return found


def test_both_formats_hold_every_entry_and_the_additions(tmp_path, monkeypatch):
    (source := tmp_path / "in.tab").write_text(WORDNET, "utf-8")
    assert exported(source, tmp_path / "out.xml", ACCEPTED) == 3
    assert list(valid_synsets(tmp_path / "out.xml").values()) == [
        {"Brzo"},
        {"kuća", "obiteljska kuća", "dom", "zdanje"},
        {"kapitulirati", "predati se"},
        {"sušiti se/posušiti se"},
    ]
    wn.config.data_directory = tmp_path
    wn.add(tmp_path / "out.xml", progress_handler=None)
    assert wn.synsets("zdanje")[0].definition() == "zgrada <za> stanovanje & život"
    exported(source, tmp_path / "out.tab", ACCEPTED)
    before, after = (set(f.read_text("utf-8").splitlines()) for f in (source, tmp_path / "out.tab"))
    assert before < after and len(after - before) == 3


def test_a_tables_rows_become_synsets_whose_names_outlast_other_rows(tmp_path):
    rows = "riječ;vrsta;sinonimi\nlijep;;krasan, kao slika\nbrzo;prilog;hitro\n"
    (source := tmp_path / "in.csv").write_text(rows, "utf-8")
    exported(source, tmp_path / "out.xml")
    first = valid_synsets(tmp_path / "out.xml")
    assert {name[-1]: own for name, own in first.items()} == {
        "a": {"lijep", "krasan", "kao slika"},
        "r": {"brzo", "hitro"},
    }
    source.write_text(rows.replace("\n", "\nsmijati se;glagol;cerekati se\n", 1), "utf-8")
    exported(source, tmp_path / "out.xml")
    assert set(first) < set(valid_synsets(tmp_path / "out.xml"))


def test_all_of_crown_is_exported(mirrored, tmp_path):
    source = mirrored("wn-data-hrv.tab")
    exported(source, tmp_path / "out.xml")
    rows = [line.split("\t") for line in source.read_text("utf-8").splitlines()[1:]]
    found = {
        (name, text) for name, own in valid_synsets(tmp_path / "out.xml").items() for text in own
    }
    assert found == {(row[0], " ".join(row[2].split())) for row in rows}


def test_cro36wsd_gives_synonyms_and_no_antonyms(mirrored):
    pairs = read_synonyms(mirrored("sense-inventory.xml"))
    assert ("aktivan_A", "poduzetan_A") in pairs and ("aktivan_A", "pasivan_A") not in pairs


def test_the_later_decision_holds(tmp_path):
    decisions = Decisions(tmp_path / "d.tsv")
    decisions.add(Decision(True, ["dom_N", "kuća_N"]))
    decisions.add(Decision(False, ["kuća_N", "dom_N"]))
    decisions.add(Decision(True, ["=a_N", "b_N", "c_N"]))
    decisions.add(Decision(False, ["stan_N"], "00000001-n"))
    again = Decisions(tmp_path / "d.tsv")
    assert again.accepted == [Decision(True, ["=a_N", "b_N", "c_N"])]
    assert again.settles(["dom_N", "kuća_N", "stan_N"]) and again.settles(["b_N", "c_N"])
    assert not again.settles(["dom_N", "stan_N"]) and again.synsets_of("stan_N") == {"00000001-n"}
    assert "\t'=a_N" in (tmp_path / "d.tsv").read_text("utf-8")


def test_a_table_saved_by_a_spreadsheet_is_read_and_added_to(tmp_path):
    saved = "\ufeffwords;note;decision;synset\r\nkuća, dom;moja;Accept;\r\na, b;kasnije;;".encode()
    (file := tmp_path / "d.csv").write_bytes(saved)
    Decisions(file).add(Decision(True, ["stan_N"], "00000001-n"))
    assert file.read_bytes() == saved + b"\nstan_N;;accept;00000001-n\n"
    assert [decision.words for decision in Decisions(file).accepted] == [
        ["kuća", "dom"],
        ["stan_N"],
    ]


@pytest.mark.parametrize("text", ["decision\twords\tsynset\nmaybe\ta, b\t\n", "a\tb\n"])
def test_a_faulty_table_is_named(tmp_path, text):
    (tmp_path / "d.tsv").write_text(text)
    with pytest.raises(InputError, match="d.tsv.*expected"):
        Decisions(tmp_path / "d.tsv")
