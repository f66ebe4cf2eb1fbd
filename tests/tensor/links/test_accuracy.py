import numpy as np
import pytest

from dmhr.errors import InputError
from dmhr.tensor.links.accuracy import tuple_table
from dmhr.tensor.links.agreement import agreement_table


def sentence(arcs):
    """ "Crn pas laje", with the given "head/label" for each word."""
    words = zip(["crn", "pas", "lajati"], "ANV", arcs.split(), strict=True)
    rows = [
        [str(n), lemma, lemma, pos, "_", "_", *arc.split("/"), "_", "_"]
        for n, (lemma, pos, arc) in enumerate(words, 1)
    ]
    return "".join("\t".join(row) + "\n" for row in rows) + "\n"


RIGHT, CYCLE = sentence("2/Atr 3/Sb 0/Pred"), sentence("2/Atr 1/Sb 0/Pred")
AS_OBJECT, UNATTACHED = sentence("2/Atr 3/Obj 0/Pred"), sentence("0/Elp 3/Sb 0/Pred")


@pytest.fixture
def scored(tmp_path):
    def score(gold, predicted):
        (tmp_path / "gold").write_text(gold, "utf-8")
        (tmp_path / "predicted").write_text(predicted, "utf-8")
        return tuple_table(tmp_path / "gold", tmp_path / "predicted", 1, 2000).set_index("link")

    return score


def test_scores_by_hand(scored):
    table = scored(RIGHT + CYCLE + RIGHT * 3, RIGHT * 2 + AS_OBJECT + UNATTACHED + CYCLE)
    scores = table[["n", "predicted", "precision", "recall", "f1"]]
    assert len(table) == 13
    assert list(scores.loc["Atr"]) == pytest.approx([4, 2, 100, 50, 200 / 3])
    assert list(scores.loc["Obj"]) == pytest.approx([0, 1, 0, np.nan, 0], nan_ok=True)
    assert list(scores.loc["All links"]) == pytest.approx([8, 5, 80, 50, 800 / 13])
    assert table.loc["Prep"].isna().sum() == 9


def test_schemes_may_differ(scored):
    assert scored(RIGHT, sentence("2/amod 3/nsubj 0/root")).loc["All links", "f1"] == 100


def test_no_predictions_score_zero(scored):
    assert scored(RIGHT, sentence("0/Elp 0/Elp 0/Pred")).loc["All links", "recall"] == 0


def test_the_interval_is_the_binomial_one(scored):
    row = scored(RIGHT * 100, RIGHT * 50 + UNATTACHED * 50).loc["Atr"]
    assert [row["recall_low"], row["recall_high"]] == pytest.approx([40, 60], abs=1)


def test_files_of_different_lengths_are_an_error(scored):
    with pytest.raises(InputError, match="predicted has 1 sentences, but .*gold 2"):
        scored(RIGHT * 2, RIGHT)


def test_agreement_compares_the_sentences_that_both_files_have(tmp_path):
    only_in_setimes = RIGHT.replace("pas", "vuk")
    # A lemma that differs must not count, since both sides get those of the UD file.
    other_lemma = RIGHT.replace("pas\tpas", "pas\tpaso")
    (tmp_path / "setimes").write_text(only_in_setimes + other_lemma, "utf-8")
    (tmp_path / "ud").write_text(sentence("2/amod 3/obj 0/root"), "utf-8")
    table, sentences = agreement_table(tmp_path / "setimes", tmp_path / "ud")
    f1 = table.set_index("link")["f1"]
    assert sentences == 1
    assert f1[["Atr", "Sb_intr", "Obj", "All links"]].tolist() == [100, 0, 0, 50]


@pytest.mark.parametrize("name", ["hr_set-ud-dev.conllu", "hr_set-ud-test.conllu"])
def test_the_grammars_agree_on_gold_trees(mirrored, name):
    table, sentences = agreement_table(mirrored("set.hr.conll"), mirrored(name))
    f1 = table.set_index("link")["f1"]
    assert sentences > 300
    assert f1["All links"] > 85
    assert f1.drop("Prep").min() > 68


def test_three_tuples_that_are_all_missed_or_all_found_leave_doubt(scored):
    # Wilson's interval for 0 of 3 ends at 3.84 / (3 + 3.84) = 56.15%.
    missed = scored(RIGHT * 3, UNATTACHED * 3).loc["Atr"]
    assert [missed.recall_low, missed.recall_high] == pytest.approx([0, 56.15], abs=0.01)
    assert missed.f1_high == pytest.approx(200 * 0.5615 / 1.5615, abs=0.01)
    assert np.isnan(missed.precision_high)
    all_found = scored(RIGHT * 3, RIGHT * 3).loc["Atr"]
    assert all_found.precision_low == pytest.approx(43.85, abs=0.01)
