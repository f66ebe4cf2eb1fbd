"""The weighted matrix itself, unreduced: BOW and DM."""

from collections.abc import Iterable

import numpy as np
import scipy.sparse as sp

from dmhr.config.models import CountsDefinition
from dmhr.core.arrays import offsets
from dmhr.core.files import StrPath
from dmhr.core.spill import Buckets, Growing
from dmhr.models.contexts.counts import CountBatch
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model


def build(definition: CountsDefinition, inputs: ModelInputs) -> Model:
    weighted = inputs.weighted(definition)
    matrix = assemble(weighted.batches(), weighted.words, weighted.max_entries, inputs.scratch)
    return Model.of(inputs.vocabulary.words, matrix, definition.similarity)


def assemble(
    batches: Iterable[CountBatch], words: int, max_entries: int, scratch: StrPath | None = None
) -> sp.csr_array:
    """Batches of contexts as one words × contexts matrix, mapped from files in `scratch`."""
    index_type = np.int32 if max_entries <= np.iinfo(np.int32).max else np.int64
    buckets = Buckets.for_rows(max_entries, scratch, word="i4", context=index_type, value="f4")
    bucket_of_word = buckets.by_ranges(np.ones(words, np.int64))
    contexts = 0
    for batch in batches:
        is_used = np.diff(batch.indptr) > 0  # an empty context gets no column
        columns = (contexts + np.cumsum(is_used) - 1).astype(index_type)
        buckets.add(bucket_of_word[batch.words], batch.words, batch.spread(columns), batch.values)
        contexts += int(np.count_nonzero(is_used))

    lengths = np.zeros(words, np.int64)
    values, indices = Growing("f4", scratch), Growing(index_type, scratch)
    for word, context, value in buckets.drain():
        rows = sp.csr_array((value, (word, context)), (words, contexts))
        values.append(rows.data)
        indices.append(rows.indices)
        lengths += np.diff(rows.indptr)
    indptr = offsets(lengths).astype(index_type)
    return sp.csr_array(
        (values.finished(), indices.finished(), indptr), (words, contexts), copy=False
    )
