"""A lemma's letter sequences as contexts, which bring a derivational family together."""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from dmhr.core.hashing import stable_ids
from dmhr.core.text import lemma_of
from dmhr.models.contexts.counts import CountBatch
from dmhr.models.contexts.inputs import ContextInputs

_LENGTHS = range(3, 7)


def count(given: ContextInputs) -> Iterator[CountBatch]:
    ids, rows = [], []
    for row, word in enumerate(given.vocabulary.words):
        marked = f"<{lemma_of(word)}>"
        pieces = {marked[i : i + n] for n in _LENGTHS for i in range(len(marked) - n + 1)}
        ids.append(stable_ids(pieces))
        rows.append(np.full(len(pieces), row))
    distinct, contexts = np.unique(np.concatenate(ids), return_inverse=True)
    entries = np.ones(len(contexts), np.int64), (contexts, np.concatenate(rows))
    batch = CountBatch.of(distinct, sp.csr_array(entries, (len(distinct), len(given.vocabulary))))
    yield batch.select(batch.spread(np.diff(batch.indptr) > 1))
