import numpy as np
import pytest
from gensim.models.fasttext import compute_ngrams

from dmhr.config.models import EmbeddingDefinition
from dmhr.kernels.rows import aligned, width_of
from dmhr.kernels.skipgram import WORK_ROWS, Negatives, Network, TrainingText, learn
from dmhr.models import skipgram
from dmhr.models.kinds.embeddings import word_parts
from dmhr.tokens.vocabulary.stream import Chunk

WORDS = ["kuća_N", "kućica_N", "mama_N", "a_C", "mamama_N"]


def test_words_share_the_ngrams_that_gensim_gives_them():
    grams = [[n, *compute_ngrams(word, 2, 4)] for n, word in enumerate(WORDS)]
    expected = [[sum(map(second.count, first)) for second in grams] for first in grams]
    parts = word_parts(WORDS, range(2, 5))
    assert (parts @ parts.T).toarray().tolist() == expected


@pytest.mark.parametrize(("width", "lengths"), [(5, range(0)), (40, range(3, 5))])
def test_the_kernel_takes_the_steps_of_a_plain_implementation(width, lengths):
    random, parts = np.random.default_rng(width), word_parts(WORDS, lengths)
    inputs, outputs = aligned(parts.shape[1], width), aligned(len(WORDS), width)
    for matrix in (inputs, outputs):
        matrix[:, :width] = random.normal(0, 0.3, (len(matrix), width))
    words, negatives = (random.integers(0, 5, size, np.int32) for size in (20, 13))
    reach, bounds, order = random.integers(1, 4, 20, np.int32), [0, 8, 8, 9, 20], [3, 0, 2, 1]

    ins, outs, cursor = inputs.astype(float), outputs.astype(float), 4
    for number, sentence in enumerate(order):
        rate, places = 0.1 - 0.08 * number / 4, range(*bounds[sentence : sentence + 2])
        for place in places:
            rows = parts.indices[parts.indptr[words[place]] : parts.indptr[words[place] + 1]]
            start, cursor = ins[rows].mean(axis=0), cursor + 2
            vector, near = start.copy(), [n for n in places if 0 < abs(n - place) <= reach[place]]
            for count, context in enumerate(words[near]):
                noise = [negatives[(cursor - 2 * count - n) % 13] for n in (1, 2)]
                labelled = [(context, 1), *((word, 0) for word in noise if word != context)]
                errors = [label - 1 / (1 + np.exp(-outs[w] @ vector)) for w, label in labelled]
                step = 0
                for (word, _), error in zip(labelled, errors, strict=True):
                    step += rate * error * outs[word]
                    outs[word] += rate * error * vector
                vector += step
            np.add.at(ins, rows, vector - start)

    assert np.abs(ins - inputs).max() > 0.05
    text = TrainingText(words, np.array(bounds), np.array(order), reach)
    work = aligned(WORK_ROWS, width)
    network = Network(inputs, outputs, work, parts.indptr.astype(int), parts.indices.astype("i4"))
    learn(width_of(inputs), network, text, Negatives(negatives, 4, 2), 0.1, 0.02)
    assert inputs == pytest.approx(ins, abs=2e-3) and outputs == pytest.approx(outs, abs=2e-3)


def test_words_that_keep_the_same_company_become_alike():
    random = np.random.default_rng(0)
    words = (random.integers(0, 5, (2000, 6)) + 5 * random.integers(0, 4, (2000, 1))).ravel()
    options = EmbeddingDefinition(dimensions=8, window=2, negative=5, sample=0, learning_rate=0.025)
    parts = word_parts([f"{n}_N" for n in range(20)], range(0))
    learner = skipgram.SkipGram(parts, np.bincount(words), options, random)
    learner.learn(Chunk(words, np.full(2000, 6), None, None), 1)
    vectors = learner.vectors() / np.linalg.norm(learner.vectors(), axis=1, keepdims=True)
    nearest = np.argsort(-vectors @ vectors.T)[:, :5]
    assert (nearest // 5 == np.arange(20)[:, None] // 5).all()
