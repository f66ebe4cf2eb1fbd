"""What the annotator reads of a token: its pieces, its marks and its capitals."""

import pytest

from dmhr.annotate.accuracy import Annotations, annotation_table
from dmhr.annotate.capitals import in_ordinary_case
from dmhr.annotate.conllu import DEPREL, FORM, HEAD, MISC, XPOS, Sentence
from dmhr.annotate.setup import load_annotator
from dmhr.annotate.shards import bare_words, completed
from dmhr.annotate.spacy.pieces import pieces_of
from dmhr.annotate.treebank import read_treebank
from dmhr.corpus.tokenise import split_text


@pytest.fixture(scope="module")
def annotator(pipeline):
    return load_annotator("spacy", pipeline, {})


def annotated(annotator, tokens):
    rows = [[str(number), form] + ["_"] * 8 for number, form in enumerate(tokens.split(), 1)]
    sentences = [Sentence([], rows)]
    return completed(sentences, annotator.annotate(bare_words(sentences, True)))[0]


def decisions(sentence):
    return [sentence.column(column) for column in (XPOS, HEAD, DEPREL)]


def test_pieces_are_those_of_spacys_tokeniser():
    tokeniser = pytest.importorskip("spacy").blank("hr").tokenizer
    forms = """2013. npr. NATO-a d.o.o. II. V. v. 20-godišnja 6-4 14% 5%. 3,5 1.700 Index.hr Moody's
        km/h 10km Cro-a-Porter S&P-a NROL-32 ... -- :) - . https://example.org/a-b"""
    for form in forms.split():
        assert pieces_of(form) == [piece.text for piece in tokeniser(form)]


def test_tokens_with_marks_stay_whole_and_get_their_tags(annotator):
    sentence = annotated(annotator, "Pisali smo npr. o 14. kongresu HSS-a .")
    assert sentence.column(FORM)[2:7] == ["npr.", "o", "14.", "kongresu", "HSS-a"]
    assert sentence.column(XPOS)[2:7] == ["Y", "Sl", "Mdo", "Ncmsl", "Npmsg"]
    assert sentence.rows[2][DEPREL] != "obj"
    assert sentence.column(HEAD)[4:7] == ["6", "1", "6"]


def test_tokens_with_marks_in_uds_test_file(annotator, mirrored):
    gold = read_treebank(mirrored("hr_set-ud-test.conllu"))
    predicted = annotator.annotate([sentence.keeping(MISC) for sentence in gold])
    table = annotation_table("spacy", {"UD": Annotations(gold, predicted, predicted)}, 0, 10)
    marked = table[table.measure.str.startswith("MSD of")]
    assert len(marked) == 3 and (marked.accuracy >= 95).all()


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("„ SUD JE ODBIO TUŽBU HDZ-A . “", "„ Sud je odbio tužbu HDZ-a . “"),
        ("3 . GLAVA IV. : VI S NATO-om", "3 . Glava IV. : vi s NATO-om"),
        ("Donosim ODLUKU O PRODAJI ŠUMA .", "Donosim odluku o prodaji šuma ."),
        ("Došli su NATO , UNESCO , OESS i IVAN HORVAT .", None),
        ("U RH .", None),
    ],
)
def test_capitals_are_read_as_lower_case_but_acronyms_stay(written, read):
    assert in_ordinary_case(written.split()) == (read or written).split()


def test_capitals_change_no_decision_and_stay_in_the_output(annotator):
    text = "Seljaci su prodali staru kravu ."
    in_capitals = annotated(annotator, text.upper())
    assert decisions(in_capitals) == decisions(annotated(annotator, text))
    assert in_capitals.column(FORM) == text.upper().split()


def test_typographic_marks_change_no_decision(annotator):
    typographic = annotated(annotator, "– Pročitaj „ Zlatarovo zlato “ — reče …")
    plain = annotated(annotator, '- Pročitaj " Zlatarovo zlato " - reče ...')
    assert decisions(typographic) == decisions(plain)
    assert typographic.rows[2][FORM] == "„"


@pytest.mark.parametrize("text", ["Doš’o je iz SDP\u2011a.", "Došʼo je iz SDP–a."])
def test_typographic_marks_do_not_cut_a_word(text):
    (sentence,) = split_text(text)
    assert sentence.forms == ["Doš'o", "je", "iz", "SDP-a", "."]


def test_quotes_and_dashes_between_words_stay():
    (sentence,) = split_text("Vlak ‘Zagreb–Split’ kasni.")
    assert sentence.forms == ["Vlak", "‘", "Zagreb", "–", "Split", "’", "kasni", "."]
