"""CLASSLA's parser, which here labels only the arcs that it has chosen."""

from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import torch
from classla.models.common.chuliu_edmonds import chuliu_edmonds, chuliu_edmonds_one_root
from classla.models.common.vocab import ROOT_ID, VOCAB_PREFIX
from torch import Tensor
from torch.nn.functional import logsigmoid, pad, softplus

from dmhr.annotate.classla.batches import batches, distinct, longest_first
from dmhr.annotate.classla.layers import Characters, Dense, Packing, SentenceEncoder, side_by_side
from dmhr.annotate.conllu import DEPREL, FEATS, FORM, HEAD, LEMMA, UPOS, XPOS, Sentence

# Arcs labelled at once: their products with every label's matrix should stay in the cache.
_LABEL_ROWS = {"cpu": 128, "cuda": 8192}
_SPECIAL_LABELS = len(VOCAB_PREFIX)  # such as the padding; they come first, and are never chosen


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
        # The heads get a last column of ones, which picks up the weight's constant terms.
        return dependents.contiguous(), pad(heads, (0, 1), value=1)

    def all_pairs(self, states: Tensor, grid: Tensor) -> Tensor:
        dependents, heads = self.sides(states)
        return self.spread(dependents)[grid] @ heads[grid].mT

    def best_labels(self, states: Tensor, head_rows: Tensor) -> Tensor:
        dependents, heads = self.sides(states)
        batch_size = _LABEL_ROWS[states.device.type]
        arcs = zip(dependents.split(batch_size), heads[head_rows].split(batch_size), strict=True)
        best = []
        for dependent, head in arcs:
            by_label = self.spread(dependent).view(len(dependent), -1, head.shape[1])
            scores = by_label.mul_(head[:, None]).sum(2)
            best.append(scores[:, _SPECIAL_LABELS:].argmax(1))
        return torch.cat(best) + _SPECIAL_LABELS


class _Embedded(NamedTuple):
    """One input of the network."""

    vectors: Tensor  # one for each distinct value
    value_of_word: Tensor


class Parser:
    def __init__(self, model: Any, vector_words: Any, dense: Dense) -> None:
        self.model = model
        self.vocab = model.vocab
        self.vector_words = vector_words
        self.device = model.drop_replacement.device
        self.characters = Characters(model, dense) if hasattr(model, "charmodel") else None
        self.encoder = SentenceEncoder(
            model.parserlstm, model.parserlstm_h_init, model.parserlstm_c_init, dense
        )
        self.arc_scorer = Biaffine(model.unlabeled, dense)
        self.side_scorer = Biaffine(model.linearization, dense)
        self.distance_scorer = Biaffine(model.distance, dense)
        self.label_scorer = Biaffine(model.deprel, dense)
        self.several_roots = model.args.get("multi_root", False)

    def __call__(self, sentences: list[Sentence]) -> None:
        """Fill in HEAD and DEPREL."""
        rows: list[list[str] | None] = []
        lengths = []
        for sentence_rows in longest_first(sentences):
            rows.append(None)  # the root, which opens every sentence
            rows.extend(sentence_rows)
            lengths.append(len(sentence_rows) + 1)
        embedded = self._embedded_inputs(rows)
        label_names = self.vocab["deprel"]
        for words, packing in batches(lengths, self.device):
            inputs = torch.cat([part.vectors[part.value_of_word[words]] for part in embedded], 1)
            heads, labels = self._heads_and_labels(self.encoder(inputs, packing), packing)
            for row, head, label in zip(rows[words], heads, labels, strict=True):
                if row:
                    row[HEAD], row[DEPREL] = str(head), label_names.id2unit(label)

    def _embedded_inputs(self, rows: list[list[str] | None]) -> list[_Embedded]:
        model, vocab = self.model, self.vocab
        forms, form_of_word = self._distinct_values(rows, FORM)
        lemmas, lemma_of_word = self._distinct_values(rows, LEMMA)
        feats, feats_of_word = self._distinct_values(rows, FEATS)
        tags, tags_of_word = self._distinct_values(rows, UPOS, XPOS)

        lower_forms = [form.lower() for form in forms]
        pretrained = self._embed(model.pretrained_emb, self.vector_words.map(lower_forms))
        tag_vectors = self._embed(model.upos_emb, vocab["upos"].map([upos for upos, _ in tags]))
        tag_vectors += self._embed(model.xpos_emb, vocab["xpos"].map([xpos for _, xpos in tags]))
        # A FEATS value has an id for each feature, and each feature has its own embedding.
        feature_ids = vocab["feats"].map(feats)
        feature_vectors = [
            self._embed(embedding, [ids[feature] for ids in feature_ids])
            for feature, embedding in enumerate(model.ufeats_emb)
        ]
        embedded = [
            _Embedded(model.trans_pretrained(pretrained), form_of_word),
            _Embedded(self._embed(model.word_emb, vocab["word"].map(forms)), form_of_word),
            _Embedded(self._embed(model.lemma_emb, vocab["lemma"].map(lemmas)), lemma_of_word),
            _Embedded(tag_vectors, tags_of_word),
            _Embedded(torch.stack(feature_vectors).sum(0), feats_of_word),
        ]
        if self.characters:
            spellings = [[ROOT_ID]] + [vocab["char"].map(form) for form in forms]
            embedded.append(_Embedded(self.characters(spellings), form_of_word))
        return embedded

    def _distinct_values(
        self, rows: list[list[str] | None], *columns: int
    ) -> tuple[list[Any], Tensor]:
        """The columns' distinct values, and each word's number among them. 0 is the root's."""
        pick = itemgetter(*columns)
        values, value_of_word = distinct((pick(row) if row else None for row in rows), self.device)
        return values[1:], value_of_word

    def _embed(self, embedding: Any, ids: list[int]) -> Tensor:
        """The root's vector, and then those of `ids`."""
        return embedding(torch.tensor([ROOT_ID] + ids, device=self.device))

    def _heads_and_labels(self, states: Tensor, packing: Packing) -> tuple[list[int], list[int]]:
        grid = packing.from_text[packing.grid]  # the row of `states` for each sentence and word
        scores = self._arc_scores(states, grid, packing.present)
        trees = best_trees(scores.cpu().numpy(), packing.lengths, self.several_roots)
        heads = torch.from_numpy(trees).to(self.device)
        head_rows = grid.gather(1, heads)[packing.present]
        labels = self.label_scorer.best_labels(states, head_rows)
        return heads[packing.present].tolist(), labels.tolist()

    def _arc_scores(self, states: Tensor, grid: Tensor, present: Tensor) -> Tensor:
        """By sentence, word and head: the arc's score, and how likely its side and length are."""
        positions = torch.arange(grid.shape[1], device=self.device)
        head_offsets = positions[None, :] - positions[:, None]
        expected_distance = 1 + softplus(self.distance_scorer.all_pairs(states, grid))
        scores = self.arc_scorer.all_pairs(states, grid)
        scores += logsigmoid(self.side_scorer.all_pairs(states, grid) * head_offsets.sign())
        scores -= torch.log((head_offsets.abs() - expected_distance) ** 2 / 2 + 1)
        impossible = (head_offsets == 0) | ~present[:, None, :]  # the word itself, or padding
        return scores.masked_fill_(impossible, -torch.inf)


def best_trees(scores: np.ndarray, lengths: list[int], several_roots: bool) -> np.ndarray:
    """Heads from `scores[sentence, word, head]`. The best heads mostly form a tree already."""
    heads = scores.argmax(2)
    is_word = np.arange(heads.shape[1]) < np.array(lengths)[:, None]
    is_word[:, 0] = False  # the root
    heads[~is_word] = 0

    # Each round doubles the distance climbed, so every word of a tree ends at the root, 0.
    ancestors = heads
    for _ in range(heads.shape[1].bit_length()):
        ancestors = np.take_along_axis(ancestors, ancestors, 1)
    needs_search = ancestors.any(1)
    if not several_roots:
        needs_search |= np.count_nonzero(is_word & (heads == 0), axis=1) != 1

    search = chuliu_edmonds if several_roots else chuliu_edmonds_one_root
    for sentence in np.flatnonzero(needs_search):
        length = lengths[sentence]
        heads[sentence, :length] = search(scores[sentence, :length, :length])
    return heads
