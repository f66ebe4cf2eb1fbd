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
from dmhr.benchmarks.measure import Measured, row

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
    words = [line.split()[0] for line in done.stdout.splitlines() if "_" in line.split()[0]]
    return Measured(seconds, peak_kb / 1024, words)


def run(results: Path) -> list[dict[str, Any]]:
    """For the default model and the 100th noun, typed as its lemma."""
    words = Experiment(results)
    model, word = words.model(), words.vocabulary.most_frequent(100, "N")[-1]
    vectors = KeyedVectors(model.matrix.shape[1])
    vectors.add_vectors(model.words, model.matrix)
    vectors.fill_norms()
    command = Path(sys.executable).with_name("dmhr"), "neighbours", word[:-2], "-e", results
    with tempfile.TemporaryDirectory() as folder:
        vectors.save(file := os.path.join(folder, "vectors.kv"), separately=["vectors"])
        script = sys.executable, "-c", _SCRIPT, file, word
        pairs = [(_timed(*command), _timed(*script)) for _ in range(_REPEATS)]
    own, peer = map(min, zip(*pairs, strict=True))
    nouns = [w for w in peer.answer if w.endswith("_N") and w not in words.vocabulary.names]
    if not nouns or own.answer[: len(nouns)] != nouns:
        raise ArithmeticError(f"our neighbours are {own.answer}, and the peer's {peer.answer}")
    given = "{}: {}, {:,} × {:,}".format(results.name, words.default_model, *model.matrix.shape)
    return [
        row("lookup", "gensim, memory-mapped", own, peer, "the same nouns in the same order", given)
    ]
