"""Which word a typed text opens, in a corpus whose counts are given."""

from collections import Counter
from types import SimpleNamespace

import pandas as pd
import pytest
from toys import vocabulary_of

from dmhr.api.forms import VocabularyLexicon
from dmhr.api.search import Search, bare_lemma
from dmhr.api.words import Resolver
from dmhr.errors import InputError
from dmhr.index.lexicon import WrittenForm
from dmhr.tokens.headwords.word_map import Counted

# A form, its headword, and how often they go together
CORPUS = """
kuća kuća_N 500, Kuća kuća_N 40, Kuća Kuća_N 2, kuće kuća_N 400, kuće kuće_N 6, kuca kucati_V 12,
težak težak_A 70, teška težak_A 20, težak težak_N 20, težaka težak_N 10, mrkve mrkva_N 1,
most most_N 30, mosta most_N 40, Most most_N 2, Most Most_N 900, Zagreb Zagreb_N 800,
zagreb zagreb_N 1, sam biti_V 900, sam sam_A 90, sama sam_A 400, oka oko_N 60, oka oka_N 20,
nadam nadati+se_V 50, nadam nadati_V 3, vratiti vratiti_V 20, vrati vratiti_V 80,
vratiti vratiti+se_V 20, vrati vratiti+se_V 180, kamatna kamatni_A 50, đak đak_N 9,
rijeka rijeka_N 9, cvjeta cvjetati_V 9, smatra smatrati_V 300, smatrati smatrati_N 1,
budući budući_A 20, buduća budući_A 300, budući budući_C 30, Budući budući_C 200,
mozga mozak_N 9, mozgu mozak_N 6, kosa kosa_N 9, kosu kosa_N 9
"""
PAPERS_WORDS = {"kamatni_A": "kamatan_A"}
MIN_COUNT = 5


class ListedLexicon:
    def __init__(self):
        entries = [entry.split() for entry in CORPUS.split(",")]
        self.forms = [
            WrittenForm(form, word.replace("+", " "), int(n)) for form, word, n in entries
        ]
        self.counts = Counter()
        for _, word, tokens in self.forms:
            self.counts[word] += tokens
        self.count_of = self.counts.__getitem__

    def with_form(self, text):
        return [written for written in self.forms if written.form.lower() == text.lower()]

    def with_lemma(self, text):
        return {word: n for word, n in self.counts.items() if bare_lemma(word) == text.lower()}

    def frequent_forms(self, least):
        return [(form, word) for form, word, tokens in self.forms if tokens >= least]


def papers_word(headword):
    return PAPERS_WORDS.get(headword, f"{bare_lemma(headword)}_{headword[-1]}")


@pytest.fixture(scope="module")
def words():
    lexicon, papers_counts = ListedLexicon(), Counter()
    for headword, count in lexicon.counts.items():
        papers_counts[papers_word(headword)] += count
    word_map = SimpleNamespace(
        commonest_words=lambda headwords: list(map(papers_word, headwords)),
        headwords_of=lambda word: [
            Counted(*pair) for pair in lexicon.counts.most_common() if papers_word(pair[0]) == word
        ],
    )
    vocabularies = {}
    for column, counts in {"word": papers_counts, "headword": lexicon.counts}.items():
        vocabularies[column] = vocabulary_of({w: n for w, n in counts.items() if n >= MIN_COUNT})
        vocabularies[column].column = column
    run = SimpleNamespace(lexicon=lexicon, word_map=word_map, vocabulary_of=vocabularies.get)
    return Resolver(run)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("kuće", ["kuća_N"]),
        (" KUC\u0301A ", ["kuća_N"]),
        ("Kuća", ["kuća_N"]),
        ("težak", ["težak_A", "težak_N"]),
        ("težak_n", ["težak_N"]),
        ("mrkve", ["mrkva_N"]),
        ("sam", ["biti_V", "sam_A"]),
        ("oka", ["oko_N", "oka_N"]),
        ("smatrati", ["smatrati_V"]),
        ("budući", ["budući_C", "budući_A"]),
        ("most", ["most_N", "Most_N"]),
        ("Most", ["Most_N", "most_N"]),
        ("most_N", ["most_N", "Most_N"]),
        ("zagreb", ["Zagreb_N"]),
        ("ZAGREB_N", ["Zagreb_N", "zagreb_N"]),
        ("nadam", ["nadati se_V", "nadati_V"]),
        ("nadati", ["nadati se_V", "nadati_V"]),
        ("se nadam", ["nadati se_V"]),
        ("vratiti", ["vratiti_V", "vratiti se_V"]),
        ("vratiti se", ["vratiti se_V"]),
        ("kamatan", ["kamatni_A"]),
        ("kamatan_A", ["kamatni_A"]),
        ("kamatni", ["kamatni_A"]),
        ("mozg_N", ["mozak_N"]),
    ],
)
def test_readings(words, typed, expected):
    assert words.readings(typed) == expected


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("teska", "težak_A"),
        ("djak", "đak_N"),
        ("rjeka", "rijeka_N"),
        ("cvijetati", "cvjetati_V"),
        ("rijkea", "rijeka_N"),
        ("nadti se", "nadati se_V"),
        ("zagerb", "Zagreb_N"),
        ("kos_N", "kosa_N"),
    ],
)
def test_guesses(words, typed, meant):
    readings, guesses = words.suggest(typed)
    assert not readings and guesses[0] == meant


def test_a_choice_among_readings_keeps_the_others(words, caplog):
    assert words.in_corpus("težak") == ("težak", "težak_A", ("težak_N",))
    assert words.in_vocabulary("težak", "N") == ("težak", "težak_N", ("težak_A",))
    assert "can be težak_A (90), težak_N (30)" in caplog.text
    assert words.in_corpus("kuca").word == "kucati_V" and "Did you mean kuća?" in caplog.text


@pytest.mark.parametrize(
    ("typed", "headword", "word"),
    [
        ("kamatan_A", "kamatni_A", "kamatan_A"),
        ("kamatni_A", "kamatni_A", "kamatan_A"),
        ("kamatan", "kamatni_A", "kamatan_A"),
        ("kamatni", "kamatni_A", "kamatan_A"),
        ("Most", "Most_N", "most_N"),
        ("zagreb_N", "Zagreb_N", "zagreb_N"),
        ("nadati_V", "nadati se_V", "nadati_V"),
        ("nadam se", "nadati se_V", "nadati_V"),
    ],
)
def test_both_spellings_reach_a_model_of_either_column(words, typed, headword, word):
    assert words.for_model(typed, "headword").word == headword
    assert words.for_model(typed, "word").word == word


def test_a_word_too_rare_for_the_models_is_not_said_to_be_missing(words):
    with pytest.raises(InputError, match="the corpus has mrkva_N only 1 time$"):
        words.in_vocabulary("mrkve")


def test_a_run_of_an_earlier_release_is_searched_in_its_table_of_forms(tmp_path):
    forms = [("kuće", "kuća_N", 400), ("kuće", "kuće_N", 6), ("teška", "težak_A", 20)]
    table = pd.DataFrame(forms, columns=["form", "word", "count"])
    table.to_parquet(tmp_path / "forms", row_group_size=1)
    vocabulary = vocabulary_of({"kuća_N": 900, "kuće_N": 6, "težak_A": 90, "novi sad_N": 5})
    search = Search(VocabularyLexicon(vocabulary, tmp_path / "forms"))
    assert search.readings("Kuće") == search.readings("KUĆA_n") == ["kuća_N"]
    assert search.readings("Novi Sad") == ["novi sad_N"]
    assert search.guesses("teska") == ["težak_A"]
