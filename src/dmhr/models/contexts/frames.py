"""Grammatical behaviour as contexts: a word's own tags, and its dependents' labels and tags.

Tags carry case, number and tense, so they show a verb's case frames and hint at its aspect.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import scipy.sparse as sp

from dmhr.core.hashing import mix, stable_ids
from dmhr.models.contexts.counts import CountBatch
from dmhr.models.contexts.inputs import ContextInputs
from dmhr.tokens.table import batches_of, coded
from dmhr.tokens.vocabulary.tally import tally
from dmhr.tokens.vocabulary.words import Vocabulary

_FUNCTION_WORDS = ("_S", "_C", "_Q", "sebe_P")


def count(given: ContextInputs) -> Iterator[CountBatch]:
    vocabulary = given.vocabulary
    vocabulary.require("syntax")
    batches = batches_of(given.tokens, ["word", "position", "tag", "head", "label"])
    tables = (_frames(batch, vocabulary) for batch in batches)
    total = tally(tables, context=pa.uint64(), word=pa.int32())
    context, word, counts = (column.to_numpy() for column in total.columns)
    ids, context = np.unique(context, return_inverse=True)
    yield CountBatch.of(ids, sp.csr_array((counts, (context, word)), (len(ids), len(vocabulary))))


def _frames(batch: pa.Table, vocabulary: Vocabulary) -> pa.Table:
    (words, word), (tags, tag), (labels, label) = (
        coded(batch, column) for column in ("word", "tag", "label")
    )
    rows, head = vocabulary.rows(words)[word], batch["head"].to_numpy().astype(np.int64)
    tag_ids, names = stable_ids(tags.to_pylist())[tag], words.to_pylist()
    # A function word stands for itself; any other dependent, for its tag.
    closed = np.array([name.endswith(_FUNCTION_WORDS) for name in names])[word]
    filler = np.where(closed, stable_ids(names)[word], tag_ids)
    slot = mix(stable_ids(labels.to_pylist())[label]) ^ filler
    governed = np.flatnonzero(head > 0)
    governor = governed + (head - batch["position"].to_numpy())[governed]
    contexts = np.concatenate([tag_ids, slot[governed]])
    rows = np.concatenate([rows, rows[governor]])
    ones = np.ones(len(rows), np.int64)
    return pa.table({"context": contexts, "word": rows, "count": ones}).filter(rows >= 0)
