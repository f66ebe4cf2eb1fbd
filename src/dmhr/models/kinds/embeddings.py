"""Skip-gram and fastText, trained on the same lemmas as every other model."""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from dmhr.config.models import EmbeddingDefinition
from dmhr.core.arrays import offsets
from dmhr.core.hashing import generator
from dmhr.core.numbering import Numbering
from dmhr.core.progress import Progress
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model
from dmhr.models.skipgram import SkipGram
from dmhr.models.vectors import centred
from dmhr.tokens.vocabulary.stream import read_chunks


def word_parts(words: list[str], lengths: range) -> sp.csr_array:
    """A words × inputs matrix: one input for the word itself, and one for each of its n-grams."""
    ngram_numbers = Numbering()
    rows = []
    for row, word in enumerate(words):
        ngram_inputs = [len(words) + ngram_numbers[ngram] for ngram in _ngrams(word, lengths)]
        rows.append([row, *ngram_inputs])
    columns = np.concatenate(rows)
    indptr = offsets(np.array([len(row) for row in rows]))
    return sp.csr_array((np.ones(len(columns), np.float32), columns, indptr))


def _ngrams(word: str, lengths: range) -> Iterator[str]:
    marked = f"<{word}>"
    for length in lengths:
        for start in range(len(marked) - length + 1):
            yield marked[start : start + length]


def build(definition: EmbeddingDefinition, inputs: ModelInputs) -> Model:
    vocabulary = inputs.vocabulary
    affordable_epochs = definition.max_words // int(vocabulary.counts.sum())
    epochs = max(min(definition.epochs, affordable_epochs), 1)
    ngram_lengths = range(0)
    if definition.kind == "fasttext":
        ngram_lengths = range(definition.min_n, definition.max_n + 1)
    parts = word_parts(vocabulary.words, ngram_lengths)
    random = generator(inputs.seed, "skip-gram")
    learner = SkipGram(parts, vocabulary.counts, definition, random)
    progress = Progress("Training", "words", epochs * vocabulary.totals["words"])
    for _ in range(epochs):
        for chunk in read_chunks(inputs.stream):
            learner.learn(chunk, epochs)
            progress.advance(len(chunk.words))
    vectors = learner.vectors()
    return Model.of(vocabulary.words, centred(vectors) if definition.centre else vectors)
