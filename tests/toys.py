"""Small corpora, matrices and tensors built in memory."""

from collections import Counter

import numpy as np
import pyarrow as pa
import scipy.sparse as sp
from pydantic import TypeAdapter

from dmhr.config.models import AnyContext, AnyDefinition
from dmhr.models.contexts.counts import CountBatch, Counts, write_counts
from dmhr.models.contexts.inputs import ContextInputs, count_contexts
from dmhr.tensor.counts import TupleCounts
from dmhr.tokens.counts import counts_of as token_counts
from dmhr.tokens.table import SCHEMA
from dmhr.tokens.vocabulary.build import build_vocabulary
from dmhr.tokens.vocabulary.words import Vocabulary


def random_documents(seed, count=30):
    """Documents of paragraphs of sentences of words."""
    random = np.random.default_rng(seed)
    words = ["biti_V", ",_Z", *(f"w{n}_{'NAVS'[n % 4]}" for n in range(40))]
    share = 1 / np.arange(1, len(words) + 1) ** 1.3

    def some(make, most):
        return [make() for _ in range(random.integers(1, most + 1))]

    def word():
        return words[random.choice(len(words), p=share / share.sum())]

    return [some(lambda: some(lambda: some(word, 14), 3), 3) for _ in range(count)]


def token_batches(documents, sentences_per_batch=7):
    sentences = [
        [
            (d, 1000 * d + p, n, word[:-2], word, word, "", -1, "", False)
            for n, word in enumerate(sentence, 1)
        ]
        for d, document in enumerate(documents, 1)
        for p, paragraph in enumerate(document, 1)
        for sentence in paragraph
    ]
    return [
        pa.Table.from_pylist(
            [
                dict(zip(SCHEMA.names, row, strict=True))
                for sentence in sentences[start : start + sentences_per_batch]
                for row in sentence
            ],
            SCHEMA,
        )
        for start in range(0, len(sentences), sentences_per_batch)
    ]


def corpus_of(documents, folder, min_count=3, lacks=None):
    batches = token_batches(documents)
    vocabulary = build_vocabulary(
        lambda _: map(token_counts, batches),
        lambda _: batches,
        folder / "stream",
        min_count,
        lacks or {},
    )
    return ContextInputs(vocabulary, folder, stream=folder / "stream")


def defined(**written):
    """A model's definition with these keys, and the defaults of its kind."""
    return TypeAdapter(AnyDefinition).validate_python(written)


def counted(corpus, **written):
    definition = TypeAdapter(AnyContext).validate_python(written)
    count_contexts(corpus, definition, corpus.scratch / "counts")
    return Counts(corpus.scratch / "counts")


def dense(batches, words):
    """Words × contexts."""
    return sp.vstack([batch.matrix(words) for batch in batches]).toarray().T


def batch_of(words_by_contexts):
    matrix = sp.csr_array(np.asarray(words_by_contexts).T)
    return CountBatch.of(np.arange(1, matrix.shape[0] + 1, dtype=np.uint64), matrix)


def counts_of(words_by_contexts, path):
    write_counts([batch_of(words_by_contexts)], path, len(words_by_contexts))
    return Counts(path)


def vocabulary_of(counts, documents=10, document_counts=None):
    words = sorted(counts)
    frequencies = np.array([counts[word] for word in words])
    with_word = np.array(document_counts or [1] * len(words))
    return Vocabulary(words, frequencies, with_word, {"documents": documents}, {})


def tuple_counts(tuples):
    words = sorted({word for head, _, dependent in tuples for word in (head, dependent)})
    links = sorted({link for _, link, _ in tuples})
    rows = [(words.index(h), links.index(link), words.index(d)) for h, link, d in tuples]
    return TupleCounts(
        words, links, links, *np.array(rows, np.int32).T, np.array(list(tuples.values()))
    )


def random_tuples(seed):
    random = np.random.default_rng(seed)
    draws = np.minimum(random.geometric(0.25, (600, 3)), 12)
    return Counter((f"w{a}_N", f"L{link % 4}", f"w{b}_N") for a, link, b in draws)


def entries(tensor):
    return {
        (word, row.link, row.word): row.lmi
        for word in tensor.words
        for row in tensor.tuples_of(word).itertuples()
    }
