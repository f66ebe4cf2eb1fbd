"""CLASSLA's trained layers, rearranged for inference."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import linear

from dmhr.annotate.classla.recurrence import Layer, recur, step

Dense = Callable[[Tensor, Tensor | None], Layer]


def float_dense(weight: Tensor, bias: Tensor | None) -> Layer:
    return partial(linear, weight=weight, bias=bias)


def int8_dense(weight: Tensor, bias: Tensor | None) -> Layer:
    scales = weight.abs().amax(1).clamp_min(1e-8).double() / 127
    zeros = torch.zeros(len(weight), dtype=torch.long)
    rounded = torch.quantize_per_channel(weight.contiguous(), scales, zeros, 0, torch.qint8)
    packed = torch.ops.quantized.linear_prepack(rounded, bias)
    # Inputs get 7 bits, since 8 overflow on processors without VNNI instructions.
    return lambda inputs: torch.ops.quantized.linear_dynamic(inputs, packed, True)


def side_by_side(dense: Dense, layers: list[Any]) -> Layer:
    """Linear layers with the same input, as one product."""
    return dense(torch.cat([x.weight for x in layers]), torch.cat([x.bias for x in layers]))


class Packing:
    """Sentences, longest first, with all first words first, then all second words, and so on."""

    def __init__(self, lengths: list[int], device: torch.device) -> None:
        self.lengths = lengths
        counts = torch.tensor(lengths)
        present = torch.arange(lengths[0]) < counts[:, None]
        self.sizes = present.sum(0).tolist()
        # `grid[sentence, word]` is a packed row. Places past a sentence's end point to row 0.
        grid = torch.zeros(present.T.shape, dtype=torch.long)
        grid[present.T] = torch.arange(sum(lengths))
        self.grid, self.present = grid.T.contiguous().to(device), present.to(device)
        self.to_text = self.grid[self.present]
        self.from_text = self.to_text.argsort()


class Characters:
    """The character LSTM reads left to right, so words share the work on a common prefix."""

    def __init__(self, model: Any, dense: Dense) -> None:
        module = model.charmodel
        lstm = module.charlstm.lstm
        bias = lstm.bias_ih_l0 + lstm.bias_hh_l0
        self.gates = linear(module.char_emb.weight, lstm.weight_ih_l0, bias)
        self.recurrent = dense(lstm.weight_hh_l0, None)
        self.start = module.charlstm_h_init[0], module.charlstm_c_init[0]
        self.attention, self.project = module.char_attn, model.trans_char

    def __call__(self, words: list[list[int]]) -> Tensor:
        levels: list[dict[tuple[int, int], int]] = [{} for _ in range(max(map(len, words)))]
        endings: list[list[tuple[int, int]]] = [[] for _ in levels]
        for index, word in enumerate(words):
            node = 0
            for level, character in zip(levels, word, strict=False):
                node = level.setdefault((node, character), len(level))
            endings[len(word) - 1].append((index, node))
        output, cell = self.start
        total = torch.zeros_like(output)
        result = output.new_empty(len(words), output.shape[1])
        for level, ended in zip(levels, endings, strict=True):
            parents, characters = self._columns(list(level))
            gates = self.recurrent(output)[parents].add_(self.gates[characters])
            output, cell = step(gates, cell[parents])
            total = total[parents].addcmul_(output, self.attention(output).sigmoid())
            indices, nodes = self._columns(ended)
            result[indices] = total[nodes]
        return self.project(result)

    def _columns(self, pairs: list[tuple[int, int]]) -> Tensor:
        flat = torch.tensor(list(chain(*pairs)), dtype=torch.long, device=self.gates.device)
        return flat.view(-1, 2).T


class HighwayLayer:
    """One layer of the sentence encoder: an LSTM in each direction, and a gated bypass."""

    def __init__(self, stack: Any, index: int, outputs: Tensor, cells: Tensor, dense: Dense):
        self.bypass = side_by_side(dense, [stack.gate[index], stack.highway[index]])
        self.directions = [
            (dense(w_in, b_in + b_out), dense(w_out, None), (outputs[row], cells[row]))
            for row, (w_in, w_out, b_in, b_out) in enumerate(
                stack.lstm[index].lstm.all_weights, 2 * index
            )
        ]

    def __call__(self, inputs: Tensor, sizes: list[int]) -> Tensor:
        halves = [
            recur(project(inputs), sizes, recurrent, start, bool(backward))
            for backward, (project, recurrent, start) in enumerate(self.directions)
        ]
        gate, highway = self.bypass(inputs).chunk(2, 1)
        return torch.cat(halves, 1).addcmul_(gate.sigmoid_(), highway.tanh_())


class Encoder:
    def __init__(self, stack: Any, outputs: Tensor, cells: Tensor, dense: Dense) -> None:
        self.layers = [
            HighwayLayer(stack, i, outputs, cells, dense) for i in range(stack.num_layers)
        ]

    def __call__(self, inputs: Tensor, packing: Packing) -> Tensor:
        """Word states in text order, from inputs in text order."""
        states = inputs[packing.from_text]
        for layer in self.layers:
            states = layer(states, packing.sizes)
        return states[packing.to_text]
