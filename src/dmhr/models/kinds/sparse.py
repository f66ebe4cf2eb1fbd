"""The weighted matrix itself, unreduced: BOW and DM."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import scipy.sparse as sp

from dmhr.core.arrays import offsets
from dmhr.core.files import StrPath
from dmhr.core.spill import Buckets, Growing
from dmhr.models.contexts.counts import CountBatch
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model


def build(definition: dict[str, Any], given: ModelInputs) -> Model:
    weighted = given.weighted(definition)
    matrix = assemble(weighted.batches(), weighted.words, weighted.max_entries, given.scratch)
    return Model.of(given.vocabulary.words, matrix, definition["similarity"])


def assemble(
    batches: Iterable[CountBatch], words: int, max_entries: int, scratch: StrPath | None = None
) -> sp.csr_array:
    """Batches of contexts as one words × contexts matrix, mapped from files in `scratch`."""
    index = np.int32 if max_entries < 2**31 else np.int64
    buckets = Buckets.for_rows(max_entries, scratch, word="i4", context=index, value="f4")
    bucket, contexts = buckets.by_ranges(np.ones(words, np.int64)), 0
    for batch in batches:
        used = np.diff(batch.indptr) > 0
        context = batch.spread((contexts + np.cumsum(used) - 1).astype(index))
        buckets.add(bucket[batch.words], batch.words, context, batch.values)
        contexts += int(used.sum())
    lengths = np.zeros(words, np.int64)
    values, indices = Growing("f4", scratch), Growing(index, scratch)
    for word, context, value in buckets.drain():
        rows = sp.csr_array((value, (word, context)), (words, contexts))
        values.append(rows.data)
        indices.append(rows.indices)
        lengths += np.diff(rows.indptr)
    parts = values.finished(), indices.finished(), offsets(lengths).astype(index)
    return sp.csr_array(parts, (words, contexts), copy=False)
