from collections import deque
from itertools import combinations
from os.path import commonprefix

import numpy as np
import pandas as pd
import pytest
from toys import vocabulary_of

from dmhr.config.evaluation import Bands, QuestionSettings
from dmhr.dictionary.model import Dictionary
from dmhr.evaluation.answers import answer
from dmhr.models.model import Model
from dmhr.questions.columns import CANDIDATES, select
from dmhr.questions.graph import SynonymGraph
from dmhr.questions.sets import QuestionMaker
from dmhr.questions.spelling import alike, alike_matrix

SEED = 1
SETTINGS = QuestionSettings(
    file=None,
    exclusions=None,
    encoding="utf-8",
    polysemy_bins=[5],
    min_count=5,
    bands=Bands(low=5, high=60),
    subset=40,
    draws=8,
    search_depth=6,
    max_form_similarity=0.6,
)


@pytest.fixture(scope="module")
def world():
    """A wordnet in which frequent words have more senses, as in real ones."""
    random = np.random.default_rng(0)
    lemmas = {"".join(random.choice(list("abcdefghijk"), 6)) for _ in range(700)}
    words = [f"{lemma}_N" for lemma in sorted(lemmas)]
    counts = dict(zip(words, (2 ** random.uniform(1, 10, len(words))).astype(int), strict=True))
    weights = np.sqrt(list(counts.values()))
    synsets = {
        f"{n:08}-n": sorted(
            random.choice(words, 1 + n % 2, False, weights / weights.sum()).tolist()
        )
        for n in range(1400)
    }
    pairs = sorted({pair for members in synsets.values() for pair in combinations(members, 2)})
    senses = pd.Series(sum(synsets.values(), [])).value_counts().to_dict()
    return vocabulary_of(counts), Dictionary(
        pairs=pairs, senses=senses, synsets=synsets, skipped={}
    )


@pytest.fixture(scope="module")
def questions(world):
    return QuestionMaker(*world, SETTINGS, SEED).from_dictionary()[0]


def plain_reach(graph, word, limit):
    reached, queue = [word], deque([word])
    while queue:
        new = [other for other in sorted(graph.synonyms(queue.popleft())) if other not in reached]
        reached += new
        queue += new
    return reached[1 : limit + 1]


def test_search_is_breadth_first_and_sorted(world):
    graph = SynonymGraph([("a", "c"), ("a", "b"), ("c", "d"), ("b", "e"), ("e", "f")])
    assert graph.reach("a", 4) == {"b": 1, "c": 1, "e": 2, "d": 2}
    graph = SynonymGraph(world[1].pairs)
    for word in world[0].words[:60]:
        assert list(graph.reach(word, 6)) == plain_reach(graph, word, 6)


def test_related_forms():
    lemmas = ["pisati", "napisati", "kuća", "kućanstvo", "dom", "domovina", "more"]
    assert alike("pisati", "napisati", 0.6) and alike("kuća", "kućanstvo", 0.6)
    assert not alike("kuća", "dom", 0.6)
    assert alike_matrix(lemmas, 0.6).toarray().tolist() == [
        [alike(a, b, 0.6) for b in lemmas] for a in lemmas
    ]


@pytest.mark.parametrize("name", ["mixed", "balanced", "low", "high"])
def test_distractors_obey_the_papers_rules(world, questions, name):
    vocabulary, dictionary = world
    graph, asked = SynonymGraph(dictionary.pairs), select(questions, name)
    near = {word: set(graph.reach(word, 6)) for word in vocabulary.words}
    low, high = {"low": (5, 60), "high": (60, np.inf)}.get(name, (5, np.inf))
    assert len(asked) > 10
    for row in asked.itertuples():
        five = [row.target, row.a, row.b, row.c, row.d]
        assert five[1 + row.correct] == row.answer and row.answer in graph.synonyms(row.target)
        assert all(low <= vocabulary.count_of(word) < high for word in five)
        assert row.polysemy == sum(dictionary.senses[word] for word in five)
        for x, y in combinations(five, 2):
            assert not alike(x[:-2], y[:-2], 0.6)
            assert {x, y} == {row.target, row.answer} or (x not in near[y] and y not in near[x])


def test_hard_distractors_are_matched_and_are_no_synonyms(world, questions):
    vocabulary, graph = world[0], SynonymGraph(world[1].pairs)
    assert len(select(questions, "hard")) > 100
    for row in select(questions, "hard").itertuples():
        for word in {row.a, row.b, row.c, row.d} - {row.answer}:
            assert 0.5 <= vocabulary.count_of(word) / vocabulary.count_of(row.answer) <= 2
            assert word not in graph.within_two(row.target)


def test_frequency_helps_only_against_uniform_distractors(world, questions):
    model = Model.of(world[0].words, world[0].counts[:, None], "frequency")
    accuracy = answer(model, questions).credit.groupby(questions.questions).mean()
    assert accuracy["mixed"] > 0.33
    assert accuracy["balanced"] == pytest.approx(0.25, abs=0.03)
    assert accuracy["hard"] == pytest.approx(0.25, abs=0.06)
    assert questions.correct.value_counts(normalize=True).to_numpy() == pytest.approx(
        0.25, abs=0.02
    )
    assert len(select(questions, "subset")) == 40


def test_the_halves_share_no_word_and_do_not_depend_on_the_corpus(world, questions):
    dev, test = (
        set(select(questions, h)[["target", "answer"]].to_numpy().ravel()) for h in ("dev", "test")
    )
    assert len(dev) > 100 and len(test) > 100 and not dev & test
    stricter = SETTINGS.model_copy(update={"min_count": 40})
    other = QuestionMaker(*world, stricter, SEED).from_dictionary()[0]
    assert set(select(other, "dev").target) < dev


def test_exclusions_remove_their_pair_and_are_counted(world, questions):
    first = select(questions, "mixed").iloc[0]
    maker = QuestionMaker(*world, SETTINGS, SEED, [(first.answer[:-2], first.target[:-2])])
    assert len(select(maker.from_dictionary()[0], "mixed")) == len(select(questions, "mixed")) - 1
    assert maker.left_out["pairs: on the exclusion list"] == 1


def test_ready_made_questions_keep_their_words_and_get_a_part_of_speech():
    vocabulary = vocabulary_of({"težak_A": 90, "težak_N": 6, "seljak_N": 9, "more_N": 9})
    columns = ["target", "answer", "distractor1", "distractor2", "distractor3"]
    ready_made = pd.DataFrame(
        [["težak_?", "seljak_?", "more_?", "x_?", "y_?"], list(map("{}_?".format, "vwxyz"))],
        columns=columns,
    )
    maker = QuestionMaker(vocabulary, None, SETTINGS, SEED)
    (row,) = select(maker.from_ready_made(ready_made)[0], "mixed").to_dict("records")
    assert row["target"] == "težak_N" and row[CANDIDATES[row["correct"]]] == "seljak_N"
    assert {row[column] for column in CANDIDATES} == {"seljak_N", "more_N", "x_N", "y_N"}
    assert sum(maker.left_out.values()) == 1


def test_without_parts_of_speech_the_split_still_ignores_the_corpus(world):
    vocabulary, dictionary = world
    untagged = [(f"{a[:-2]}_?", f"{b[:-2]}_?") for a, b in dictionary.pairs]
    halves = []
    for verbs in (0, 2):
        counts = {
            f"{word[:-2]}_{'V' if verbs and row % verbs else 'N'}": vocabulary.count_of(word)
            for row, word in enumerate(vocabulary.words)
        }
        maker = QuestionMaker(
            vocabulary_of(counts), Dictionary(untagged, {}, {}, {}), SETTINGS, SEED
        )
        asked = maker.from_dictionary()[1]
        halves.append({(r.target[:-2], r.synonym[:-2]): r.half for r in asked.itertuples()})
    shared = halves[0].keys() & halves[1].keys()
    assert len(shared) > 100 and all(halves[0][pair] == halves[1][pair] for pair in shared)


def plain_jaro_winkler(first, second):
    window = max(max(len(first), len(second)) // 2 - 1, 0)
    taken, matched = [], []
    for place, letter in enumerate(first):
        for other in range(max(place - window, 0), min(place + window + 1, len(second))):
            if other not in taken and second[other] == letter:
                taken.append(other)
                matched.append(letter)
                break
    if not matched:
        return 0
    misplaced = [a for a, b in zip(matched, sorted(taken), strict=True) if a != second[b]]
    count = len(matched)
    jaro = (count / len(first) + count / len(second) + 1 - len(misplaced) // 2 / count) / 3
    beginning = len(commonprefix([first[:4], second[:4]]))
    return jaro + 0.1 * beginning * (1 - jaro) if jaro > 0.7 else jaro


def test_lookalikes_are_the_nearest_in_spelling_among_frequent_words(world, questions):
    assert plain_jaro_winkler("martha", "marhta") == pytest.approx(0.9611, abs=1e-4)
    vocabulary, dictionary = world
    graph = SynonymGraph(dictionary.pairs)
    asked, mixed = select(questions, "lookalike"), select(questions, "mixed")
    same = ["item", "target", "answer", "half"]
    assert asked[same].to_numpy().tolist() == mixed[same].to_numpy().tolist()
    frequent = {word for word in vocabulary.words if vocabulary.count_of(word) >= 5}
    for row in asked.head(25).itertuples():
        allowed = frequent - {row.target, *graph.synonyms(row.target)}
        scores = {word: plain_jaro_winkler(row.target[:-2], word[:-2]) for word in allowed}
        distractors = {row.a, row.b, row.c, row.d} - {row.answer}
        best_three = sorted(scores.values())[-3:]
        assert sorted(scores[word] for word in distractors) == pytest.approx(best_three)


def test_a_name_is_no_lookalike_and_too_few_words_are_counted():
    words = ["rat_N", "sukob_N", "rak_N", "raj_N", "rab_N", "zid_N"]
    vocabulary = vocabulary_of(dict.fromkeys(words, 9))
    dictionary = Dictionary(pairs=[("rat_N", "sukob_N")], senses={}, synsets={}, skipped={})
    vocabulary.names = frozenset(["rab_N"])
    questions, _ = QuestionMaker(vocabulary, dictionary, SETTINGS, SEED).from_dictionary()
    (candidates,) = select(questions, "lookalike")[CANDIDATES].to_numpy()
    assert set(candidates) - {"rat_N", "sukob_N"} == {"rak_N", "raj_N", "zid_N"}

    vocabulary.names = frozenset(["rab_N", "zid_N"])
    maker = QuestionMaker(vocabulary, dictionary, SETTINGS, SEED)
    assert select(maker.from_dictionary()[0], "lookalike").empty
    assert maker.left_out["lookalike: too few possible distractors"] == 1
