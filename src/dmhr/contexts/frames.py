"""Grammatical behaviour as contexts: a word's own tags, and its dependents' labels and tags.

Tags carry case, number and tense, so they show a verb's case frames and hint at its aspect.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import scipy.sparse as sp

from dmhr.contexts.corpus import Corpus
from dmhr.contexts.counts import Block
from dmhr.hashing import mix, stable_ids
from dmhr.vocabulary.build import batches_of, coded

_FUNCTION_WORDS = ("_S", "_C", "_Q", "sebe_P")


def count(corpus: Corpus) -> Iterator[Block]:
    vocabulary = corpus.vocabulary
    vocabulary.require("syntax")
    tallies: list[pd.Series] = []
    for batch in batches_of(corpus.tokens, ["word", "position", "tag", "head", "label"]):
        (words, word), (tags, tag), (labels, label) = (
            coded(batch, column) for column in ("word", "tag", "label")
        )
        rows, head = vocabulary.rows(words)[word], batch["head"].to_numpy().astype(np.int64)
        tag_ids = stable_ids(tags.to_pylist())[tag]
        # A function word stands for itself; any other dependent, for its tag.
        closed = np.array([w.endswith(_FUNCTION_WORDS) for w in words.to_pylist()])[word]
        filler = np.where(closed, stable_ids(words.to_pylist())[word], tag_ids)
        slot = mix(stable_ids(labels.to_pylist())[label]) ^ filler
        governed = np.flatnonzero(head > 0)
        governor = governed + (head - batch["position"].to_numpy())[governed]
        pairs = pd.DataFrame(
            {
                "context": np.concatenate([tag_ids, slot[governed]]),
                "word": np.concatenate([rows, rows[governor]]),
            }
        )
        tallies.append(pairs[pairs.word >= 0].value_counts(sort=False))
        if sum(map(len, tallies[1:])) > max(len(tallies[0]), 2_000_000):
            tallies = [_summed(tallies)]
    total = _summed(tallies).reset_index()
    ids, contexts = np.unique(total.context, return_inverse=True)
    shape = (len(ids), len(vocabulary))
    yield Block.of(ids, sp.csr_array((total["count"], (contexts, total.word)), shape))


def _summed(tallies: list[pd.Series]) -> pd.Series:
    return pd.concat(tallies).groupby(["context", "word"]).sum()
