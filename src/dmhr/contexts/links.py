"""Link-word pairs as contexts, with raw counts, for weightings other than the tensor's."""

from collections.abc import Iterator

import numpy as np

from dmhr.contexts.corpus import Corpus
from dmhr.contexts.counts import Block
from dmhr.contexts.tensor import matricise
from dmhr.tensor.counts import TupleCounts
from dmhr.tensor.memory import Tensor


def count(corpus: Corpus, min_count: int = 1) -> Iterator[Block]:
    """Contexts that occur fewer than `min_count` times are left out."""
    tensor = Tensor.with_inverses(TupleCounts.load(corpus.tuples))
    for block in matricise(tensor, corpus.vocabulary.rows(tensor.words)):
        running = np.concatenate([[0], np.cumsum(block.values)])
        yield block.select(block.spread(np.diff(running[block.indptr]) >= min_count))
