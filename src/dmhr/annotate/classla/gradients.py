"""Stand-ins for CLASSLA's layers that compute the same, with faster gradients on a CPU."""

from functools import partial
from typing import Any

import torch
from classla.models.common.char_model import CharacterModel
from torch import Tensor, nn
from torch.nn.functional import linear
from torch.nn.utils.rnn import PackedSequence, pack_padded_sequence, pack_sequence

from dmhr.annotate.classla.recurrence import recur

States = tuple[Tensor, Tensor]  # an LSTM's output and cell


def speed_up(model: nn.Module) -> None:
    for module in model.modules():
        if isinstance(module, nn.Bilinear):
            module.forward = partial(_bilinear, module)  # type: ignore[method-assign]
        elif isinstance(module, CharacterModel):
            module.forward = partial(_character_model, module)
        elif isinstance(module, nn.LSTM) and module.weight_hh_l0.is_cpu:
            lstm = _padded_lstm if module.bidirectional else _packed_lstm
            module.forward = partial(lstm, module)  # type: ignore[method-assign,assignment]


def _bilinear(layer: nn.Bilinear, left: Tensor, right: Tensor) -> Tensor:
    products = left[:, :, None] * right[:, None, :]
    return linear(products.flatten(1), layer.weight.flatten(1), layer.bias)


def _character_model(
    model: Any,
    characters: Tensor,
    _mask: Tensor,
    place_in_text: list[int],
    sentence_lengths: list[int],
    word_lengths: Any,
) -> PackedSequence:
    """CLASSLA's character model, without padding. The words come longest first."""
    word_count = len(place_in_text)
    ids = pack_padded_sequence(characters, word_lengths, batch_first=True)
    inputs = PackedSequence(model.dropout(model.char_emb(ids.data)), ids.batch_sizes)
    start = (
        model.charlstm_h_init.expand(-1, word_count, -1).contiguous(),
        model.charlstm_c_init.expand(-1, word_count, -1).contiguous(),
    )
    outputs, _ = model.charlstm(inputs, word_lengths, start)
    states = outputs.data
    states = states * model.char_attn(model.dropout(states)).sigmoid()

    # A word's vector is the sum of its characters' weighted states.
    places = torch.tensor(place_in_text, device=states.device)
    word_of_state = torch.cat([places[:size] for size in ids.batch_sizes])
    words = states.new_zeros(word_count, states.shape[1]).index_add(0, word_of_state, states)
    packed_order = pack_sequence(list(torch.arange(word_count).split(sentence_lengths)))
    return PackedSequence(words[packed_order.data], packed_order.batch_sizes)


def _packed_lstm(
    layer: Any, inputs: PackedSequence, start: States
) -> tuple[PackedSequence, States]:
    """Torch slices its input at each step, and each slice's gradient is as large as the whole."""
    input_weight, recurrent_weight, input_bias, recurrent_bias = layer.all_weights[0]
    gates = linear(inputs.data, input_weight, input_bias + recurrent_bias)
    recurrent = partial(linear, weight=recurrent_weight)
    start_outputs, start_cells = start
    sizes = inputs.batch_sizes
    outputs = recur(
        gates, sizes.tolist(), recurrent, (start_outputs[0], start_cells[0]), backward=False
    )
    return PackedSequence(outputs, sizes), start  # nothing reads the final state


def _padded_lstm(
    layer: Any, inputs: PackedSequence, start: States
) -> tuple[PackedSequence, States]:
    """Torch's fused kernel takes no packed input, and sentences in a batch need little padding."""
    sizes = inputs.batch_sizes
    sentence_count = int(sizes[0])
    present = torch.arange(sentence_count) < sizes[:, None]  # by position and sentence
    position, sentence = present.nonzero().T
    position_from_end = present.sum(0)[sentence] - 1 - position
    halves = []
    # The backward direction runs forward over reversed sentences, so padding always comes last.
    for direction, time_step in enumerate([position, position_from_end]):
        padded_rows = time_step * sentence_count + sentence
        padded = inputs.data.new_zeros(present.numel(), layer.input_size)
        padded = padded.index_copy(0, padded_rows, inputs.data).unflatten(0, present.shape)
        outputs, _, _ = torch.lstm(
            padded,
            tuple(state[direction : direction + 1] for state in start),
            layer.all_weights[direction],
            has_biases=True,
            num_layers=1,
            dropout=0.0,
            train=True,
            bidirectional=False,
            batch_first=False,
        )
        halves.append(outputs.flatten(0, 1).index_select(0, padded_rows))
    return PackedSequence(torch.cat(halves, 1), sizes), start
