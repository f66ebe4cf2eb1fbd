"""Frequencies, collocates and word lists against plain counts, and the lines that they open."""

import json
import math
import random
from collections import Counter

import pytest
from indexed_files import indexed
from plain_queries import random_corpus, random_pattern, spans_in
from small_search import SmallSearch

from dmhr.errors import InputError
from dmhr.index import collocates
from dmhr.index.query import hits


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("counting")
    sentences, _ = random_corpus(random.Random(5), folder)
    return sentences, SmallSearch(folder)


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(hits, "BLOCK_WORK", 64)
    monkeypatch.setattr(collocates, "_TOKENS_AT_ONCE", 200)


def word_of(token):
    return f"{token.lemma}_{token.tag[0]}"


def beside(sentence, start, end, left, right):
    return sentence.tokens[max(start - left, 0) : start] + sentence.tokens[end : end + right]


def random_searches(sentences, seed, count):
    """The text, its options, and by a plain matcher the searched sentences and the hits."""
    chance = random.Random(seed)
    for _ in range(count):
        text, ends = random_pattern(chance, depth=1)
        where, near = chance.choice([None, "news"]), chance.choice([None, "near", "not_near"])
        searched = [each for each in sentences if where in (None, each.source)]
        spans = [(each, *span) for each in searched for span in spans_in(each.tokens, ends)]
        options = {"where": where}
        if near:
            options |= {near: "kuća", "near_window": "1,2"}
            spans = [
                span
                for span in spans
                if any(token.lemma == "kuća" for token in beside(*span, 1, 2)) == (near == "near")
            ]
        yield text, options, searched, spans


def assert_rows_open(run, text, options, table, column):
    for value, count in zip(table[column][:5], table["count"], strict=False):
        row = f"{table.attrs['by']}={value}"
        assert len(run.concordance(text, top=None, row=row, **options)) == count


def test_frequencies_by_source_are_of_each_sources_own_text(corpus):
    sentences, run = corpus
    for text, options, searched, spans in random_searches(sentences, seed=1, count=40):
        tokens = Counter(each.source for each in searched for _ in each.tokens)
        counts = Counter(sentence.source for sentence, _, _ in spans)
        table = run.frequency(text, "source", **options)
        assert dict(zip(table.value, table["count"], strict=True)) == {
            source: counts[source] for source in tokens
        }
        expected = [1e6 * counts[source] / tokens[source] for source in table.value]
        assert table.per_million.tolist() == pytest.approx(expected)
        assert (table.attrs["total"], table.attrs["tokens"]) == (len(spans), tokens.total())
        assert_rows_open(run, text, options, table, "value")


def test_collocates_count_lines(corpus):
    sentences, run = corpus
    for text, options, searched, spans in random_searches(sentences, seed=2, count=40):
        frequency = Counter(word_of(token) for each in searched for token in each.tokens)
        counts = Counter(word for span in spans for word in set(map(word_of, beside(*span, 3, 1))))
        del counts["._Z"]
        table = run.collocates(text, "3,1", top=None, min_count=1, **options)
        assert dict(zip(table.word, table["count"], strict=True)) == counts
        dice = [2 * counts[word] / (len(spans) + frequency[word]) for word in table.word]
        assert table.logdice.tolist() == pytest.approx([14 + math.log2(each) for each in dice])
        assert table.logdice.is_monotonic_decreasing
        assert_rows_open(run, text, options, table, "word")


@pytest.mark.parametrize("top", [3, None])
@pytest.mark.parametrize(
    ("options", "is_listed"),
    [
        ({}, lambda token: token.tag != "Z"),
        ({"pos": "n", "where": "novels"}, lambda token: token.tag[0] == "N"),
        ({"match": "grad*"}, lambda token: token.lemma.startswith("grad")),
        ({"match": ".*a", "pos": "NA"}, lambda token: token.lemma.endswith("a")),
    ],
)
def test_a_word_list_counts_tokens_and_documents(corpus, top, options, is_listed):
    sentences, run = corpus
    where = options.get("where")
    searched = [each for each in sentences if where in (None, each.source)]
    uses = [
        (word_of(token), each.document)
        for each in searched
        for token in filter(is_listed, each.tokens)
    ]
    counts, documents = Counter(word for word, _ in uses), Counter(word for word, _ in set(uses))
    size = sum(len(each.tokens) for each in searched)
    words = sorted(counts, key=lambda word: (-counts[word], word))[:top]
    table = run.wordlist(top=top, **options)
    assert table.values.tolist() == [
        [word, counts[word], pytest.approx(1e6 * counts[word] / size), documents[word]]
        for word in words
    ]
    assert (table.attrs["total"], table.attrs["rows"]) == (len(uses), len(counts))
    assert_rows_open(run, table.attrs["cql"], {"where": where}, table, "word")


def test_the_rows_of_a_sample_open_lines_of_that_sample(corpus):
    _, run = corpus
    options = {"sample": 30, "not_near": "grad", "near_window": 1}
    whole = run.frequency("[]", not_near="grad", near_window=1)
    for by in ("lemma", "word", "tag", "source", "document"):
        table = run.frequency("[]", by, **options)
        assert table["count"].sum() == 30
        assert_rows_open(run, "[]", options, table, "value")
    assert run.frequency("[]", **options).per_million.sum() == pytest.approx(
        whole.per_million.sum()
    )
    assert_rows_open(run, "[]", options, run.collocates("[]", **options), "word")
    words = run.wordlist(**options)
    assert words["count"].sum() == 30 and "sample of 30" in words.attrs["notes"][0]
    assert_rows_open(run, words.attrs["cql"], options, words, "word")
    first, again, other = (run.concordance("[]", sample=9, seed=seed) for seed in (1, 1, 2))
    assert first.equals(again) and not first.equals(other)


def test_periods_come_in_order_of_time_with_the_empty_ones(tmp_path):
    texts = {"2024-02-10": "Kuća kuća grad!", "5. 11. 2023.": "Kuća!", "2024-01-02": "Grad!"}
    texts["nekad"] = "Kuća i grad!"
    records = json.dumps([{"text": text, "date": date} for date, text in texts.items()])
    indexed(tmp_path, {"a.json": records}, text_field="text", fields=["date"])
    run = SmallSearch(tmp_path)
    table = run.frequency("kuća", "date:month")
    assert table.attrs["in_time"] and table.values.tolist() == [
        ["2023-11", 1, 5e5],
        ["2023-12", 0, 0],
        ["2024-01", 0, 0],
        ["2024-02", 2, 5e5],
        ["", 1, 2.5e5],
    ]
    assert "no text at all from 1 of these" in " ".join(table.attrs["notes"])
    assert "such as `nekad`" in table.attrs["notes"][-1]
    for by in ("date:month", "date:year", "date"):
        assert_rows_open(run, "kuća", {}, run.frequency("kuća", by), "value")


def test_a_sketch_row_is_filtered_too(corpus):
    _, run = corpus

    def spans(**options):
        lines = run.concordance("kuća", 1000, collocate="graditi", near_window=1, **options)
        return lines.attrs["spans"]

    words = [word_of(token) for sentence in corpus[0] for token in sentence.tokens]
    kept, dropped = spans(near="kuća"), spans(not_near="kuća")
    assert kept and dropped and sorted(kept + dropped) == spans()
    assert all("kuća_N" in (words[start - 1], words[end % len(words)]) for start, end in kept)


@pytest.mark.parametrize(
    ("ask", "problem"),
    [
        (lambda run: run.collocates("kuća", "0,0"), "is no window"),
        (lambda run: run.collocates("kuća", 51), "up to 50 tokens"),
        (lambda run: run.frequency("kuća", "colour"), "no `colour`"),
        (lambda run: run.frequency("kuća", "date:month"), "no dates"),
        (lambda run: run.wordlist(pos="B"), "no part of speech"),
        (lambda run: run.concordance("kuća", row="lemma"), "is no row"),
        (lambda run: run.concordance("kuća", sample=0), "at least one"),
        (lambda run: run.lines("kuća", context=11), "0 to 10 sentences"),
    ],
)
def test_a_wrong_option_is_named(corpus, ask, problem):
    with pytest.raises(InputError, match=problem):
        ask(corpus[1])
