"""Frequencies by an attribute of the head, against a count made token by token."""

from collections import Counter
from random import Random

import pytest
from plain_queries import random_corpus

from dmhr.index.frequency import HitsWithValue, count_values
from dmhr.index.query.hits import QueryHits
from dmhr.index.query.parser import parse


@pytest.mark.parametrize("attribute", ["lemma", "tag"])
@pytest.mark.parametrize("length", [1, 2])
def test_hits_are_counted_by_their_heads(tmp_path, attribute, length):
    sentences, index = random_corpus(Random(1), tmp_path)
    expected = Counter()
    for sentence in sentences:
        tokens = sentence.tokens
        heads = [
            getattr(tokens[token.head - 1], attribute) if token.head else "(none)"
            for token in tokens
        ]
        starts = range(len(heads) - length + 1)
        expected.update(" ".join(heads[start : start + length]) for start in starts)
    hits, by = QueryHits(index, parse("[]" * length)), f"head.{attribute}"
    assert {row["value"]: row["count"] for row in count_values(hits, by).to_pylist()} == expected
    for value, count in expected.most_common(3):
        assert HitsWithValue(hits, by, value).count() == count
