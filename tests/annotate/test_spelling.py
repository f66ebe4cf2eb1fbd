"""From the treebank's lemma to the dictionary's."""

import pyarrow.parquet as pq
import pytest

from dmhr.annotate.lemmas.adjectives import ENTRIES_NEEDED
from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.annotate.lemmas.lexicon import Lexicon
from dmhr.annotate.lemmas.spelling import Speller
from dmhr.annotate.lemmas.token import Token
from dmhr.tokens.encoding import encode
from dmhr.tokens.lemma_choices import decide_lemmas
from dmhr.tokens.rewrites import corrected_lemmas, dictionary_spellings
from dmhr.tokens.scanning import open_shard, write_scan


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon.load()


def token_of(entry):
    form, lemma, tag = entry.split()[:3]
    return Token(form, lemma, "_", tag)


def spellings_of(lexicon, *counted):
    """Each of `counted` is `form lemma tag count`."""
    speller = Speller(lexicon)
    for entry in counted:
        speller.count(token_of(entry), int(entry.split()[-1]))
    return speller.spellings()


@pytest.fixture(scope="module")
def without_a_corpus(lexicon):
    return spellings_of(lexicon)


@pytest.mark.parametrize(
    ("entry", "printed"),
    [
        ("kamatne kamatan Agpfsgy", "kamatni"),
        ("glazbena glazben Agpfsny", "glazbeni"),
        ("južnom južan Agpmsly", "južni"),
        ("Kreditna kreditan Agpfsny", "kreditni"),
        ("centralnoj centralan Agpfsly", "centralni"),
        ("dvosobnog dvosoban Agpmsgy", "dvosobni"),
        ("obvezujuća obvezujuć Agpfsny", "obvezujući"),
        ("moguća moguć Agpfsny", "moguć"),
        ("cijelu cijel Agpfsay", "cijeli"),
        ("protekle protekao Agpfsgy", "protekli"),
        ("osnovna osnovan Agpfsny", "osnovni"),
        ("osnovana osnovan Agpfsny", "osnovan"),
        ("osnovan osnovan Agpmsnn", "osnovan"),
        ("dobri dobar Agpmsny", "dobar"),
        ("veliki velik Agpmsny", "velik"),
        ("crveni crven Agpmsny", "crven"),
        ("važni važan Agpmsny", "važan"),
        ("tužna tužan Agpfsny", "tužan"),
        ("divna divan Agpfsny", "divan"),
        ("nezgodna nezgodan Agpfsny", "nezgodan"),
        ("novinama novina Ncfpl", "novine"),
        ("novina novina Ncfpg", "novine"),
        ("novina novina Ncfsn", "novina"),
        ("novinu novina Ncfsa", "novina"),
        ("mozga mozg Ncmsg", "mozak"),
        ("Ur Ur Npmsn", "Ur"),
    ],
)
def test_the_lexicon_alone_spells_common_words(without_a_corpus, entry, printed):
    assert without_a_corpus.applied(token_of(entry)).lemma == printed


def test_the_corpus_overrules_the_lexicon(lexicon):
    used_as_quality = ["kreditna kreditan Agpfsny 20", "kreditan kreditan Agpmsnn 5"]
    never_so = ["lokalna lokalan Agpfsny 500"]
    unknown = ["šlapna šlapan Agpfsny 3"]
    spellings = spellings_of(lexicon, *used_as_quality, *never_so, *unknown)
    assert "kreditan" not in spellings
    assert [spellings[lemma].printed for lemma in ("lokalan", "šlapan")] == ["lokalni", "šlapni"]


def test_one_slip_does_not_make_an_indefinite_form(lexicon):
    spellings = spellings_of(lexicon, "kamatna kamatan Agpfsny 300", "kamatan kamatan Agpmsnn 1")
    assert spellings.applied(token_of("kamatan kamatan Agpmsnn")).lemma == "kamatni"


def test_a_fleeting_a_is_restored_if_the_corpus_never_lacks_it(lexicon):
    spellings = spellings_of(
        lexicon, "šlapac šlapc Ncmsn 1", "projekat projekt Ncmsn 1", "projekt projekt Ncmsn 1"
    )
    assert spellings.applied(token_of("šlapcu šlapc Ncmsl")).lemma == "šlapac"
    assert "projekt" not in spellings


def test_a_corpus_with_its_own_lemmas_keeps_its_words_and_the_user_has_the_last_word(
    tmp_path, lexicon, monkeypatch
):
    monkeypatch.setattr(Lexicon, "load", lambda only=None: lexicon)
    entries = ["kamatne\tkamatan\tADJ", "južne\tjužan\tADJ", "šlapne\tšlapan\tADJ"]
    corpus = tmp_path / "a.conllu"
    corpus.write_text("".join(f"1\t{entry}\t_\t_\t_\t_\t_\t_\n\n" for entry in entries), "utf-8")
    (tmp_path / "lemmas.csv").write_text("form;lemma\njužne;južan\n", "utf-8")

    write_scan(open_shard([corpus]), tmp_path / "scan")
    decide_lemmas([], [tmp_path / "scan"], tmp_path / "lemmas", tmp_path / "spellings")
    respellings = [
        dictionary_spellings(tmp_path / "spellings"),
        corrected_lemmas(Corrections(tmp_path / "lemmas.csv")),
    ]
    encode([corpus], tmp_path / "out", respellings=respellings)
    table = pq.read_table(tmp_path / "out")
    assert table["word"].to_pylist() == ["kamatan_A", "južan_A", "šlapan_A"]
    assert table["headword"].to_pylist() == ["kamatni_A", "južan_A", "šlapni_A"]


def test_a_part_of_the_lexicon_gives_the_same_spellings(lexicon):
    part = Lexicon.load(only=ENTRIES_NEEDED)
    assert len(part.table) < len(lexicon.table) / 4
    counted = ["osnovnih osnovan Agpmpg 50", "kamatna kamatan Agpfsn 9", "ugodan ugodan Agpmsn 2"]
    assert spellings_of(part, *counted) == spellings_of(lexicon, *counted)
