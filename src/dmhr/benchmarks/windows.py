"""±5 window counts against summing shifted scipy sparse matrices."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import scipy.sparse as sp

from dmhr.benchmarks.measure import PeerRow, measure, row
from dmhr.models.contexts import window
from dmhr.models.contexts.counts import CountBatch
from dmhr.models.contexts.inputs import ContextInputs
from dmhr.tokens.vocabulary.stream import join, read_chunks
from dmhr.tokens.vocabulary.words import Vocabulary

SIZE = 5


def ours(results: Path) -> Callable[[], list[CountBatch]]:
    corpus = ContextInputs(
        Vocabulary.load(results / "vocabulary"), results, stream=results / "stream"
    )
    return lambda: list(window.count(corpus, SIZE))


def scipy_shifts(results: Path) -> Callable[[], sp.csr_array]:
    size = len(Vocabulary.load(results / "vocabulary"))

    def work() -> sp.csr_array:
        chunk = join(list(read_chunks(results / "stream")))
        words = chunk.words
        sentence = np.repeat(np.arange(len(chunk.lengths), dtype=np.int32), chunk.lengths)
        total = sp.csr_array((size, size), dtype=np.int32)
        for shift in range(1, SIZE + 1):
            left, right = words[:-shift], words[shift:]
            pairs = (sentence[:-shift] == sentence[shift:]) & (left >= 0) & (right >= 0)
            total += sp.csr_array(
                (np.ones(pairs.sum(), np.int32), (left[pairs], right[pairs])), (size, size)
            )
        return total + total.T

    return work


def run(results: Path) -> list[PeerRow]:
    our_run = measure(ours, results, repeats=3)
    peer_run = measure(scipy_shifts, results, repeats=3)
    vocabulary = Vocabulary.load(results / "vocabulary")
    our_counts = sp.vstack([batch.matrix(len(vocabulary)) for batch in our_run.answer])
    if (our_counts != peer_run.answer).nnz:
        raise ArithmeticError("our window counts differ from the peer's")
    workload = f"{vocabulary.totals['words']:,} words, {peer_run.answer.nnz:,} non-zeros"
    return [
        row(
            "windows",
            "shifted scipy sparse matrices",
            our_run,
            peer_run,
            "identical counts",
            workload,
        )
    ]
