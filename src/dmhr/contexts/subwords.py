"""A lemma's letter sequences as contexts, which bring a derivational family together."""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from dmhr.contexts.corpus import Corpus
from dmhr.contexts.counts import Block
from dmhr.hashing import stable_ids
from dmhr.text import lemma_of

_LENGTHS = range(3, 7)


def count(corpus: Corpus) -> Iterator[Block]:
    ids, rows = [], []
    for row, word in enumerate(corpus.vocabulary.words):
        marked = f"<{lemma_of(word)}>"
        pieces = {marked[i : i + n] for n in _LENGTHS for i in range(len(marked) - n + 1)}
        ids.append(stable_ids(pieces))
        rows.append(np.full(len(pieces), row))
    distinct, contexts = np.unique(np.concatenate(ids), return_inverse=True)
    entries = np.ones(len(contexts), np.int64), (contexts, np.concatenate(rows))
    block = Block.of(distinct, sp.csr_array(entries, (len(distinct), len(corpus.vocabulary))))
    yield block.select(block.spread(np.diff(block.indptr) > 1))
