import numpy as np

from dmhr.annotate.classla.text import read_text
from dmhr.annotate.classla.vectors import tag_vectors, word_vectors
from dmhr.annotate.conllu import Sentence
from dmhr.annotate.lexicon import LexiconRow
from dmhr.config.annotators import VectorSettings


def test_lines_with_test_sentences_are_left_out_however_they_are_tokenised(tmp_path):
    tests = ["Prof. Ana danas , kao i jučer , kasni na sat .", "Kiša pada ."]
    held_out = [Sentence([], [["1", form] for form in text.split()]) for text in tests]
    lines = [
        "<p>Prvo ovo. Prof. Ana danas, kao i jučer, kasni na sat.</p>",
        "Vani <hi>kiša</hi> pada!",
        "<p n='1'>Ana danas ne kasni, a pada kiša.</p>",
    ]
    (tmp_path / "text.xml").write_text("\n".join(lines), encoding="utf-8")
    (kept,) = read_text([tmp_path / "text.xml"], held_out)
    assert " ".join(kept) == "ana danas ne kasni , a pada kiša ."


def test_an_unlisted_word_gets_the_tags_of_its_ending_and_a_mark():
    tags = {f"{stem}ama": {"Ncfpd", "Ncfpi"} for stem in ("žen", "rib", "kuć", "ruk", "nog")}
    tags |= {f"{stem}ati": {"Vmn"} for stem in ("čit", "pit", "pad", "kop", "zn")}
    listed, verb, guessed, unknown = tag_vectors(["ribama", "znati", "sovama", "xq"], tags, tags)
    np.testing.assert_allclose(guessed[:-1], listed[:-1], atol=1e-5)
    assert not np.allclose(listed, verb) and not unknown[:-1].any()
    assert listed[-1] == 0 < guessed[-1]


def test_vectors_cover_the_lexicon_and_the_text_and_follow_the_seed():
    lines = [["pas", "laje"], ["pas", "spava"], ["mačka", "spava"]]

    def vectors(seed):
        settings = VectorSettings(sources=[], dimensions=8, epochs=1)
        return word_vectors(lines, [LexiconRow("Psima", "pas", "Ncmpd")], settings, seed)

    words, first = vectors(1)
    assert words == ["laje", "mačka", "pas", "psima", "spava"] and np.isfinite(first).all()
    assert np.array_equal(first, vectors(1)[1]) and not np.array_equal(first, vectors(2)[1])
