"""The weighted matrix itself, unreduced: BOW and DM."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import scipy.sparse as sp

from dmhr.core.arrays import offsets
from dmhr.models.contexts.counts import CountBatch
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model


def build(definition: dict[str, Any], given: ModelInputs) -> Model:
    weighted = given.weighted(definition)
    matrix = assemble(weighted.batches(), weighted.words, weighted.max_entries)
    return Model.of(given.vocabulary.words, matrix, definition["similarity"])


def assemble(batches: Iterable[CountBatch], words: int, max_entries: int) -> sp.csr_array:
    """Blocks of contexts as one words × contexts matrix."""
    indices, values = np.empty(max_entries, np.int32), np.empty(max_entries, np.float32)
    lengths, end = [np.zeros(0, np.int32)], 0
    for batch in batches:
        start, end = end, end + len(batch.words)
        indices[start:end], values[start:end] = batch.words, batch.values
        length = np.diff(batch.indptr).astype(np.int32)
        lengths.append(length[length > 0])
    indptr = offsets(np.concatenate(lengths)).astype(np.int32 if end < 2**31 else np.int64)
    return sp.csc_array((values[:end], indices[:end], indptr), (words, len(indptr) - 1)).tocsr()
