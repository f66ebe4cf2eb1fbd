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


def conjuncts(tokens: list[str], vocabulary: Vocabulary, *kinds: list[str]) -> list[sp.csr_array]:
    """For each list of joiners, how often two words stand on either side of one, in any order."""
    shape = (len(vocabulary), len(vocabulary))
    # The last is for row -1, a word outside the vocabulary.
    word_class = np.array(["NAVR".find(pos) for pos in vocabulary.pos.tolist()] + [-1])
    totals = [sp.csr_array(shape, dtype=np.int64) for _ in kinds]
    joiners = pa.array([joiner for kind in kinds for joiner in kind])
    kind_of_joiner = np.repeat(np.arange(len(kinds)), list(map(len, kinds)))
    for batch in batches_of(tokens, [vocabulary.column, "position"]):
        words, word_code = coded(batch, vocabulary.column)
        joiner = pc.index_in(words, joiners).fill_null(-1).to_numpy()
        middle = np.flatnonzero((joiner >= 0).take(word_code[1:-1])) + 1
        # A token that is third or later in its sentence shares it with the two before it.
        middle = middle[batch["position"].to_numpy()[middle + 1] >= 3]
        left, right = vocabulary.rows(words)[word_code[np.add.outer([-1, 1], middle)]]
        alike = (word_class[left] == word_class[right]) & (word_class[left] >= 0)
        kind = kind_of_joiner[joiner[word_code[middle]]]
        for number in range(len(kinds)):
            joined = alike & (kind == number)
            ones = np.ones(np.count_nonzero(joined), np.int64)
            totals[number] += sp.csr_array((ones, (left[joined], right[joined])), shape)
    return [total + total.T for total in totals]


def count(inputs: ContextInputs) -> Iterator[CountBatch]:
    (total,) = conjuncts(inputs.tokens, inputs.vocabulary, COORDINATING + CONTRASTING)
    # A word is its own context too, so that two conjuncts overlap and not only share a third.
    with_itself = sp.diags_array(total.sum(axis=1), dtype=np.int64)
    ids = stable_ids(f"and {word}" for word in inputs.vocabulary.words)
    yield CountBatch.of(ids, sp.csr_array(total + with_itself))
