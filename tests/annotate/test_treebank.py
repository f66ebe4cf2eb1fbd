import gzip

import pytest

from dmhr.annotate.conllu import FEATS, FORM, UPOS, format_sentences, parse_sentences
from dmhr.annotate.msd import features_of, upos_of
from dmhr.annotate.treebank import has_several_roots, label_scheme, read_treebank
from dmhr.errors import InputError

GOOD = (
    "1\tKuća\tkuća\tN\tNcfsn\t_\t2\tSb\t_\t_\n"
    "2\tgori\tgorjeti\tV\tVmr3s\t_\t0\tPred\t_\t_\n"
    "3\t.\t.\tZ\tZ\t_\t0\tPunc\t_\t_\n"
)
UNIVERSAL = (
    "# newdoc\n\n# text = 10 000 riba\n"
    "1-2\t10 000 riba\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "1\t10 000\t10 000\tNUM\tMdc\tNumType=Card\t2\tnummod:gov\t_\t_\n"
    "1.1\tima\timati\tVERB\tVmr3s\t_\t_\t_\t0:root\t_\n"
    "2\triba\triba\tNOUN\tNcfpg\t_\t0\troot\t_\tSpaceAfter=No\n"
)


def read(tmp_path, content, name="bank.conll"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_treebank(tmp_path / name)


def test_conll_x_gets_universal_tags_and_survives_a_round_trip(tmp_path):
    bank = read(tmp_path, GOOD)
    assert bank[0].column(UPOS) == ["NOUN", "VERB", "PUNCT"]
    assert bank[0].rows[0][FEATS] == "Case=Nom|Gender=Fem|Number=Sing"
    assert label_scheme(bank) == "SETimes.HR" and has_several_roots(bank)
    assert parse_sentences(format_sentences(bank)) == bank


def test_conllu_keeps_its_own_tags_and_loses_ranges_and_empty_nodes(tmp_path):
    (sentence,) = read(tmp_path, UNIVERSAL)
    assert sentence.column(FORM) == ["10 000", "riba"]
    assert sentence.column(FEATS) == ["NumType=Card", "_"]
    assert label_scheme([sentence]) == "Universal Dependencies"
    assert not has_several_roots([sentence])


def test_untidy_and_compressed_files_read_as_the_clean_one(tmp_path):
    clean = read(tmp_path, GOOD + "\n" + GOOD)
    untidy = "\ufeff" + (GOOD + " \n\n" + GOOD).replace("ć", "c\u0301").replace("\n", "\r\n")
    assert read(tmp_path, untidy.rstrip()) == clean
    assert read(tmp_path, gzip.compress(untidy.encode()), "bank.gz") == clean


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("0\tPred", "1\tPred", "a cycle"),
        ("0\tPred", "2\tPred", "a cycle"),
        ("2\tSb", "4\tSb", "a head"),
        ("2\tSb", "_\tSb", "a head"),
        ("\tSb\t_", "\tSb", "not 10"),
        ("3\t.", "4\t.", "word ids"),
        ("Ncfsn", "_", "a word without an MSD"),
    ],
)
def test_a_faulty_sentence_is_skipped_and_named(tmp_path, caplog, old, new, reason):
    caplog.set_level("INFO")
    assert len(read(tmp_path, "\n".join([GOOD, GOOD.replace(old, new), GOOD]))) == 2
    assert f"bank.conll, line 5: {reason}" in caplog.text
    assert "2 sentences read, 1 skipped" in caplog.text


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("", "a.conll", "empty"),
        ("Ovo je običan tekst.\n", "a.conll", "line 1"),
        (GOOD.encode("cp1250"), "a.conll", "not UTF-8"),
        (gzip.compress(GOOD.encode() * 50)[:-20], "a.gz", "cannot be read"),
    ],
)
def test_other_files_are_refused(tmp_path, content, name, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(tmp_path, content, name)


@pytest.mark.parametrize(
    ("msd", "upos", "features"),
    [
        ("Npmsl", "PROPN", "Case=Loc|Gender=Masc|Number=Sing"),
        ("Vap-pf", "AUX", "Gender=Fem|Number=Plur|VerbForm=Part"),
        ("Appnpi", "ADJ", "Case=Ins|Gender=Neut|Number=Plur|VerbForm=Part"),
        ("Pp3-pd--y-n", "PRON", "Case=Dat|Number=Plur"),
        ("Sg", "ADP", "Case=Gen"),
        ("Mdc", "NUM", "_"),
        ("Y", "X", "_"),
    ],
)
def test_msds_in_universal_terms(msd, upos, features):
    assert (upos_of(msd), features_of(msd)) == (upos, features)


def test_the_real_treebank_loses_only_its_ten_broken_trees(mirrored):
    assert len(read_treebank(mirrored("set.hr.conll"))) == 3757 - 10
