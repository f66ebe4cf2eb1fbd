import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from sklearn.linear_model import LogisticRegression
from toys import vocabulary_of

from dmhr.dictionary.model import Entry
from dmhr.evaluation.scores import MEAN
from dmhr.models.model import Model
from dmhr.models.neighbours import NearestRows, among, nearest_rows
from dmhr.models.vectors import unit
from dmhr.thesaurus import scoring
from dmhr.thesaurus.attachment import Synsets
from dmhr.thesaurus.evidence import Evidence, pairs_of
from dmhr.thesaurus.groups import synonym_groups
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.ranker import Ranker, fit
from dmhr.thesaurus.tabulated import tabulated


def lexicon_of(synsets, words):
    entries = [
        Entry(f"{n:08}-n", "lemma", text)
        for n, members in enumerate(synsets)
        for text in members.split()
    ]
    return KnownSynsets(entries, vocabulary_of(dict.fromkeys(words, 100)))


def features(seed, size=400):
    random, names = np.random.default_rng(seed), Ranker([], []).features
    table = pd.DataFrame(random.random((size, len(names))), columns=names)
    listed = table.similarity > random.random(size)
    return table.assign(first="a_N", listed=listed, test=random.random(size) < 0.5)


@pytest.mark.parametrize("seed", range(3))
def test_the_fit_agrees_with_scikit_learn(seed):
    table = features(seed)
    x, y = table.iloc[:, :4].to_numpy(), table.listed.to_numpy()
    theirs = LogisticRegression(C=4, fit_intercept=False, tol=1e-9).fit(x, y).coef_[0]
    assert fit(x, y, np.zeros(4), np.full(4, 2.0)) == pytest.approx(theirs, abs=1e-3)


def test_no_pair_is_scored_by_a_ranker_that_learnt_from_it():
    table, ranker = features(0), Ranker([], [])
    before = scoring.held_out_scores(ranker, table)
    after = scoring.held_out_scores(ranker, table.assign(listed=table.listed ^ table.test))
    assert np.array_equal(before[table.test], after[table.test])
    assert not np.allclose(before[~table.test], after[~table.test])


def test_without_a_dictionary_antonyms_and_sister_terms_are_set_back():
    groups = [["auto", "kola"], ["dan", "noć"], ["ožujak", "srpanj", "lipanj", "rujan", "studeni"]]
    group_of = {f"{lemma}_N": n for n, group in enumerate(groups) for lemma in group}
    vocabulary = vocabulary_of(dict.fromkeys(group_of, 100))
    shared = 2 * np.eye(3)[[group_of[word] for word in vocabulary.words]]
    model = Model.of(vocabulary.words, np.hstack([shared, np.eye(9)]))
    contrasted = sp.csr_array(([9], tuple(vocabulary.rows(["dan_N", "noć_N"])[:, None])), (9, 9))
    joined = {"coordinated": sp.csr_array((9, 9), dtype=int), "contrasted": contrasted}
    evidence = Evidence(model, {}, vocabulary, joined)
    pairs = evidence.of(evidence.near_pairs())
    assert pairs.similarity.tolist() == pytest.approx([0.8] * 12)
    assert pairs.crowding[0] == pytest.approx(0.08) and pairs.contrasted.sum() == 9
    scores = Ranker([], []).scores(pairs[:0].assign(listed=False), pairs)
    assert pairs["first"][0] == "auto_N" and scores[0] > 10 + scores[1:].max()


@pytest.mark.parametrize(
    ("first", "second", "is_related"),
    [
        ("kuća_N", "kućerak_N", True),
        ("čovječanstvo_N", "čovjek_N", True),
        ("pomagati_V", "pomoći_V", True),
        ("vratiti se_V", "vratiti_V", True),
        ("ime_N", "prezime_N", True),
        ("prigoda_N", "prilika_N", False),
    ],
)
def test_words_that_extend_one_another_are_related_in_form(first, second, is_related):
    near = NearestRows(np.array([[1], [0]]), np.full((2, 1), 0.5))
    pairs = pairs_of(Model.of([first, second], np.eye(2)), np.arange(2), near)
    assert pairs.to_numpy().tolist() == [[*sorted([first, second]), 0.5, is_related]]


def test_what_is_scored_is_what_users_see():
    words = ["kuća_N", "kućerak_N", "pripovijest_N", "priča_N"]
    model = Model.of(words, np.array([[1, 0], [1, 0.1], [0, 1], [0.1, 1]]))
    rows = np.arange(4)
    shown = pairs_of(model, rows, nearest_rows(model, rows, 1)).query("not related_in_form")
    assert shown[["first", "second"]].to_numpy().tolist() == [words[2:]]
    scored = scoring.PairChecker(lexicon_of(words, words), words, {}, 1).pairs(model)
    scored_pairs = scored[["first", "second"]].to_numpy().tolist()
    assert words[2:] in scored_pairs and words[:2] not in scored_pairs


@pytest.mark.parametrize("form", [np.asarray, sp.csr_array])
def test_a_dictionary_without_the_corpus_s_words_scores_nothing(form):
    words = ["kuća_N", "dom_N"]
    checker = scoring.PairChecker(lexicon_of(["stan"], words), [], {}, 1)
    model = tabulated(among(Model.of(words, form(np.ones((2, 2)))), []))
    pairs = checker.pairs(model).rename(columns={"similarity": "score"})
    assert scoring.precision_table({"M": pairs}).empty
    assert checker.attachments(model, scoring.by_centre) == []


def test_reflexive_verbs_have_scores_of_their_own():
    words = sorted(f"w{n} se_V" for n in range(80))
    entries = [Entry(f"{n % 40:08}-v", "lemma", f"w{n} se") for n in range(80)]
    lexicon = KnownSynsets(entries, vocabulary_of(dict.fromkeys(words, 100)))
    twins = Model.of(words, np.eye(40)[[int(word[1:-5]) % 40 for word in words]])
    verbs, reflexive = scoring.PairChecker(lexicon, words, {}, 1).attachments(
        twins, scoring.by_centre
    )
    assert verbs._replace(pos="V se") == reflexive and 25 < reflexive.n < 55 and reflexive.top1 > 50

    firsts = ["a_N"] * 20 + ["a_A"] * 20 + ["a_V"] * 20 + ["a se_V"] * 20
    pairs = pd.DataFrame({"first": firsts, "second": firsts, "score": -np.arange(80), "test": True})
    table = scoring.precision_table({"M": pairs.assign(listed=np.arange(80) >= 65)})
    assert table.set_index("pos").precision.to_dict() == {
        "N": 0,
        "A": 0,
        "V": 0,
        "V se": 75,
        MEAN: 0,
    }


@pytest.mark.parametrize("form", [np.asarray, sp.csr_array])
def test_the_cosine_to_a_synset_is_that_to_its_members_mean(form):
    words = [f"{letter}_N" for letter in "abcde"]
    vectors = np.random.default_rng(3).random((5, 4))
    lexicon = lexicon_of(["a b c", "c/d unknown", "e"], words)
    synsets = Synsets.of(lexicon, Model.of(words, form(vectors)), "N", {"e_N"})
    means = unit(np.array([unit(vectors)[:3].mean(axis=0), unit(vectors)[2:4].mean(axis=0)]))
    assert synsets.centres(["e_N"])[0] == pytest.approx(means @ unit(vectors)[4], abs=1e-5)


@pytest.mark.parametrize("prepared", [lambda model: model, tabulated])
def test_hiding_words_later_gives_the_same_scores_as_leaving_them_out(prepared):
    words = [f"{letter}_N" for letter in "abcdefg"]
    vectors = np.random.default_rng(3).random((7, 9)).round(1).clip(0.3) - 0.3
    model, crowding = Model.of(words, sp.csr_array(vectors)), np.linspace(0, 1, 7)
    lexicon = lexicon_of(["a b c", "c d unknown", "e", "f g", "b e"], words)
    hidden = ["c_N", "e_N"]
    expected = Synsets.of(lexicon, model, "N", hidden)
    later = Synsets.of(lexicon, prepared(model), "N").without(hidden)
    assert later.names == expected.names and len(later.names) == 4
    assert later.scores(hidden, crowding) == pytest.approx(expected.scores(hidden, crowding), 1e-4)


def test_one_synset_is_proposed_for_each_sense():
    words = ["brava_N", "kamen_N", "ključ_N", "lokot_N", "rješenje_N"]
    vectors = np.array([[1, 0, 0], [0, 0, 1], [1, 0.8, 0], [1, 0, 0.1], [0, 1, 0]])
    lexicon = lexicon_of(["brava", "lokot", "rješenje", "kamen"], words)
    synsets = Synsets.of(lexicon, Model.of(words, vectors), "N")
    (scores,) = synsets.scores(["ključ_N"], np.zeros(5))
    proposed = [(p.synset[7], [other[7] for other in p.alike]) for p in synsets.proposals(scores)]
    assert proposed == [("0", ["1"]), ("2", []), ("3", [])]
    assert next(synsets.proposals(scores, {"00000000-n"})).synset == "00000001-n"


def test_a_hidden_word_cannot_find_its_synset_through_itself():
    words = sorted(f"w{n}_N" for n in range(200))
    lexicon = lexicon_of([f"w{n} w{n + 100}" for n in range(100)], words)
    checker = scoring.PairChecker(lexicon, words, dict.fromkeys(words, "test"), 1)
    (by_chance,) = checker.attachments(
        Model.of(words, np.random.default_rng(0).normal(size=(200, 50))), scoring.by_centre
    )
    assert by_chance.n == 200 and by_chance.top1 < 5
    twins = np.eye(100)[[int(word[1:-2]) % 100 for word in words]]
    # In a fifth of the synsets both words are hidden at once.
    assert 70 < checker.attachments(Model.of(words, twins), scoring.by_centre)[0].top1 < 90


def test_precision_is_the_listed_share_of_the_best_pairs():
    pairs = pd.DataFrame(
        {"first": "a_N", "second": "b_N", "score": range(30), "listed": np.arange(30) >= 25}
    )
    table = scoring.precision_table({"M": pairs.assign(test=pairs.score % 2 == 0)})
    assert table.to_numpy().tolist() == [["M", "N", 20, 25, 20]]


def test_groups_are_mutual_and_new():
    rows = [("a", "b", 90), ("a", "c", 80), ("b", "c", 70), ("c", "d", 60), ("d", "known", 99)]
    pairs = pd.DataFrame(rows, columns=["first", "second", "score"])
    groups = synonym_groups(pairs.assign(related_in_form=False, rank=0), {"known"})
    assert groups.to_numpy().tolist() == [[["a", "b", "c"], 80], [["c", "d"], 60]]
