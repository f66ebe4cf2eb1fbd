"""Skip-gram and fastText, trained on the same lemmas as every other model."""

from typing import Any

import numpy as np
import scipy.sparse as sp

from dmhr.core.arrays import offsets
from dmhr.core.hashing import generator
from dmhr.core.progress import Progress
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model
from dmhr.models.skipgram import SkipGram
from dmhr.models.vectors import centred
from dmhr.tokens.vocabulary.stream import read_chunks


def word_parts(words: list[str], lengths: range) -> sp.csr_array:
    """Each word has an input of its own, and one for each n-gram of `<word>` with these lengths."""
    numbers: dict[str, int] = {}
    rows = []
    for row, word in enumerate(words):
        marked = f"<{word}>"
        grams = (marked[at : at + n] for n in lengths for at in range(len(marked) - n + 1))
        rows.append([row, *(len(words) + numbers.setdefault(own, len(numbers)) for own in grams)])
    columns = np.concatenate(rows)
    return sp.csr_array(
        (np.ones(len(columns), np.float32), columns, offsets(np.array(list(map(len, rows)))))
    )


def build(definition: dict[str, Any], given: ModelInputs) -> Model:
    vocabulary, subwords = given.vocabulary, definition["kind"] == "fasttext"
    affordable = definition["max_words"] // int(vocabulary.counts.sum())
    epochs = max(min(definition["epochs"], affordable), 1)
    lengths = range(definition["min_n"], definition["max_n"] + 1) if subwords else range(0)
    parts, random = word_parts(vocabulary.words, lengths), generator(given.seed, "skip-gram")
    learner = SkipGram(parts, vocabulary.counts, definition, random)
    progress = Progress("Training", "words", epochs * vocabulary.totals["words"])
    for _ in range(epochs):
        for chunk in read_chunks(given.stream):
            learner.learn(chunk, epochs)
            progress.advance(len(chunk.words))
    vectors = learner.vectors()
    return Model.of(vocabulary.words, centred(vectors) if definition["centre"] else vectors)
