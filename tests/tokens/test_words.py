import random

import pyarrow as pa
import pytest

from dmhr.core.text import make_word, normalise
from dmhr.tokens import AUXILIARIES
from dmhr.tokens.words import describe


def described(*entries):
    return describe(pa.array(["\t".join(entry) for entry in entries])).to_pydict()


@pytest.mark.parametrize(
    ("entry", "word"),
    [
        ("Osijeku Osijek PROPN Npmsl", "osijek_N"),
        ("Osijeku Osijek PROPN _", "osijek_N"),
        ("Osijeku Osijek N Npmsl", "osijek_N"),
        ("Osijeku Osijek _ Npmsl", "osijek_N"),
        ("Osijeku Osijek PROPN NNP", "osijek_N"),
        ("su biti AUX Var3p", "biti_V"),
        ("su biti AUX _", "biti_V"),
        ("otvorena otvoriti ADJ Appfsny", "otvoriti_V"),
        ("pečen peći A Appmsn", "peći_V"),
        ("otvorena otvoriti A A", "otvoriti_V"),
        ("otvorena otvoriti ADJ _", "otvoriti_V"),
        ("otvorena otvoren ADJ Appfsny", "otvoren_A"),
        ("čekajući čekati ADV Rr", "čekati_V"),
        ("čekajući čekajući R Rr", "čekajući_R"),
        ("idućeg idući ADJ Agpmsgy", "idući_A"),
        ("svetog sveti A A", "sveti_A"),
        ("treću treći ADJ Mlofsa", "treći_A"),
        ("sa sa ADP Si", "s_S"),
        ("se sebe PRON Px--sa", "sebe_P"),
        ("% % SYM _", "%_Z"),
        ("- - Z Z", "-_Z"),
        ("Kuća _ NOUN _", "kuća_N"),
        ("Kuća - N -", "kuća_N"),
        ("hm hm _ _", "hm_X"),
    ],
)
def test_words_are_the_dictionary_s_under_either_annotator(entry, word):
    assert described(entry.split())["word"] == [word]


def test_a_reflexive_lemma_loses_its_pronoun():
    assert described(("smije", "smijati se", "VERB", "Vmr3s"))["word"] == ["smijati_V"]


def test_auxiliaries_are_words_of_the_table():
    words = described(("je", "biti", "AUX", "_"), ("će", "htjeti", "V", "Var3s"))["word"]
    assert set(words) == AUXILIARIES


def test_the_fast_path_spells_as_make_word_does():
    rng = random.Random(1)
    letters = 'aZčĆđĐŠž1"\u00d0\u01c4\u0301\u00ad\u00a0 İΣß'
    texts = ["k" + "".join(rng.choices(letters, k=rng.randint(0, 5))) for _ in range(3000)]
    table = described(*((text, text, "N", "_") for text in texts))
    assert table["word"] == [make_word(text, "N") for text in texts]
    assert table["form"] == [normalise(text) for text in texts]
