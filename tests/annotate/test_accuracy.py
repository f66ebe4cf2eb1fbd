import numpy as np

from dmhr.annotate.accuracy import Annotations, annotation_table
from dmhr.annotate.conllu import DEPREL, HEAD, LEMMA, XPOS, Sentence

WORD = ["1", "psi", "pas", "NOUN", "Ncmpn", "_", "0", "Sb", "_", "_"]
RIGHT = {}


def word(changes):
    return [changes.get(column, cell) for column, cell in enumerate(WORD)]


def sentence(changes_by_word):
    """One word for each dict of changed columns."""
    return Sentence([], [word(changes) for changes in changes_by_word])


def table(gold, predicted, gold_tags, seed=1, **options):
    sets = {"News": Annotations(gold, predicted, gold_tags)}
    return annotation_table("mine", sets, seed, 2000, **options).set_index("measure")


def test_each_measure_counts_its_own_errors():
    gold = [sentence([RIGHT] * 10)]
    errors = [{XPOS: "Vmn"}, {XPOS: "Ncmpv"}] + [{LEMMA: "Pas"}] * 3 + [{HEAD: "2"}] * 3
    predicted = [sentence(errors + [{DEPREL: "Obj"}, RIGHT])]
    scores = table(gold, predicted, [sentence([{HEAD: "2"}] * 5 + [RIGHT] * 5)])
    expected = {"POS": 90, "MSD": 80, "Lemma": 70, "LAS": 60, "LAS (gold tags)": 50}
    assert scores.accuracy.to_dict() == expected
    assert set(scores.n) == {10} and set(scores.note) == {""}


def test_intervals_resample_sentences_and_follow_the_seed():
    gold = [sentence([RIGHT] * (18 + i % 5)) for i in range(100)]
    predicted = [sentence([{HEAD: str(i % 2)}] * len(gold[i].rows)) for i in range(100)]
    las = table(gold, predicted, gold).loc["LAS"]
    # A hundred coin tosses; two thousand would give about 2.2.
    assert 9 < (las.ci_high - las.ci_low) / 2 < 11
    assert las.equals(table(gold, predicted, gold).loc["LAS"])
    assert not las.equals(table(gold, predicted, gold, seed=2).loc["LAS"])


def test_another_label_scheme_leaves_las_empty_and_says_why():
    other = [sentence([{DEPREL: "nsubj"}])]
    scores = table([sentence([RIGHT])], other, other, note="Seen in training.")
    assert np.isnan(scores.loc[["LAS", "LAS (gold tags)"], ["accuracy", "ci_low"]]).all(axis=None)
    assert "Universal Dependencies labels" in scores.note["LAS"]
    assert scores.accuracy["POS"] == 100 and scores.note["POS"] == "Seen in training."


def test_another_tagset_is_never_scored():
    gold, later = [sentence([{XPOS: "Agpfsn"}, RIGHT])], [sentence([{XPOS: "Agpfsny"}, RIGHT])]
    scores = table(gold, later, later)
    assert np.isnan(scores.accuracy[["MSD", "LAS (gold tags)"]]).all()
    assert "hr500k's MULTEXT-East tags" in scores.note["MSD"]
    assert scores.accuracy[["POS", "Lemma", "LAS"]].tolist() == [100] * 3


def test_a_perfect_score_on_a_few_tokens_leaves_doubt():
    gold = [sentence([RIGHT])] * 3
    las = table(gold, gold, gold).loc["LAS"]
    assert (las.accuracy, round(las.ci_low, 1), round(las.ci_high)) == (100, 43.9, 100)
