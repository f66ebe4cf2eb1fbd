import pytest

from dmhr.annotate.conllu import Sentence
from dmhr.annotate.lexicon import LexiconRow, harmonise, read_lexicon
from dmhr.annotate.suffixes import SuffixRules
from dmhr.errors import InputError


def entries(text):
    return [LexiconRow(*entry.split()) for entry in text.split(";")]


def harmonised(lexicon, treebank):
    rows = [["1", form, lemma, "_", msd] for form, lemma, msd in entries(treebank)]
    return harmonise(entries(lexicon), [Sentence([], rows)])


def test_rows_are_read_once_and_faulty_ones_counted(tmp_path, caplog):
    caplog.set_level("INFO")
    path = tmp_path / "forms.tsv"
    path.write_text("psa\tpas\tNcmsg\t12\r\n\nsam\npsa\tpas\tNcmsg\npsi\tpas\tNcmpn", "utf-8")
    assert read_lexicon(path) == entries("psa pas Ncmsg; psi pas Ncmpn")
    assert "line 3" in caplog.text and "1 rows skipped" in caplog.text
    path.write_text("psa,pas,Ncmsg\n")
    with pytest.raises(InputError, match="forms.tsv is not a lexicon"):
        read_lexicon(path)


def test_a_type_is_merged_only_if_the_treebank_lacks_it():
    assert harmonised("je biti Vcr3s", "su biti Var3p") == entries("je biti Var3s")
    assert harmonised("je biti Vcr3s", "su biti Vcr3p") == entries("je biti Vcr3s")


def test_the_treebanks_lemma_spreads_to_the_whole_paradigm():
    lexicon = "ratna ratni Agpfsn; ratnoj ratni Agpfsd; nova nov Agpfsn; žuta žut Agpfsn"
    lemmas = harmonised(lexicon, "ratna ratan Agpfsn; nova nov Agpfsn; žuta žut Agpfsn")
    assert [entry.lemma for entry in lemmas] == ["ratan", "ratan", "nov", "žut"]


def test_a_slip_in_the_treebank_or_a_homograph_does_not_spread():
    lexicon = "rijeke rijeka Ncfsg; rijeci rijeka Ncfsl; kose kosa Ncfsg"
    assert harmonised(lexicon, "rijeke riejka Ncfsg; kose kosa Ncfsg") == entries(lexicon)
    lexicon = "gore gore Rgc; gore loše Rgc"
    assert harmonised(lexicon, "gore loše Rgc") == entries(lexicon)


def test_participles_that_the_treebank_lacks_get_their_verbs_too():
    lexicon = (
        "nošen nošen Appmsn; rušen rušen Appmsn; košen košen Appmsn; košenih košen Appmpg;"
        "gušen gušen Appmsn; kositi kositi Vmn; gušiti gušiti Vmn"
    )
    lemmas = harmonised(lexicon, "nošen nositi Appmsn; rušen rušiti Appmsn")
    assert [entry.lemma for entry in lemmas[2:5]] == ["kositi", "kositi", "gušiti"]


def test_the_longest_matching_suffix_decides():
    rules = SuffixRules([("žene", "žena"), ("ribe", "riba"), ("more", "more"), ("gore", "gore")])
    assert [rules.lemma(word, ()) for word in ("stijene", "primore", "x")] == [
        "stijena",
        "primore",
        "x",
    ]
