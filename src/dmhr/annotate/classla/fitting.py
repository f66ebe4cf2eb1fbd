"""A training loop for CLASSLA's networks that suits one CPU core.

CLASSLA's own loop keeps one learning rate for up to 50,000 steps, and picks the best on a
development set. Here the rate falls to zero over a few thousand, and the last step is kept.
"""

import random
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from classla import Document

from dmhr.annotate.conllu import HEAD, ID, Sentence
from dmhr.config.annotators import LemmatiserSettings, NetworkSettings
from dmhr.core.progress import Progress, log

_FIELDS = ("id", "text", "lemma", "upos", "xpos", "feats", "head", "deprel")
_WARM_UP = 0.03  # the share of the training in which the rate rises
# Examples are sorted by their length plus up to this much, so batches differ between epochs.
_LENGTH_JITTER = 2


class TrainingPlan(NamedTuple):
    """How a network is trained, whatever its sizes."""

    epochs: int
    batch: int  # words, or for the lemmatiser examples
    learning_rate: float  # at its peak
    seed: int
    device: str

    @classmethod
    def of(
        cls, network: NetworkSettings | LemmatiserSettings, seed: int, device: str
    ) -> "TrainingPlan":
        return cls(network.epochs, network.batch, network.learning_rate, seed, device)


def as_document(sentences: list[Sentence]) -> Document:
    return Document([[_as_word(row) for row in sentence.rows] for sentence in sentences])


def _as_word(row: list[str]) -> dict[str, Any]:
    word: dict[str, Any] = dict(zip(_FIELDS, row, strict=False))
    return word | {"id": int(row[ID]), "head": int(row[HEAD])}


def seed_everything(seed: int) -> None:
    """CLASSLA's loaders and layers use the global generators."""
    random.seed(seed)
    torch.manual_seed(seed)


def fit(
    name: str, trainer: Any, loader: Any, size: Callable[[Any], int], plan: TrainingPlan
) -> None:
    """`size` says how much of a batch an example takes up."""
    progress = Progress(f"Training the {name}", "epochs", plan.epochs)
    for epoch in range(plan.epochs):
        _deal(loader, plan.batch, size)
        loss = 0.0
        for index, batch in enumerate(loader):
            done = (epoch + (index + 0.5) / len(loader)) / plan.epochs
            for group in trainer.optimizer.param_groups:
                group["lr"] = plan.learning_rate * min(done / _WARM_UP, 1 - done)
            loss += trainer.update(batch) / len(loader)
        log.info("Epoch %d: loss %.3f", epoch + 1, loss)
        progress.advance()


def _deal(loader: Any, batch_size: int, size: Callable[[Any], int]) -> None:
    """New batches in a new order, each with examples of about one length."""
    examples = [example for batch in loader.data for example in batch]
    # An example's first field has its words, or for the lemmatiser its characters.
    examples.sort(key=lambda example: len(example[0]) + _LENGTH_JITTER * random.random())
    batches: list[list[Any]] = []
    room = 0
    for example in examples:
        if room <= 0:
            batches.append([])
            room = batch_size
        batches[-1].append(example)
        room -= size(example)
    random.shuffle(batches)
    loader.data = batches
