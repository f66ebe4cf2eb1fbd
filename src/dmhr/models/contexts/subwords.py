"""The beginnings of a lemma's stem as contexts, which bring a derivational family together.

Sequences from the end of a word would bring rhymes together too: jesti, sjesti, rasti.
"""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np
import scipy.sparse as sp

from dmhr.core.hashing import stable_ids
from dmhr.core.text import lemma_of, plain_verb, pos_of
from dmhr.models.contexts.counts import CountBatch
from dmhr.models.contexts.inputs import ContextInputs

# Shorter beginnings join strangers: posao, posada.
_SHORTEST = 5
_ENDINGS = {
    "V": re.compile("(ava|iva|ova|ira|a|i|je|nu)?(ti|ći)$"),
    "A": re.compile("(an|ni|ski|ki|i)$"),
    "N": re.compile("[aeo]$"),
    "R": re.compile("(no|o|e)$"),
}


@cache
def stem(word: str) -> str:
    ending = _ENDINGS.get(pos_of(word))
    lemma = lemma_of(plain_verb(word)).lower()
    return ending.sub("", lemma) if ending else lemma


def beginnings(word: str) -> list[str]:
    whole = stem(word)
    return [whole[:size] for size in range(_SHORTEST, len(whole))] + [whole]


def count(inputs: ContextInputs) -> Iterator[CountBatch]:
    ids, rows = [], []
    for row, word in enumerate(inputs.vocabulary.words):
        pieces = beginnings(word)
        ids.append(stable_ids(pieces))
        rows.append(np.full(len(pieces), row))
    distinct, contexts = np.unique(np.concatenate(ids), return_inverse=True)
    ones = np.ones(len(contexts), np.int64)
    shape = (len(distinct), len(inputs.vocabulary))
    batch = CountBatch.of(distinct, sp.csr_array((ones, (contexts, np.concatenate(rows))), shape))
    is_shared = np.diff(batch.indptr) > 1
    yield batch.select(batch.spread(is_shared))
