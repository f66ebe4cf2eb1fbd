"""Where accepted words go, and what reviewers can do to the synsets that they open."""

import pytest
from review_tools import review_of

from dmhr.errors import InputError

SYNSETS = {
    "00000001-n": "kuća, dom",
    "00000011-n": "birač",
    "00000012-n": "glava",
    "00000013-n": "glava, vođa",
    "00000014-n": "vođa, lider",
    "00000015-a": "cijeli, sav",
    "00000016-v": "dogoditi se",
}


@pytest.fixture
def review(tmp_path):
    rows = [
        f"{name}\thrv:lemma\t{text}\n" for name in SYNSETS for text in SYNSETS[name].split(", ")
    ]
    (tmp_path / "in.tab").write_text("".join(rows))
    return review_of(tmp_path / "in.tab", tmp_path)


def changed(review):
    """The members of each synset that gains any."""
    revised = review.revised()
    gaining = {member.synset for member in revised.revision().members}
    synsets = [each for each in revised.synsets.by_name.values() if each.id in gaining]
    return sorted(", ".join(synset.texts) for synset in synsets)


def typed_rows(review, *rows):
    review.decisions_file.write_text("decision\twords\tsynset\n" + "\n".join(rows))


def test_a_pair_joins_the_only_synset_of_its_known_word(review):
    review.accept("kuća_N, zdanje_N")
    assert changed(review) == ["kuća, dom, zdanje"] and review.settles()(["dom_N", "zdanje_N"])
    assert review.decisions([], None, False).becomes.tolist() == ["00000001-n"]
    review.reject("dom_N, zdanje_N")
    assert changed(review) == ["kuća, zdanje"]


def test_a_pair_whose_sense_is_unclear_opens_a_synset_unless_it_is_told_which(review):
    review.accept("glava_N, tikva_N")
    assert [new.synset[0] for new in review.revised().revision().synsets] == ["9"]
    review.accept("glava_N, tikva_N", joining="00000012-n")
    assert changed(review) == ["glava, tikva"] and not review.revised().revision().synsets


@pytest.mark.parametrize("member_row", ["", "accept\tglasač_N\t00000011-n"])
def test_a_stored_pair_is_no_twin_of_a_synset(review, member_row):
    typed_rows(review, "accept\tglasač_N, birač_N", member_row)
    assert changed(review) == ["birač, glasač"] and not review.revised().revision().synsets


def test_a_stored_pair_claims_nothing_of_other_members(review):
    typed_rows(review, "accept\tkuća_N, zdanje_N")
    assert changed(review) == ["kuća, zdanje"]
    typed_rows(review, "accept\tkuća_N, zdanje_N", "accept\tdom_N, zdanje_N")
    assert changed(review) == ["kuća, dom, zdanje"]


def test_three_pairs_of_three_words_are_one_synset(review):
    review.accept("uistinu_R, zaista_R", by="Ana")
    review.accept("zaista_R, zbilja_R", by="Ivo")
    assert changed(review) == ["uistinu, zaista", "zaista, zbilja"]
    review.accept("uistinu_R, zbilja_R", by="Ivo")
    assert changed(review) == ["uistinu, zaista, zbilja"]
    assert review.revised().revision().synsets[0].credit.by == "Ana, Ivo"


def test_a_corrected_pair_is_no_twin_of_the_right_one(review):
    review.accept("čipka_N, ćipkica_N")
    review.accept("čipka_N, čipkica_N")
    review.respell("ćipkica", "čipkica")
    assert len(changed(review)) == 1


def test_a_new_synset_keeps_its_id_gloss_and_hypernym_as_it_grows(review):
    review.accept("val_N, talas_N")
    (name,) = review.synsets("val").synset
    review.gloss(name, "gibanje vode")
    review.hypernym(name, "i2")
    review.accept("val_N, talas_N, valić_N")
    review.accept("vȃlina_N", name)
    review.drop("talas", name)
    assert review.synsets("val").values.tolist() == [
        [name, "val, valić, vȃlina", "gibanje vode", "i2"]
    ]
    assert [new.ili for new in review.revised().revision().synsets] == ["i2", ""]
    review.reject("val_N, talas_N, valić_N")
    review.reject("val_N, talas_N")
    assert review.decisions([], 4, False).state.tolist() == ["orphaned"] * 4
    assert not review.revised().revision().synsets


def test_a_skip_lasts_until_the_proposal_is_decided_or_it_is_undone(review):
    review.skip("val_N, talas_N")
    review.skip("val_N", "i1")
    standing = review.ledger.standing()
    assert review.settles()(["talas_N", "val_N"]) and standing.synsets_of("val_N") == {"00000001-n"}
    review.undo([], 1, None)
    assert not review.ledger.standing().synsets_of("val_N") and not changed(review)
    review.accept("val_N, talas_N")
    assert review.decisions("talas", None, True).state.tolist() == ["holds", "replaced"]


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("accept", ["val_N", "i999"], "has no synset i999"),
        ("accept", ["val_N", "i5"], "share a part of speech"),
        ("drop", ["val", "i1"], "has no member val, only: kuća, dom"),
        ("respell", ["val", "vȃl"], "no synset has val"),
        ("respell", ["dom", "a, b"], "one word and its spelling"),
        ("gloss", ["i2", "zvijer"], "accept a word in it first"),
        ("gloss", ["i1", " "], "what `becomes` its gloss"),
        ("hypernym", ["i1", "00000001-n"], "not its hypernym"),
        ("hypernym", ["i1", "i5"], "share a part of speech"),
    ],
)
def test_a_decision_that_makes_no_sense_is_refused(review, method, arguments, message):
    with pytest.raises(InputError, match=message):
        getattr(review, method)(*arguments)
    assert not review.decisions_file.exists()


def test_hypernyms_make_no_circle(review):
    review.hypernym("00000013-n", "00000014-n")
    with pytest.raises(InputError, match="lies below it"):
        review.hypernym("00000014-n", "00000013-n")


def test_released_words_reach_their_headwords(review):
    typed_rows(review, "accept\tmozg_N, um_N", "accept\tdesiti_V\t00000016-v", "accept\tmost_N\ti1")
    assert changed(review) == ["dogoditi se, desiti se", "kuća, dom, most", "mozak, um"]
    assert review.settles()(["mozak_N", "um_N"])
    assert review.accept("kamatan_A, lihvarski_A") == ["kamatni_A", "lihvarski_A"]
    review.reject("mozak_N, um_N")
    assert "mozak, um" not in changed(review)


def test_a_member_is_not_added_again_under_its_other_spelling(review):
    review.accept("cijel_A", "00000015-a")
    review.accept("cijel_A, sav_A")
    assert changed(review) == []
    review.accept("cijel_A, čitav_A")
    assert changed(review) == ["cijeli, sav, čitav"]
