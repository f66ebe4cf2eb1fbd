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
    pos = np.append(vocabulary.pos, "")
    total = sp.csr_array(shape, dtype=np.int64)
    for batch in batches_of(tokens, ["word", "position"]):
        words, indices = coded(batch, "word")
        rows, position = vocabulary.rows(words)[indices], batch["position"].to_numpy()
        joins = pc.is_in(words, pa.array(joiners)).to_numpy(zero_copy_only=False)[indices]
        middle = np.flatnonzero(joins[1:-1] & (position[2:] > 2)) + 1
        left, right = rows[middle - 1], rows[middle + 1]
        alike = (pos[left] == pos[right]) & np.isin(pos[left], list("NAVR"))
        total += sp.csr_array((np.ones(alike.sum(), np.int64), (left[alike], right[alike])), shape)
    return total + total.T


def count(given: ContextInputs) -> Iterator[CountBatch]:
    total = conjuncts(given.tokens, given.vocabulary, COORDINATING + CONTRASTING)
    # A word is its own context too, so that two conjuncts overlap and not only share a third.
    own = sp.diags_array(total.sum(axis=1), dtype=np.int64)
    ids = stable_ids(f"and {word}" for word in given.vocabulary.words)
    yield CountBatch.of(ids, sp.csr_array(total + own))
