import wn
import wn.lmf
import wn.validate
from toys import vocabulary_of

from dmhr.dictionary.inventory import read_synonyms
from dmhr.dictionary.model import About
from dmhr.dictionary.synonyms import read_dictionary
from dmhr.dictionary.writers import write_wordnet
from dmhr.thesaurus.decisions.standing import Addition
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.wordnet import with_additions

WORDNET = """# Mali\thrv\thttp://example.org/\tCC BY 3.0
00000001-n\thrv:lemma\tkuća
00000001-n\thrv:lemma\tobiteljska kuća
00000001-n\thrv:lemma\tdom
00000001-n\thrv:def\t0\tzgrada <za> stanovanje & život
00000002-v\thrv:lemma\tsušiti se/posušiti se
00000003-r\thrv:lemma\tBrzo
"""
ACCEPTED = [
    Addition(("zdanje",), synset="00000001-n"),
    Addition(("dom",), synset="00000001-n"),
    Addition(("dom", "kuća"), pos="N"),
    Addition(("kapitulirati", "predati se"), pos="V"),
]


def exported(source, target, accepted=()):
    lexicon = KnownSynsets(read_dictionary(source).entries, vocabulary_of({"lijep_A": 9}))
    entries, added = with_additions(lexicon, list(accepted))
    write_wordnet(entries, About.of(source.read_text("utf-8").split("\n")[0]), target)
    return added


def valid_synsets(file):
    (lexicon,) = wn.lmf.load(file, progress_handler=None)["lexicons"]
    report = wn.validate.validate(lexicon, progress_handler=None)
    assert {code: check["items"] for code, check in report.items() if check["items"]} == {}
    synsets = {}
    for entry in lexicon["entries"]:
        for sense in entry["senses"]:
            synsets.setdefault(sense["synset"][-10:], set()).add(entry["lemma"]["writtenForm"])
    return synsets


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
    assert {name[-1]: members for name, members in first.items()} == {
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
    synsets = {
        (name, text)
        for name, members in valid_synsets(tmp_path / "out.xml").items()
        for text in members
    }
    assert synsets == {(row[0], " ".join(row[2].split())) for row in rows}


def test_cro36wsd_gives_synonyms_and_no_antonyms(mirrored):
    pairs = read_synonyms(mirrored("sense-inventory.xml"))
    assert ("aktivan_A", "poduzetan_A") in pairs and ("aktivan_A", "pasivan_A") not in pairs
