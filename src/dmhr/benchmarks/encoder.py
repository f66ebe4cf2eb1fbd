"""Encoding a vocabulary against `SentenceTransformer.encode` with its defaults."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from dmhr.benchmarks.measure import all_cores, measure, row
from dmhr.config.settings import load_settings
from dmhr.core.progress import Progress
from dmhr.core.text import lemma_of
from dmhr.evaluation.answers import answer
from dmhr.evaluation.results import load_questions
from dmhr.models.encodings import encode, load_encoder
from dmhr.models.model import Model
from dmhr.questions.columns import CANDIDATES, select

_MOST_POINTS = 0.3


def ours(lemmas: list[str], name: str, revision: str) -> Callable[[], np.ndarray]:
    encoder = load_encoder(name, revision, all_cores())
    return partial(encode, encoder, lemmas, Progress("Encoding", "words"))


def stock(lemmas: list[str], name: str, revision: str) -> Callable[[], Any]:
    from sentence_transformers import SentenceTransformer

    return partial(SentenceTransformer(name, revision=revision, device="cpu").encode, lemmas)


def run(results: Path) -> list[dict[str, Any]]:
    """LaBSE, on the lemmas of the experiment's questions."""
    questions = select(load_questions(results / "questions"), "mixed")
    words = sorted(set(questions[["target", *CANDIDATES]].to_numpy().ravel()))
    labse = load_settings({})["definitions"]["LABSE"]
    given = list(map(lemma_of, words)), labse["model"], labse["revision"]
    own, peer = (measure(side, *given) for side in (ours, stock))
    right = [100 * answer(Model.of(words, s.answer), questions).credit.mean() for s in (own, peer)]
    agreement = "accuracy {:.2f} against {:.2f}".format(*right)
    if abs(right[0] - right[1]) > _MOST_POINTS:
        raise ArithmeticError(agreement)
    size = f"{results.name}: {len(words):,} lemmas"
    return [row("encoder", "SentenceTransformer.encode", own, peer, agreement, size)]
