"""Stand-ins for CLASSLA's layers that compute the same, with faster gradients on a CPU."""

from functools import partial
from typing import Any

import torch
from classla.models.common.char_model import CharacterModel
from torch import Tensor, nn
from torch.nn.functional import linear
from torch.nn.utils.rnn import PackedSequence, pack_padded_sequence, pack_sequence

from dmhr.annotate.classla.recurrence import recur

States = tuple[Tensor, Tensor]


def speed_up(model: nn.Module) -> None:
    for module in model.modules():
        if isinstance(module, nn.Bilinear):
            module.forward = partial(_bilinear, module)  # type: ignore[method-assign]
        elif isinstance(module, CharacterModel):
            module.forward = partial(_spell, module)
        elif isinstance(module, nn.LSTM) and module.weight_hh_l0.is_cpu:
            lstm = _padded_lstm if module.bidirectional else _packed_lstm
            module.forward = partial(lstm, module)  # type: ignore[method-assign,assignment]


def _bilinear(layer: nn.Bilinear, left: Tensor, right: Tensor) -> Tensor:
    products = left[:, :, None] * right[:, None, :]
    return linear(products.flatten(1), layer.weight.flatten(1), layer.bias)


def _spell(
    model: Any, characters: Tensor, _: Tensor, places: list[int], lengths: list[int], sizes: Any
) -> PackedSequence:
    """CLASSLA's character model, without padding. `places` puts the words back in text order."""
    ids = pack_padded_sequence(characters, sizes, batch_first=True)
    inputs = PackedSequence(model.dropout(model.char_emb(ids.data)), ids.batch_sizes)
    start = (model.charlstm_h_init, model.charlstm_c_init)
    start = tuple(state.expand(-1, len(places), -1).contiguous() for state in start)
    states = model.charlstm(inputs, sizes, start)[0].data
    states = states * model.char_attn(model.dropout(states)).sigmoid()
    owners = torch.tensor(places, device=states.device)
    owners = torch.cat([owners[:size] for size in ids.batch_sizes])
    words = states.new_zeros(len(places), states.shape[1]).index_add(0, owners, states)
    order = pack_sequence(list(torch.arange(len(places)).split(lengths)))
    return PackedSequence(words[order.data], order.batch_sizes)


def _packed_lstm(
    layer: Any, inputs: PackedSequence, start: States
) -> tuple[PackedSequence, States]:
    """Torch slices its input at each step, and each slice's gradient is as large as the whole."""
    w_in, w_out, b_in, b_out = layer.all_weights[0]
    gates, sizes = linear(inputs.data, w_in, b_in + b_out), inputs.batch_sizes
    first = start[0][0], start[1][0]
    outputs = recur(gates, sizes.tolist(), partial(linear, weight=w_out), first, backward=False)
    return PackedSequence(outputs, sizes), start  # nothing reads the final state


def _padded_lstm(
    layer: Any, inputs: PackedSequence, start: States
) -> tuple[PackedSequence, States]:
    """Torch's fused kernel takes no packed input, and sentences in a batch need little padding."""
    sizes = inputs.batch_sizes
    present = torch.arange(int(sizes[0])) < sizes[:, None]
    position, sentence = present.nonzero().T
    halves = []
    for direction, times in enumerate([position, present.sum(0)[sentence] - 1 - position]):
        places = times * present.shape[1] + sentence
        padded = inputs.data.new_zeros(present.numel(), layer.input_size)
        padded = padded.index_copy(0, places, inputs.data).unflatten(0, present.shape)
        first = tuple(state[direction : direction + 1] for state in start)
        # With biases, one layer, no dropout, training, one direction, time first.
        options = (True, 1, 0.0, True, False, False)
        outputs = torch.lstm(padded, first, layer.all_weights[direction], *options)[0]
        halves.append(outputs.flatten(0, 1).index_select(0, places))
    return PackedSequence(torch.cat(halves, 1), sizes), start
