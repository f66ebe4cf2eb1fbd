import numpy as np
import pytest
from toys import corpus_of, counted, counts_of, dense, random_documents, token_batches

from dmhr.core.hashing import stable_ids
from dmhr.errors import Unavailable
from dmhr.evaluation.ablations.corpora import write_tokens
from dmhr.models.contexts import window
from dmhr.models.contexts.counts import write_counts


@pytest.mark.parametrize("unit", ["documents", "paragraphs"])
def test_segment_counts_match_plain_counting(tmp_path, unit):
    documents = random_documents(1)
    corpus = corpus_of(documents, tmp_path)
    groups = [sum(d, []) for d in documents] if unit == "documents" else sum(documents, [])
    plain = np.array([[sum(g, []).count(w) for g in groups] for w in corpus.vocabulary.words])
    ours = dense(counted(corpus, type=unit).batches(), len(plain))
    assert np.array_equal(ours, plain[:, plain.any(axis=0)])


@pytest.mark.parametrize("slice_words", [60, 10**6])
@pytest.mark.parametrize(("seed", "size"), [(0, 1), (1, 2), (2, 5)])
def test_window_counts_match_plain_counting(tmp_path, monkeypatch, seed, size, slice_words):
    monkeypatch.setattr(window, "SLICE_WORDS", slice_words)
    monkeypatch.setattr(window, "BATCH_ENTRIES", 50)
    documents = random_documents(seed)
    corpus = corpus_of(documents, tmp_path)
    index = corpus.vocabulary.index
    plain = np.zeros((len(index), len(index)), int)
    for sentence in sum(sum(documents, []), []):
        words = [word for word in sentence if word != ",_Z"]
        for i, word in enumerate(words):
            for j, other in enumerate(words):
                if 0 < abs(i - j) <= size and word in index and other in index:
                    plain[index[word], index[other]] += 1
    ours = dense(counted(corpus, type="window", size=size).batches(), len(index))
    assert np.array_equal(ours, plain[:, plain.any(axis=0)])


def test_bow_dimensions_are_frequent_content_words_without_auxiliaries(tmp_path):
    sentence = ["biti_V"] * 9 + ["u_S"] * 8 + ["kuća_N"] * 5 + ["ići_V"] * 4 + ["lijep_A"] * 3
    counts = counted(corpus_of([[[sentence]]], tmp_path), type="window", size=5, most_frequent=2)
    assert counts.ids.tolist() == stable_ids(["ići_V", "kuća_N"]).tolist()


def test_bow_cut_from_the_whole_window_equals_bow_counted_alone(tmp_path, monkeypatch):
    monkeypatch.setattr("dmhr.models.contexts.counts.BATCH_ENTRIES", 50)
    corpus = corpus_of(random_documents(0), tmp_path)
    size = len(corpus.vocabulary)
    alone = list(window.count(corpus, 2, most_frequent=5))
    write_counts(window.count(corpus, 2), tmp_path / "whole", size)
    corpus.contexts, corpus.stream = [tmp_path / "whole"], None
    cut = list(window.count(corpus, 2, most_frequent=5))
    assert [id for batch in cut for id in batch.ids] == alone[0].ids.tolist()
    assert dense(cut, size).shape == (size, 5)
    assert np.array_equal(dense(cut, size), dense(alone, size))


def test_coordination_joins_like_words_within_a_sentence(tmp_path):
    sentences = [["a_A", "i_C", "b_A", ",_Z", "c_N"], ["b_A", ",_Z"], ["a_A"]]
    corpus = corpus_of([[sentences]], tmp_path, min_count=1)
    write_tokens(token_batches([[sentences]]), tmp_path / "tokens")
    corpus.tokens = [tmp_path / "tokens"]
    ours = dense(counted(corpus, type="coordination").batches(), 4)
    assert ours.tolist() == [[1, 1], [1, 1], [0, 0], [0, 0]]


def test_subwords_join_a_family_and_not_rhymes(tmp_path):
    words = ["govor_N", "govoriti_V", "jesti_V", "posada_N", "posao_N", "sjesti_V"]
    corpus = corpus_of([[[words]]], tmp_path, min_count=1)
    shared = dense(counted(corpus, type="subwords").batches(), 6)
    assert shared.tolist() == [[1], [1], [0], [0], [0], [0]]


def test_missing_paragraphs_are_not_replaced_by_something_else(tmp_path):
    corpus = corpus_of(random_documents(0), tmp_path, lacks={"paragraphs": "no paragraphs here"})
    with pytest.raises(Unavailable, match="no paragraphs here"):
        counted(corpus, type="paragraphs")


def test_counts_beyond_single_precision_stay_exact(tmp_path):
    counts = counts_of([[2**24 + 1, 2**31 + 1]], tmp_path / "counts")
    assert dense(counts.batches(), 1).tolist() == [[2**24 + 1, 2**31 + 1]]


def test_rows_times_columns_may_pass_two_to_the_31():
    from dmhr.tokens.vocabulary.stream import Chunk

    ids = np.arange(1, 70_001, dtype=np.uint64)
    chunk = Chunk(np.full(70_000, 99_999, np.int32), np.ones(70_000, np.int32), ids, ids)
    _, lengths, words, counts = chunk.count_by("paragraphs", 100_000)
    assert (set(lengths), set(words), set(counts)) == ({1}, {99_999}, {1})
