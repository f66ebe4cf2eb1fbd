"""The tensor's W×LW matricisation: link-word pairs as contexts, with their LMI scores."""

from collections.abc import Iterator

import numpy as np

from dmhr.core.arrays import run_starts
from dmhr.core.hashing import mix, stable_ids
from dmhr.models.contexts.counts import BATCH_ENTRIES, CountBatch
from dmhr.models.contexts.inputs import ContextInputs
from dmhr.tensor.tensor import Tensor


def count(given: ContextInputs) -> Iterator[CountBatch]:
    tensor = Tensor.load(given.tensor)
    return matricise(tensor, given.vocabulary.rows(tensor.words))


def matricise(tensor: Tensor, rows: np.ndarray) -> Iterator[CountBatch]:
    """`rows` gives each of the tensor's words its model row, or -1."""
    word_ids, link_ids = stable_ids(tensor.words), stable_ids(tensor.links)
    # The tensor holds every inverse, so the words in the context (l, w) are the run of w's
    # tuples under the inverse of l.
    for span, own in tensor.slices(BATCH_ENTRIES, "Matricising"):
        link, words = tensor.link[span], rows[tensor.other[span]]
        starts = run_starts(own, link)
        ids = mix(word_ids[own[starts]]) ^ link_ids[link[starts] ^ 1]
        batch = CountBatch(ids, np.append(starts, len(own)), words, tensor.score[span])
        yield batch.select(words >= 0)
