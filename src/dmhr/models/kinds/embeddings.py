"""gensim's skip-gram and fastText, trained on the same lemmas as every other model."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from gensim.models import FastText, Word2Vec

from dmhr.core.arrays import offsets
from dmhr.core.hashing import generator
from dmhr.core.progress import Progress
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model
from dmhr.models.vectors import centred
from dmhr.tokens.vocabulary.stream import read_chunks


class _Sentences:
    """The stream as lists of words. Sentences are shuffled within each chunk, on every pass."""

    def __init__(self, given: ModelInputs, epochs: int) -> None:
        self.given = given
        self.words = np.array([*given.vocabulary.words, None], object)
        self.random = generator(given.seed, "sentence order")
        self.progress = Progress("Training", "words", epochs * given.vocabulary.totals["words"])

    def __iter__(self) -> Iterator[list[str]]:
        for chunk in read_chunks(self.given.stream):
            known = chunk.words >= 0
            bounds = offsets(known)[offsets(chunk.lengths)].tolist()
            words = self.words[chunk.words[known]].tolist()
            for sentence in self.random.permutation(len(chunk.lengths)).tolist():
                yield words[bounds[sentence] : bounds[sentence + 1]]
            self.progress.advance(len(chunk.words))


def build(definition: dict[str, Any], given: ModelInputs) -> Model:
    vocabulary, total = given.vocabulary, int(given.vocabulary.counts.sum())
    epochs = max(min(definition["epochs"], definition["max_words"] // total), 1)
    options = {
        "sg": 1,
        "vector_size": definition["dimensions"],
        "window": definition["window"],
        "negative": definition["negative"],
        "sample": definition["sample"],
        "alpha": definition["learning_rate"],
        "min_count": 1,
        "seed": given.seed,
        "workers": 1,  # more would give other vectors on every run
    }
    if definition["kind"] == "fasttext":
        # gensim's two million buckets would take gigabytes for a small vocabulary's few n-grams.
        buckets = min(50 * len(vocabulary), 2_000_000)
        lengths = {"min_n": definition["min_n"], "max_n": definition["max_n"]}
        trainer = FastText(bucket=buckets, **lengths, **options)
    else:
        trainer = Word2Vec(**options)
    trainer.build_vocab_from_freq(
        dict(zip(vocabulary.words, vocabulary.counts.tolist(), strict=True))
    )
    trainer.train(_Sentences(given, epochs), total_words=total, epochs=epochs)
    vectors = trainer.wv[vocabulary.words]
    return Model.of(vocabulary.words, centred(vectors) if definition["centre"] else vectors)
