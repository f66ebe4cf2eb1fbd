"""CLASSLA's tagger, computing only what a prediction needs."""

from typing import Any

import torch
from classla.models.common.vocab import EMPTY_ID, PAD_ID, ROOT_ID, UNK_ID, VOCAB_PREFIX
from torch import Tensor

from dmhr.annotate.classla.batches import batches, distinct, longest_first
from dmhr.annotate.classla.layers import Characters, Dense, SentenceEncoder, side_by_side
from dmhr.annotate.conllu import FEATS, FORM, UPOS, XPOS, Sentence

_SPECIAL_TAGS = len(VOCAB_PREFIX)  # such as the padding; they come first, and are never chosen


class GivenUpos:
    """Classifiers that are bilinear in a word's state and its UPOS: one matrix for each UPOS."""

    def __init__(self, scorers: list[Any], upos_vectors: Tensor, banned: list[int]) -> None:
        layers = [scorer.W_bilin for scorer in scorers]
        self.widths = [layer.out_features for layer in layers]
        # Both inputs end with a constant 1, so the state's last weights are part of the bias.
        upos_and_one = torch.nn.functional.pad(upos_vectors, (0, 1), value=1)
        bilinear = torch.cat([layer.weight for layer in layers])
        # Axes: o is a class, i a dimension of the state, u a UPOS, and v a dimension of it.
        weights = torch.einsum("oiv,uv->uio", bilinear, upos_and_one)
        self.weights = weights[:, :-1].contiguous()
        self.biases = weights[:, -1] + torch.cat([layer.bias for layer in layers])
        for bias in self.biases.split(self.widths, 1):
            bias[:, banned] = -torch.inf

    def __call__(self, states: Tensor, upos: Tensor) -> Tensor:
        """The best class of each word (row) by each classifier (column)."""
        scores = states.new_empty(len(states), sum(self.widths))
        for tag in upos.unique().tolist():
            rows = (upos == tag).nonzero()[:, 0]
            scores[rows] = torch.addmm(self.biases[tag], states[rows], self.weights[tag])
        return torch.stack([part.argmax(1) for part in scores.split(self.widths, 1)], 1)


class Tagger:
    def __init__(self, model: Any, vector_words: Any, dense: Dense) -> None:
        self.model = model
        self.vocab = model.vocab
        self.vector_words = vector_words
        self.device = model.drop_replacement.device
        self.characters = Characters(model, dense) if hasattr(model, "charmodel") else None
        self.encoder = SentenceEncoder(
            model.taggerlstm, model.taggerlstm_h_init, model.taggerlstm_c_init, dense
        )
        hidden_layers = [model.upos_hid, model.xpos_hid, model.ufeats_hid]
        self.hidden = side_by_side(dense, hidden_layers)
        self.widths = [layer.out_features for layer in hidden_layers]
        # A feature may be empty, but an MSD may not.
        banned = [PAD_ID, UNK_ID, ROOT_ID]
        self.xpos = GivenUpos([model.xpos_clf], model.upos_emb.weight, banned + [EMPTY_ID])
        self.feats = GivenUpos(list(model.ufeats_clf), model.upos_emb.weight, banned)

    def __call__(self, sentences: list[Sentence]) -> None:
        """Fill in UPOS, XPOS and FEATS."""
        ordered = longest_first(sentences)
        rows = [row for sentence in ordered for row in sentence]
        forms, form_of_word = distinct((row[FORM] for row in rows), self.device)
        form_vectors = self._inputs(forms)
        classes = []
        for words, packing in batches([len(sentence) for sentence in ordered], self.device):
            states = self.encoder(form_vectors[form_of_word[words]], packing)
            classes.append(self._classify(states))

        # Few combinations of classes occur, and each is spelt out once.
        classes_of_words = map(tuple, torch.cat(classes).tolist())
        combinations, combination_of_word = distinct(classes_of_words, torch.device("cpu"))
        columns = [
            (self.vocab["upos"][upos], self.vocab["xpos"][xpos], self.vocab["feats"][features])
            for upos, xpos, *features in combinations
        ]
        for row, combination in zip(rows, combination_of_word.tolist(), strict=True):
            row[UPOS], row[XPOS], row[FEATS] = columns[combination]

    def _inputs(self, forms: list[str]) -> Tensor:
        model = self.model
        frequent = torch.tensor(self.vocab["word"].map(forms), device=self.device)
        pretrained = torch.tensor(self.vector_words.map(forms), device=self.device)
        parts = [model.word_emb(frequent), model.trans_pretrained(model.pretrained_emb(pretrained))]
        if self.characters:
            parts.append(self.characters([self.vocab["char"].map(form) for form in forms]))
        return torch.cat(parts, 1)

    def _classify(self, states: Tensor) -> Tensor:
        """For each word, its class of UPOS, of XPOS, and then of each feature."""
        for_upos, for_xpos, for_feats = self.hidden(states).relu_().split(self.widths, 1)
        upos = self.model.upos_clf(for_upos)[:, _SPECIAL_TAGS:].argmax(1) + _SPECIAL_TAGS
        return torch.cat([upos[:, None], self.xpos(for_xpos, upos), self.feats(for_feats, upos)], 1)
