"""The map between the papers' words and headwords."""

import pyarrow as pa
import pytest

from dmhr.tokens.headwords.mapping import write_word_map
from dmhr.tokens.headwords.word_map import WordMap


def batch_of(*pairs):
    words, headwords = zip(*pairs, strict=True)
    columns = {"word": words, "headword": headwords}
    coded = {name: pa.array(texts).dictionary_encode() for name, texts in columns.items()}
    return pa.table(coded | {"count": [1] * len(pairs)})


@pytest.fixture
def word_map(tmp_path):
    party, bridge = ("most_N", "Most_N"), ("most_N", "most_N")
    first = batch_of(party, ("čudan_A", "čudan_A"), bridge, ("kamatan_A", "kamatni_A"))
    second = batch_of(party, ("kamatni_A", "kamatni_A"), ("kamatan_A", "kamatni_A"), party)
    write_word_map([first, second, batch_of(("zagreb_N", "Zagreb_N"))], tmp_path / "map")
    return WordMap(tmp_path / "map")


def test_both_directions_are_summed_over_batches_with_the_commonest_first(word_map):
    assert word_map.headwords_of("most_N") == [("Most_N", 3), ("most_N", 1)]
    assert word_map.headwords_of("čudan_A") == [("čudan_A", 1)]
    assert word_map.words_of("kamatni_A") == [("kamatan_A", 2), ("kamatni_A", 1)]
    assert word_map.words_of("kamatan_A") == word_map.headwords_of("žaba_N") == []


def test_a_word_stands_for_a_name_only_if_it_is_never_a_common_word(word_map):
    words = ["most_N", "zagreb_N", "žaba_N"]
    assert word_map.commonest_headwords(words) == ["most_N", "Zagreb_N", None]
    assert word_map.commonest_words(["kamatni_A", "Split_N"]) == ["kamatan_A", None]
