from collections import Counter

import numpy as np
import pytest
from toys import corpus_of, random_documents, token_batches

from dmhr.errors import InputError, Unavailable
from dmhr.tokens.counts import counts_of
from dmhr.tokens.summary import ShardSummary, find_lacks
from dmhr.tokens.vocabulary.forms import count_forms
from dmhr.tokens.vocabulary.stream import join, read_chunks, rechunk


def words_of(document):
    sentences = [sentence for paragraph in document for sentence in paragraph]
    return [word for sentence in sentences for word in sentence if word != ",_Z"]


@pytest.mark.parametrize("seed", range(3))
def test_counts_match_plain_counting(tmp_path, seed):
    documents = random_documents(seed)
    flat = [words_of(document) for document in documents]
    counts = Counter(word for words in flat for word in words)
    vocabulary = corpus_of(documents, tmp_path).vocabulary
    assert vocabulary.words == sorted(word for word, n in counts.items() if n >= 3)
    assert vocabulary.counts.tolist() == [counts[word] for word in vocabulary.words]
    expected = [np.log(30 / sum(word in words for words in flat)) for word in vocabulary.words]
    assert vocabulary.idf() == pytest.approx(expected)
    assert vocabulary.totals["paragraphs"] == sum(map(len, documents))
    forms = count_forms(map(counts_of, token_batches(documents)), vocabulary).to_pylist()
    assert {row["word"]: row["count"] for row in forms} == {w: counts[w] for w in vocabulary.words}


def test_chunks_hold_whole_documents_however_the_input_was_cut(tmp_path):
    corpus_of(random_documents(0), tmp_path)
    whole = join(list(read_chunks(tmp_path / "stream")))

    def chunks(step):
        starts = range(0, len(whole.lengths), step)
        return list(rechunk((whole.sentences(n, n + step) for n in starts), 100))

    assert len(chunks(3)) > 3
    assert [c.words.tolist() for c in chunks(3)] == [c.words.tolist() for c in chunks(50)]
    assert sum(len(set(chunk.documents)) for chunk in chunks(3)) == 30
    assert join(chunks(3)).words.tolist() == whole.words.tolist()


def test_a_threshold_that_no_word_reaches_is_named(tmp_path):
    with pytest.raises(InputError, match="vocabulary.min_count"):
        corpus_of(random_documents(0), tmp_path, min_count=10**6)


def test_idf_is_refused_when_one_source_has_no_documents(tmp_path):
    summaries = [
        (name, ShardSummary(tokens_without={"documents": n})) for name, n in (("a", 0), ("b", 5))
    ]
    vocabulary = corpus_of(random_documents(0), tmp_path, lacks=find_lacks(summaries)).vocabulary
    with pytest.raises(Unavailable, match=r"lacks documents \(in source b\)"):
        vocabulary.idf()
