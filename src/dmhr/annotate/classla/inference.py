"""Annotation with CLASSLA's models: what `classla.Pipeline` gives, several times as fast."""

import pickle
from collections.abc import Callable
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
        vectors = _load(folder, "pretrain", _vectors)
        tagger = _load(folder, "pos", lambda file: TaggerTrainer({}, None, vectors, file, gpu))
        self.tagger = Tagger(tagger.model.eval(), vectors.vocab, dense)
        del tagger  # it holds a copy of the lexicon
        lexicon = {"pos_model_path": model_file(folder, "pos"), "pos_lemma_pretag": False}
        lemmas = _load(folder, "lemma", lambda file: LemmaTrainer(lexicon, None, None, file, gpu))
        self.lemmatiser = Lemmatiser(lemmas)
        parser = _load(folder, "depparse", lambda f: ParserTrainer(None, None, vectors, f, gpu))
        self.parser = Parser(parser.model.eval(), vectors.vocab, dense)

    def annotate(self, sentences: list[Sentence]) -> list[Sentence]:
        copies = [sentence.keeping() for sentence in sentences]
        return _apply(copies, self.tagger, self.lemmatiser, self.parser)

    def parse(self, sentences: list[Sentence]) -> list[Sentence]:
        return _apply([s.keeping(LEMMA, UPOS, XPOS, FEATS) for s in sentences], self.parser)


@torch.inference_mode()
def _apply(sentences: list[Sentence], *stages: Callable[[list[Sentence]], None]) -> list[Sentence]:
    for stage in stages if sentences else ():
        stage(sentences)
    return sentences


def _vectors(file: str) -> Pretrain:
    # Pretrain loads on first use, and hides why a file is unreadable.
    saved = torch.load(file, map_location="cpu", weights_only=False)
    vectors = Pretrain(file)
    vectors._vocab, vectors._emb = PretrainedWordVocab.load_state_dict(saved["vocab"]), saved["emb"]
    return vectors


def _load(folder: Path, part: str, load: Callable[[str], Any]) -> Any:
    file = model_file(folder, part)
    try:
        loaded = load(str(file))
    except (OSError, EOFError, KeyError, RuntimeError, pickle.UnpicklingError) as error:
        raise InputError(f"{file} cannot be loaded as CLASSLA's {part} model: {error}") from error
    if part != "pretrain":
        options = loaded.args
        unusual = [name for name, usual in _WIRING.items() if options.get(name, usual) != usual]
        unusual += [name for name in ("word_emb_dim", "tag_emb_dim") if options.get(name) == 0]
        if part != "lemma" and isinstance(loaded.vocab["xpos"], CompositeVocab):
            unusual.append("shorthand")
        if unusual:
            raise InputError(f"{file} was trained with an unsupported value of --{unusual[0]}")
    return loaded
