"""`dmhr neighbours` against a gensim script, each as a whole process."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from gensim.models import KeyedVectors

from dmhr.api.experiment import Experiment
from dmhr.benchmarks.measure import Measured, PeerRow, row
from dmhr.core.text import lemma_of

_REPEATS = 7
_SCRIPT = """
import sys
from gensim.models import KeyedVectors
for word, score in KeyedVectors.load(sys.argv[1], mmap="r").most_similar(sys.argv[2], topn=10):
    print(word, score)
"""


def _timed(*command: Any) -> Measured:
    started = time.perf_counter()
    # Under `time`, since a child would otherwise inherit this process's peak of memory.
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%M", *command], capture_output=True, text=True, check=True
    )
    seconds, peak_kb = time.perf_counter() - started, int(done.stderr.split()[-1])
    first_cells = [line.split()[0] for line in done.stdout.splitlines()]
    words = [cell for cell in first_cells if "_" in cell]  # not the headings
    return Measured(seconds, peak_kb / 1024, words)


def run(results: Path) -> list[PeerRow]:
    """For the default model and the 100th common noun, typed as its lemma."""
    experiment = Experiment(results)
    model, vocabulary = experiment.model(), experiment.run.headwords
    nouns = vocabulary.most_frequent(len(vocabulary), "N")
    word = [noun for noun in nouns if noun not in vocabulary.names][:100][-1]
    vectors = KeyedVectors(model.matrix.shape[1])
    vectors.add_vectors(model.words, model.matrix)
    vectors.fill_norms()
    command = Path(sys.executable).with_name("dmhr"), "neighbours", lemma_of(word), "-e", results
    with tempfile.TemporaryDirectory() as folder:
        file = os.path.join(folder, "vectors.kv")
        vectors.save(file, separately=["vectors"])
        script = sys.executable, "-c", _SCRIPT, file, word
        our_runs, peer_runs = [], []
        for _ in range(_REPEATS):  # in turns, so that a busy moment slows both
            our_runs.append(_timed(*command))
            peer_runs.append(_timed(*script))
    our_run, peer_run = min(our_runs), min(peer_runs)
    nouns = [
        neighbour
        for neighbour in peer_run.answer
        if neighbour.endswith("_N") and neighbour not in vocabulary.names
    ]
    if not nouns or not set(nouns) <= set(our_run.answer):
        raise ArithmeticError(
            f"our neighbours are {our_run.answer}, and the peer's {peer_run.answer}"
        )
    words, dimensions = model.matrix.shape
    workload = f"{results.name}: {experiment.default_model}, {words:,} × {dimensions:,}"
    agreement = "the same nouns"
    return [row("lookup", "gensim, memory-mapped", our_run, peer_run, agreement, workload)]
