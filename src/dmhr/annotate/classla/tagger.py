"""CLASSLA's tagger, computing only what a prediction needs."""

from typing import Any

import torch
from classla.models.common.vocab import EMPTY_ID, PAD_ID, ROOT_ID, UNK_ID, VOCAB_PREFIX
from torch import Tensor

from dmhr.annotate.classla.batches import batches, distinct, longest_first
from dmhr.annotate.classla.layers import Characters, Dense, Encoder, side_by_side
from dmhr.annotate.conllu import FEATS, FORM, UPOS, XPOS, Sentence


class GivenUpos:
    """Classifiers that are bilinear in a word's state and its UPOS: one matrix for each UPOS."""

    def __init__(self, scorers: list[Any], upos_vectors: Tensor, banned: list[int]) -> None:
        layers = [scorer.W_bilin for scorer in scorers]
        self.widths = [layer.out_features for layer in layers]
        upos = torch.nn.functional.pad(upos_vectors, (0, 1), value=1)
        weights = torch.einsum("oit,ut->uio", torch.cat([x.weight for x in layers]), upos)
        self.weights = weights[:, :-1].contiguous()
        self.biases = weights[:, -1] + torch.cat([layer.bias for layer in layers])
        for bias in self.biases.split(self.widths, 1):
            bias[:, banned] = -torch.inf

    def __call__(self, states: Tensor, upos: Tensor) -> Tensor:
        scores = states.new_empty(len(states), sum(self.widths))
        for tag in upos.unique().tolist():
            rows = (upos == tag).nonzero()[:, 0]
            scores[rows] = torch.addmm(self.biases[tag], states[rows], self.weights[tag])
        return torch.stack([part.argmax(1) for part in scores.split(self.widths, 1)], 1)


class Tagger:
    def __init__(self, model: Any, vector_words: Any, dense: Dense) -> None:
        self.model, self.vocab, self.vector_words = model, model.vocab, vector_words
        self.device = model.drop_replacement.device
        self.characters = Characters(model, dense) if hasattr(model, "charmodel") else None
        start = model.taggerlstm_h_init, model.taggerlstm_c_init
        self.encoder = Encoder(model.taggerlstm, *start, dense)
        hidden = [model.upos_hid, model.xpos_hid, model.ufeats_hid]
        self.hidden, self.widths = side_by_side(dense, hidden), [x.out_features for x in hidden]
        markers = [PAD_ID, UNK_ID, ROOT_ID]
        self.xpos = GivenUpos([model.xpos_clf], model.upos_emb.weight, [*markers, EMPTY_ID])
        self.feats = GivenUpos(list(model.ufeats_clf), model.upos_emb.weight, markers)

    def __call__(self, sentences: list[Sentence]) -> None:
        """Fill in UPOS, XPOS and FEATS."""
        ordered = longest_first(sentences)
        rows = [row for sentence in ordered for row in sentence]
        forms, ids = distinct((row[FORM] for row in rows), self.device)
        inputs = self._inputs(forms)
        tags = [
            self._classify(self.encoder(inputs[ids[words]], packing))
            for words, packing in batches(list(map(len, ordered)), self.device)
        ]
        kinds, ids = distinct(map(tuple, torch.cat(tags).tolist()), torch.device("cpu"))
        names = [
            (self.vocab["upos"][upos], self.vocab["xpos"][xpos], self.vocab["feats"][feats])
            for upos, xpos, *feats in kinds
        ]
        for row, kind in zip(rows, ids.tolist(), strict=True):
            row[UPOS], row[XPOS], row[FEATS] = names[kind]

    def _inputs(self, forms: list[str]) -> Tensor:
        model = self.model
        frequent = torch.tensor(self.vocab["word"].map(forms), device=self.device)
        pretrained = torch.tensor(self.vector_words.map(forms), device=self.device)
        parts = [model.word_emb(frequent), model.trans_pretrained(model.pretrained_emb(pretrained))]
        if self.characters:
            parts.append(self.characters([self.vocab["char"].map(form) for form in forms]))
        return torch.cat(parts, 1)

    def _classify(self, states: Tensor) -> Tensor:
        for_upos, for_xpos, for_feats = self.hidden(states).relu_().split(self.widths, 1)
        upos = self.model.upos_clf(for_upos)[:, len(VOCAB_PREFIX) :].argmax(1) + len(VOCAB_PREFIX)
        return torch.cat([upos[:, None], self.xpos(for_xpos, upos), self.feats(for_feats, upos)], 1)
