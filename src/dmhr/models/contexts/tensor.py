"""The tensor's W×LW matricisation: link-word pairs as contexts, with their LMI scores."""

from collections.abc import Iterator

import numpy as np

from dmhr.core.arrays import run_starts
from dmhr.core.hashing import mix, stable_ids
from dmhr.models.contexts.counts import BATCH_ENTRIES, CountBatch
from dmhr.models.contexts.inputs import ContextInputs
from dmhr.tensor.tensor import Tensor


def count(inputs: ContextInputs) -> Iterator[CountBatch]:
    tensor = Tensor.load(inputs.tensor)
    return matricise(tensor, inputs.vocabulary.rows(tensor.words))


def matricise(tensor: Tensor, rows: np.ndarray) -> Iterator[CountBatch]:
    """`rows` gives each of the tensor's words its model row, or -1."""
    word_ids, link_ids = stable_ids(tensor.words), stable_ids(tensor.links)
    # The tensor holds every inverse, so the words in the context (l, w) are the run of w's
    # tuples under the inverse of l.
    for span, word in tensor.slices(BATCH_ENTRIES, "Matricising"):
        link, members = tensor.link[span], rows[tensor.other[span]]
        starts = run_starts(word, link)
        inverse_link = link[starts] ^ 1  # a link and its inverse differ in their last bit
        ids = mix(word_ids[word[starts]]) ^ link_ids[inverse_link]
        batch = CountBatch(ids, np.append(starts, len(word)), members, tensor.score[span])
        yield batch.select(members >= 0)
