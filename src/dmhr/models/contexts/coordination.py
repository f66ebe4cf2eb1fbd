"""Words of the same part of speech joined by a conjunction or a comma, as contexts.

The pattern is read off the word order, because parsers often misattach conjuncts.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy.sparse as sp

from dmhr.core.hashing import stable_ids
from dmhr.models.contexts.counts import CountBatch
from dmhr.models.contexts.inputs import ContextInputs
from dmhr.tokens.table import batches_of, coded
from dmhr.tokens.vocabulary.words import Vocabulary

COORDINATING = [",_Z", "i_C", "te_C", "pa_C"]
CONTRASTING = ["ili_C", "ni_C", "a_C", "ali_C"]


def conjuncts(tokens: list[str], vocabulary: Vocabulary, joiners: list[str]) -> sp.csr_array:
    """How often two words stand on either side of a joiner, in either order."""
    shape = (len(vocabulary), len(vocabulary))
    pos = np.append(vocabulary.pos, "")  # the last is for row -1, a word outside the vocabulary
    total = sp.csr_array(shape, dtype=np.int64)
    for batch in batches_of(tokens, [vocabulary.column, "position"]):
        words, word_code = coded(batch, vocabulary.column)
        rows = vocabulary.rows(words)[word_code]
        is_joiner = pc.is_in(words, pa.array(joiners)).to_numpy(zero_copy_only=False)[word_code]
        # A token that is third or later in its sentence shares it with the two before it.
        ends_three = batch["position"].to_numpy()[2:] >= 3
        middle = np.flatnonzero(is_joiner[1:-1] & ends_three) + 1
        left, right = rows[middle - 1], rows[middle + 1]
        alike = (pos[left] == pos[right]) & np.isin(pos[left], list("NAVR"))
        left, right = left[alike], right[alike]
        total += sp.csr_array((np.ones(len(left), np.int64), (left, right)), shape)
    return total + total.T


def count(inputs: ContextInputs) -> Iterator[CountBatch]:
    total = conjuncts(inputs.tokens, inputs.vocabulary, COORDINATING + CONTRASTING)
    # A word is its own context too, so that two conjuncts overlap and not only share a third.
    with_itself = sp.diags_array(total.sum(axis=1), dtype=np.int64)
    ids = stable_ids(f"and {word}" for word in inputs.vocabulary.words)
    yield CountBatch.of(ids, sp.csr_array(total + with_itself))
