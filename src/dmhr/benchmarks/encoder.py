"""Encoding a vocabulary against `SentenceTransformer.encode` with its defaults."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from dmhr.benchmarks.accuracy import accuracy, mixed_questions
from dmhr.benchmarks.measure import PeerRow, all_cores, measure, row
from dmhr.config.loading import load_settings
from dmhr.config.models import EncoderDefinition
from dmhr.core.progress import Progress
from dmhr.core.text import lemma_of
from dmhr.models.encodings import encode, load_encoder
from dmhr.models.model import Model
from dmhr.questions.columns import CANDIDATES

_MOST_POINTS = 0.3


def ours(lemmas: list[str], name: str, revision: str) -> Callable[[], np.ndarray]:
    encoder = load_encoder(name, revision, all_cores())
    return partial(encode, encoder, lemmas, Progress("Encoding", "words"))


def stock(lemmas: list[str], name: str, revision: str) -> Callable[[], Any]:
    from sentence_transformers import SentenceTransformer

    return partial(SentenceTransformer(name, revision=revision, device="cpu").encode, lemmas)


def run(results: Path) -> list[PeerRow]:
    """LaBSE, on the lemmas of the experiment's questions."""
    questions = mixed_questions(results)
    words = sorted(set(questions[["target", *CANDIDATES]].to_numpy().ravel()))
    labse = load_settings({}).definitions["LABSE"]
    assert isinstance(labse, EncoderDefinition)
    lemmas = list(map(lemma_of, words))
    our_run = measure(ours, lemmas, labse.model, labse.revision)
    peer_run = measure(stock, lemmas, labse.model, labse.revision)
    our_accuracy = accuracy(Model.of(words, our_run.answer), questions)
    peer_accuracy = accuracy(Model.of(words, peer_run.answer), questions)
    agreement = f"accuracy {our_accuracy:.2f} against {peer_accuracy:.2f}"
    if abs(our_accuracy - peer_accuracy) > _MOST_POINTS:
        raise ArithmeticError(agreement)
    workload = f"{results.name}: {len(words):,} lemmas"
    return [row("encoder", "SentenceTransformer.encode", our_run, peer_run, agreement, workload)]
