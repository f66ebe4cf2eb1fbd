"""LaBSE in 8 bits against `SentenceTransformer.encode` with its defaults, which use 32 bits."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from dmhr.benchmarks.accuracy import accuracy, mixed_questions
from dmhr.benchmarks.measure import PeerRow, all_cores, measure, row
from dmhr.config import labse
from dmhr.core.progress import Progress
from dmhr.core.text import lemma_of
from dmhr.models.model import Model
from dmhr.questions.columns import CANDIDATES

_MOST_POINTS = 0.3
_WARM_UP = ["riječ"]


def ours(lemmas: list[str], folder: Path) -> Callable[[], np.ndarray]:
    from dmhr.models.encoders.labse import Labse

    encode = partial(Labse(folder, all_cores()).encode, progress=Progress("Encoding", "texts"))
    encode(_WARM_UP)
    return partial(encode, lemmas)


def stock(lemmas: list[str]) -> Callable[[], Any]:
    from sentence_transformers import SentenceTransformer

    encode = SentenceTransformer(labse.MODEL, revision=labse.REVISION).encode
    encode(_WARM_UP)
    return partial(encode, lemmas)


def run(results: Path) -> list[PeerRow]:
    """On the lemmas of the experiment's questions. Its run must have fetched LaBSE."""
    questions = mixed_questions(results)
    words = sorted(set(questions[["target", *CANDIDATES]].to_numpy().ravel()))
    lemmas = list(map(lemma_of, words))
    our_run = measure(ours, lemmas, results.absolute().parents[1] / labse.FOLDER)
    peer_run = measure(stock, lemmas)
    our_accuracy = accuracy(Model.of(words, our_run.answer), questions)
    peer_accuracy = accuracy(Model.of(words, peer_run.answer), questions)
    agreement = f"accuracy {our_accuracy:.2f} against {peer_accuracy:.2f}"
    if abs(our_accuracy - peer_accuracy) > _MOST_POINTS:
        raise ArithmeticError(agreement)
    workload = f"{results.name}: {len(words):,} lemmas"
    return [row("encoder", "SentenceTransformer.encode", our_run, peer_run, agreement, workload)]
