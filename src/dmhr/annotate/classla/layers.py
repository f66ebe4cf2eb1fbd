"""CLASSLA's trained layers, rearranged for inference."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import linear

from dmhr.annotate.classla.recurrence import Layer, recur, step

# Makes a linear layer from a weight and a bias: `float_dense` or `int8_dense`.
Dense = Callable[[Tensor, Tensor | None], Layer]
_LARGEST_INT8 = 127


def float_dense(weight: Tensor, bias: Tensor | None) -> Layer:
    return partial(linear, weight=weight, bias=bias)


def int8_dense(weight: Tensor, bias: Tensor | None) -> Layer:
    scales = weight.abs().amax(1).clamp_min(1e-8).double() / _LARGEST_INT8
    zero_points = torch.zeros(len(weight), dtype=torch.long)
    rounded = torch.quantize_per_channel(weight.contiguous(), scales, zero_points, 0, torch.qint8)
    packed = torch.ops.quantized.linear_prepack(rounded, bias)
    # Inputs get 7 bits, since 8 overflow on processors without VNNI instructions.
    return lambda inputs: torch.ops.quantized.linear_dynamic(inputs, packed, True)


def side_by_side(dense: Dense, layers: list[Any]) -> Layer:
    """Linear layers with the same input, as one product."""
    weight = torch.cat([layer.weight for layer in layers])
    bias = torch.cat([layer.bias for layer in layers])
    return dense(weight, bias)


class Packing:
    """Sentences, longest first, with all first words first, then all second words, and so on."""

    def __init__(self, lengths: list[int], device: torch.device) -> None:
        self.lengths = lengths
        present = torch.arange(lengths[0]) < torch.tensor(lengths)[:, None]
        self.sizes = present.sum(0).tolist()  # how many sentences reach each position
        rows_by_position = torch.zeros(present.T.shape, dtype=torch.long)
        rows_by_position[present.T] = torch.arange(sum(lengths))
        # `grid[sentence, word]` is a packed row. Places past a sentence's end point to row 0,
        # and `present` is false there.
        self.grid = rows_by_position.T.contiguous().to(device)
        self.present = present.to(device)
        # Indices that put packed rows in the text's order, and the text's rows in packed order.
        self.to_text = self.grid[self.present]
        self.from_text = self.to_text.argsort()


class _TrieLevel(NamedTuple):
    """The distinct prefixes of one length, which are the nodes of a trie of words."""

    nodes: dict[tuple[int, int], int]  # from a parent node and a character to the node's number
    word_ends: list[tuple[int, int]]  # each word of this length, and its node


def _trie(words: list[list[int]]) -> list[_TrieLevel]:
    levels = [_TrieLevel({}, []) for _ in range(max(map(len, words)))]
    for word_number, word in enumerate(words):
        node = 0
        for (nodes, _), character in zip(levels, word, strict=False):
            node = nodes.setdefault((node, character), len(nodes))
        levels[len(word) - 1].word_ends.append((word_number, node))
    return levels


class Characters:
    """The character LSTM reads left to right, so words share the work on a common prefix."""

    def __init__(self, model: Any, dense: Dense) -> None:
        module = model.charmodel
        lstm = module.charlstm.lstm
        bias = lstm.bias_ih_l0 + lstm.bias_hh_l0
        self.gates_of_character = linear(module.char_emb.weight, lstm.weight_ih_l0, bias)
        self.recurrent = dense(lstm.weight_hh_l0, None)
        self.start = module.charlstm_h_init[0], module.charlstm_c_init[0]
        self.attention = module.char_attn
        self.project = model.trans_char

    def __call__(self, words: list[list[int]]) -> Tensor:
        """A vector for each word, which is given as the ids of its characters."""
        # These three have a row for each node of the level in hand.
        output, cell = self.start
        weighted_sum = torch.zeros_like(output)
        word_vectors = output.new_empty(len(words), output.shape[1])
        for level in _trie(words):
            parents, characters = self._columns(list(level.nodes))
            gates = self.recurrent(output)[parents].add_(self.gates_of_character[characters])
            output, cell = step(gates, cell[parents])
            weighted_sum = weighted_sum[parents].addcmul_(output, self.attention(output).sigmoid())
            ended_words, last_nodes = self._columns(level.word_ends)
            word_vectors[ended_words] = weighted_sum[last_nodes]
        return self.project(word_vectors)

    def _columns(self, pairs: list[tuple[int, int]]) -> Tensor:
        device = self.gates_of_character.device
        flat = torch.tensor(list(chain.from_iterable(pairs)), dtype=torch.long, device=device)
        return flat.view(-1, 2).T


class _LstmDirection(NamedTuple):
    input_gates: Layer
    recurrent: Layer
    start: tuple[Tensor, Tensor]
    backward: bool

    def outputs(self, inputs: Tensor, sizes: list[int]) -> Tensor:
        return recur(self.input_gates(inputs), sizes, self.recurrent, self.start, self.backward)


class HighwayLayer:
    """One layer of the sentence encoder: an LSTM in each direction, and a gated bypass."""

    def __init__(
        self, stack: Any, index: int, start_outputs: Tensor, start_cells: Tensor, dense: Dense
    ) -> None:
        self.bypass = side_by_side(dense, [stack.gate[index], stack.highway[index]])
        self.directions = []
        for direction, weights in enumerate(stack.lstm[index].lstm.all_weights):
            input_weight, recurrent_weight, input_bias, recurrent_bias = weights
            start_row = 2 * index + direction
            self.directions.append(
                _LstmDirection(
                    input_gates=dense(input_weight, input_bias + recurrent_bias),
                    recurrent=dense(recurrent_weight, None),
                    start=(start_outputs[start_row], start_cells[start_row]),
                    backward=direction == 1,
                )
            )

    def __call__(self, inputs: Tensor, sizes: list[int]) -> Tensor:
        halves = [direction.outputs(inputs, sizes) for direction in self.directions]
        gate, highway = self.bypass(inputs).chunk(2, 1)
        return torch.cat(halves, 1).addcmul_(gate.sigmoid_(), highway.tanh_())


class SentenceEncoder:
    def __init__(
        self, stack: Any, start_outputs: Tensor, start_cells: Tensor, dense: Dense
    ) -> None:
        self.layers = [
            HighwayLayer(stack, index, start_outputs, start_cells, dense)
            for index in range(stack.num_layers)
        ]

    def __call__(self, inputs: Tensor, packing: Packing) -> Tensor:
        """Word states in text order, from inputs in text order."""
        states = inputs[packing.from_text]
        for layer in self.layers:
            states = layer(states, packing.sizes)
        return states[packing.to_text]
