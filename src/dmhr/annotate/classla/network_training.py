"""Train CLASSLA's tagger and parser, and save them in CLASSLA's format."""

from collections.abc import Mapping
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
import torch
from classla.models import parser, tagger
from classla.models.common.pretrain import Pretrain, PretrainedWordVocab
from classla.models.common.vocab import UNK_ID, VOCAB_PREFIX
from classla.models.depparse.data import DataLoader as ParserLoader
from classla.models.depparse.trainer import Trainer as ParserTrainer
from classla.models.pos.data import DataLoader as TaggerLoader
from classla.models.pos.trainer import Trainer as TaggerTrainer

from dmhr.annotate.classla.device import claim_device
from dmhr.annotate.classla.fitting import TrainingPlan, as_document, fit, seed_everything
from dmhr.annotate.classla.gradients import speed_up
from dmhr.annotate.conllu import Sentence
from dmhr.annotate.treebank import has_several_roots
from dmhr.config.annotators import NetworkSettings
from dmhr.core.files import StrPath, atomic

# Options of CLASSLA's training programs, by their names on its command line.
ClasslaOptions = Mapping[str, float]

# Share of training words shown without their vector, as new words will be.
_HIDDEN_VECTORS = 0.2


class _NetworkParts(NamedTuple):
    """What CLASSLA has for training one network."""

    name: str
    program: ModuleType  # its command line, which knows the default options
    trainer_class: Any
    loader_class: Any


_NETWORKS = {
    "pos": _NetworkParts("tagger", tagger, TaggerTrainer, TaggerLoader),
    "depparse": _NetworkParts("parser", parser, ParserTrainer, ParserLoader),
}


def save_vectors(words: list[str], vectors: np.ndarray, path: StrPath) -> None:
    vocab = PretrainedWordVocab(words, lower=True)
    # The first rows are those of CLASSLA's special words, such as the padding, and are zero.
    table = np.pad(vectors.astype(np.float32), ((len(VOCAB_PREFIX), 0), (0, 0)))
    with atomic(path) as partial:
        torch.save({"vocab": vocab.state_dict(), "emb": table}, partial, pickle_protocol=4)


def cpu_sizes(part: str, settings: NetworkSettings) -> ClasslaOptions:
    """CLASSLA's options for the sizes in `settings`, with the other layers narrowed to match."""
    return {
        "hidden_dim": settings.hidden,
        "num_layers": settings.layers,
        "deep_biaff_hidden_dim": min(settings.hidden, 100),
        "composite_deep_biaff_hidden_dim": min(settings.hidden, 64),
        "char": settings.characters > 0,
        "char_hidden_dim": settings.characters,
        "char_emb_dim": 32,
        "word_emb_dim": 40,
        # In the tagger this only tells the parts of speech apart, and multiplies a layer's cost.
        "tag_emb_dim": 4 if part == "pos" else 50,
        "transformed_dim": 100,
        "dropout": settings.dropout,
        "word_dropout": settings.word_dropout,
    }


def train_network(
    part: str,
    treebank: list[Sentence],
    vectors: StrPath,
    path: StrPath,
    plan: TrainingPlan,
    changes: ClasslaOptions,
) -> None:
    """Train `pos` or `depparse`, with `changes` to CLASSLA's default options."""
    network = _NETWORKS[part]
    gpu = claim_device(plan.device).type == "cuda"
    seed_everything(plan.seed)
    options = vars(network.program.parse_args(["--shorthand=hr_set", "--lang=hr"]))
    options.update(changes)
    options["multi_root"] = has_several_roots(treebank)
    pretrain = Pretrain(str(vectors))
    loader = network.loader_class(as_document(treebank), plan.batch, options, pretrain)
    trainer = network.trainer_class(options, loader.vocab, pretrain, use_cuda=gpu)
    speed_up(trainer.model)
    trainer.model.pretrained_emb.register_forward_pre_hook(_hide_some_words)
    fit(network.name, trainer, loader, lambda sentence: len(sentence[0]), plan)
    with atomic(path) as partial:
        trainer.save(partial)


def _hide_some_words(_: torch.nn.Module, inputs: tuple[torch.Tensor]) -> torch.Tensor:
    (ids,) = inputs
    return ids.masked_fill(torch.rand(ids.shape, device=ids.device) < _HIDDEN_VECTORS, UNK_ID)
