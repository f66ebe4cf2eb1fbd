"""Annotation with CLASSLA's models: what `classla.Pipeline` gives, several times as fast."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from classla.models.common.pretrain import Pretrain, PretrainedWordVocab
from classla.models.common.vocab import CompositeVocab
from classla.models.depparse.trainer import Trainer as ParserTrainer
from classla.models.lemma.trainer import Trainer as LemmaTrainer
from classla.models.pos.trainer import Trainer as TaggerTrainer

from dmhr.annotate.classla.device import claim_device
from dmhr.annotate.classla.folder import model_file
from dmhr.annotate.classla.layers import float_dense, int8_dense
from dmhr.annotate.classla.lemmatiser import Lemmatiser
from dmhr.annotate.classla.parser import Parser
from dmhr.annotate.classla.tagger import Tagger
from dmhr.annotate.conllu import FEATS, LEMMA, UPOS, XPOS, Sentence
from dmhr.errors import InputError

# CLASSLA's defaults for the training options that change a network's wiring, not just its size.
_WIRING = {
    "pretrain": True,
    "share_hid": False,
    "char_num_layers": 1,
    "rec_dropout": 0,
    "char_rec_dropout": 0,
    "linearization": True,
    "distance": True,
    "dict_only": False,
    "ensemble_dict": True,
}


class Annotator:
    @torch.no_grad()
    def __init__(self, folder: Path, device: str = "cpu", int8: bool = True) -> None:
        gpu = claim_device(device).type == "cuda"
        dense = int8_dense if int8 and not gpu else float_dense
        with _loading(folder, "pretrain") as file:
            vectors = _load_vectors(file)

        # CLASSLA loads a model by making a trainer for it.
        with _loading(folder, "pos") as file:
            trainer = TaggerTrainer({}, None, vectors, file, gpu)
        _require_usual_wiring(trainer, file)
        self.tagger = Tagger(trainer.model.eval(), vectors.vocab, dense)
        del trainer  # it holds a copy of the lexicon

        lexicon = {"pos_model_path": model_file(folder, "pos"), "pos_lemma_pretag": False}
        with _loading(folder, "lemma") as file:
            trainer = LemmaTrainer(lexicon, None, None, file, gpu)
        _require_usual_wiring(trainer, file)
        self.lemmatiser = Lemmatiser(trainer)

        with _loading(folder, "depparse") as file:
            trainer = ParserTrainer(None, None, vectors, file, gpu)
        _require_usual_wiring(trainer, file)
        self.parser = Parser(trainer.model.eval(), vectors.vocab, dense)

    @torch.inference_mode()
    def annotate(self, sentences: list[Sentence]) -> list[Sentence]:
        copies = [sentence.keeping() for sentence in sentences]
        if copies:
            self.tagger(copies)
            self.lemmatiser(copies)
            self.parser(copies)
        return copies

    @torch.inference_mode()
    def parse(self, sentences: list[Sentence]) -> list[Sentence]:
        copies = [sentence.keeping(LEMMA, UPOS, XPOS, FEATS) for sentence in sentences]
        if copies:
            self.parser(copies)
        return copies


@contextmanager
def _loading(folder: Path, part: str) -> Iterator[str]:
    """Gives a model's file, and turns a failure to load it into an error that names it."""
    file = model_file(folder, part)
    try:
        yield str(file)
    except (OSError, EOFError, KeyError, RuntimeError, pickle.UnpicklingError) as error:
        raise InputError(f"{file} cannot be loaded as CLASSLA's {part} model: {error}") from error


def _load_vectors(file: str) -> Pretrain:
    # Pretrain loads on first use, and hides why a file is unreadable.
    saved = torch.load(file, map_location="cpu", weights_only=False)
    vectors = Pretrain(file)
    vectors._vocab = PretrainedWordVocab.load_state_dict(saved["vocab"])
    vectors._emb = saved["emb"]
    return vectors


def _require_usual_wiring(trainer: Any, file: str) -> None:
    options = trainer.args
    unusual = [name for name, usual in _WIRING.items() if options.get(name, usual) != usual]
    unusual += [name for name in ("word_emb_dim", "tag_emb_dim") if options.get(name) == 0]
    # For some treebanks CLASSLA predicts a tag letter by letter.
    if not isinstance(trainer, LemmaTrainer) and isinstance(trainer.vocab["xpos"], CompositeVocab):
        unusual.append("shorthand")
    if unusual:
        raise InputError(f"{file} was trained with an unsupported value of --{unusual[0]}")
