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


def count(inputs: ContextInputs) -> Iterator[CountBatch]:
    vocabulary = inputs.vocabulary
    vocabulary.require("syntax")
    batches = batches_of(inputs.tokens, [vocabulary.column, "position", "tag", "head", "label"])
    tables = (_frames(batch, vocabulary) for batch in batches)
    total = tally(tables, context=pa.uint64(), word=pa.int32())
    context_ids, word, counts = (column.to_numpy() for column in total.columns)
    ids, context = np.unique(context_ids, return_inverse=True)
    yield CountBatch.of(ids, sp.csr_array((counts, (context, word)), (len(ids), len(vocabulary))))


def _frames(batch: pa.Table, vocabulary: Vocabulary) -> pa.Table:
    """A row for each token with its tag, and for each head with a slot that it governs."""
    words, word_code = coded(batch, vocabulary.column)
    tags, tag_code = coded(batch, "tag")
    labels, label_code = coded(batch, "label")
    word_texts = words.to_pylist()
    tag_ids = stable_ids(tags.to_pylist())[tag_code]

    # A slot is a label and its filler. A function word stands for itself; any other, for its tag.
    is_function_word = np.array([word.endswith(_FUNCTION_WORDS) for word in word_texts])[word_code]
    filler_ids = np.where(is_function_word, stable_ids(word_texts)[word_code], tag_ids)
    slot_ids = mix(stable_ids(labels.to_pylist())[label_code]) ^ filler_ids

    head = batch["head"].to_numpy().astype(np.int64)
    dependents = np.flatnonzero(head > 0)
    governors = dependents + (head - batch["position"].to_numpy())[dependents]
    token_rows = vocabulary.rows(words)[word_code]
    contexts = np.concatenate([tag_ids, slot_ids[dependents]])
    rows = np.concatenate([token_rows, token_rows[governors]])
    ones = np.ones(len(rows), np.int64)
    return pa.table({"context": contexts, "word": rows, "count": ones}).filter(rows >= 0)
