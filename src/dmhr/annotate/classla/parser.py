"""CLASSLA's parser, which here labels only the arcs that it has chosen."""

from operator import itemgetter
from typing import Any

import numpy as np
import torch
from classla.models.common.chuliu_edmonds import chuliu_edmonds, chuliu_edmonds_one_root
from classla.models.common.vocab import ROOT_ID, VOCAB_PREFIX
from torch import Tensor
from torch.nn.functional import logsigmoid, pad, softplus

from dmhr.annotate.classla.batches import batches, distinct, longest_first
from dmhr.annotate.classla.layers import Characters, Dense, Encoder, Packing, side_by_side
from dmhr.annotate.conllu import DEPREL, FEATS, FORM, HEAD, LEMMA, UPOS, XPOS, Sentence

# Arcs labelled at once: their products with every label's matrix should stay in the cache.
_LABEL_ROWS = {"cpu": 128, "cuda": 8192}


class Biaffine:
    """The two sides of a scorer: a pair's score is the dot product of what they give."""

    def __init__(self, scorer: Any, dense: Dense) -> None:
        self.hidden = side_by_side(dense, [scorer.W1, scorer.W2])
        # CLASSLA declares this weight as (dependent, head, label) but reads it as
        # (dependent, label, head), and never adds the layer's bias.
        weight = scorer.scorer.W_bilin.weight.flatten(1)
        self.spread = dense(weight[:-1].T, weight[-1])

    def sides(self, states: Tensor) -> tuple[Tensor, Tensor]:
        dependents, heads = self.hidden(states).relu_().chunk(2, 1)
        return dependents.contiguous(), pad(heads, (0, 1), value=1)

    def all_pairs(self, states: Tensor, grid: Tensor) -> Tensor:
        dependents, heads = self.sides(states)
        return self.spread(dependents)[grid] @ heads[grid].mT

    def best_labels(self, states: Tensor, head_rows: Tensor) -> Tensor:
        dependents, heads = self.sides(states)
        rows, best = _LABEL_ROWS[states.device.type], []
        for left, right in zip(dependents.split(rows), heads[head_rows].split(rows), strict=True):
            scores = self.spread(left).view(len(left), -1, right.shape[1]).mul_(right[:, None])
            best.append(scores.sum(2)[:, len(VOCAB_PREFIX) :].argmax(1))
        return torch.cat(best) + len(VOCAB_PREFIX)


class Parser:
    def __init__(self, model: Any, vector_words: Any, dense: Dense) -> None:
        self.model, self.vocab, self.vector_words = model, model.vocab, vector_words
        self.device = model.drop_replacement.device
        self.characters = Characters(model, dense) if hasattr(model, "charmodel") else None
        start = model.parserlstm_h_init, model.parserlstm_c_init
        self.encoder = Encoder(model.parserlstm, *start, dense)
        self.arcs, self.sides, self.distances, self.labels = (
            Biaffine(scorer, dense)
            for scorer in (model.unlabeled, model.linearization, model.distance, model.deprel)
        )
        self.several_roots = model.args.get("multi_root", False)

    def __call__(self, sentences: list[Sentence]) -> None:
        """Fill in HEAD and DEPREL."""
        ordered = longest_first(sentences)
        # Every sentence starts with the root, which is None here.
        rows = [row for sentence in ordered for row in (None, *sentence)]
        tables = self._inputs(rows)
        names = self.vocab["deprel"]
        for words, packing in batches([len(sentence) + 1 for sentence in ordered], self.device):
            inputs = torch.cat([table[ids[words]] for table, ids in tables], 1)
            heads, labels = self._arcs(self.encoder(inputs, packing), packing)
            for row, head, label in zip(rows[words], heads, labels, strict=True):
                if row:
                    row[HEAD], row[DEPREL] = str(head), names.id2unit(label)

    def _inputs(self, rows: list[list[str] | None]) -> list[tuple[Tensor, Tensor]]:
        """For each input of the network: a vector for each distinct value, and each word's id."""
        model, vocab = self.model, self.vocab

        def values(*columns: int) -> tuple[list[Any], Tensor]:
            pick = itemgetter(*columns)
            found, ids = distinct((pick(row) if row else None for row in rows), self.device)
            return found[1:], ids

        def embed(embedding: Any, ids: list[int]) -> Tensor:
            return embedding(torch.tensor([ROOT_ID, *ids], device=self.device))

        forms, form_ids = values(FORM)
        lemmas, lemma_ids = values(LEMMA)
        feats, feat_ids = values(FEATS)
        tags, tag_ids = values(UPOS, XPOS)
        upos, xpos = zip(*tags, strict=True)
        vectors = embed(model.pretrained_emb, self.vector_words.map([f.lower() for f in forms]))
        tag_vectors = embed(model.upos_emb, vocab["upos"].map(upos))
        tag_vectors += embed(model.xpos_emb, vocab["xpos"].map(xpos))
        by_feature = map(list, zip(*vocab["feats"].map(feats), strict=True))
        tables = [
            (model.trans_pretrained(vectors), form_ids),
            (embed(model.word_emb, vocab["word"].map(forms)), form_ids),
            (embed(model.lemma_emb, vocab["lemma"].map(lemmas)), lemma_ids),
            (tag_vectors, tag_ids),
            (torch.stack(list(map(embed, model.ufeats_emb, by_feature))).sum(0), feat_ids),
        ]
        if self.characters:
            tables.append((self.characters([[ROOT_ID], *map(vocab["char"].map, forms)]), form_ids))
        return tables

    def _arcs(self, states: Tensor, packing: Packing) -> tuple[list[int], list[int]]:
        grid = packing.from_text[packing.grid]
        places = torch.arange(grid.shape[1], device=self.device)
        offsets = places[None, :] - places[:, None]
        expected = 1 + softplus(self.distances.all_pairs(states, grid))
        scores = self.arcs.all_pairs(states, grid)
        scores += logsigmoid(self.sides.all_pairs(states, grid) * offsets.sign())
        scores -= torch.log((offsets.abs() - expected) ** 2 / 2 + 1)
        scores.masked_fill_((offsets == 0) | ~packing.present[:, None, :], -torch.inf)
        heads = best_trees(scores.cpu().numpy(), packing.lengths, self.several_roots)
        chosen = torch.from_numpy(heads).to(self.device)
        labels = self.labels.best_labels(states, grid.gather(1, chosen)[packing.present])
        return chosen[packing.present].tolist(), labels.tolist()


def best_trees(scores: np.ndarray, lengths: list[int], several_roots: bool) -> np.ndarray:
    """Heads from `scores[sentence, word, head]`. The best heads mostly form a tree already."""
    heads = scores.argmax(2)
    words = np.arange(heads.shape[1]) < np.array(lengths)[:, None]
    words[:, 0] = False
    heads[~words] = 0
    ancestors = heads
    for _ in range(heads.shape[1].bit_length()):
        ancestors = np.take_along_axis(ancestors, ancestors, 1)
    faulty = ancestors.any(1)
    if not several_roots:
        faulty |= (words & (heads == 0)).sum(1) != 1
    search = chuliu_edmonds if several_roots else chuliu_edmonds_one_root
    for index in np.flatnonzero(faulty):
        length = lengths[index]
        heads[index, :length] = search(scores[index, :length, :length])
    return heads
