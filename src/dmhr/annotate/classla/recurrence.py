"""An LSTM over packed sequences, whose inputs are already multiplied by their weights."""

from collections.abc import Callable

import torch
from torch import Tensor

Layer = Callable[[Tensor], Tensor]


def step(gates: Tensor, cell: Tensor) -> tuple[Tensor, Tensor]:
    """The next output and cell, from gates in the order of `torch.nn.LSTM`."""
    enter, forget, candidate, leave = gates.chunk(4, 1)
    cell = torch.addcmul(forget.sigmoid() * cell, enter.sigmoid(), candidate.tanh())
    return leave.sigmoid() * cell.tanh(), cell


def recur(
    gates: Tensor, sizes: list[int], recurrent: Layer, start: tuple[Tensor, Tensor], backward: bool
) -> Tensor:
    """Outputs of one direction. `sizes` counts the sequences that reach each position."""
    first_output, first_cell = (state.expand(sizes[0], -1) for state in start)
    output, cell = first_output[:0], first_cell[:0]
    order = -1 if backward else 1
    outputs = []
    for now in gates.split(sizes)[::order]:
        running, wanted = len(output), len(now)
        if wanted > running:
            output = torch.cat([output, first_output[running:wanted]])
            cell = torch.cat([cell, first_cell[running:wanted]])
        elif wanted < running:
            output, cell = output[:wanted], cell[:wanted]
        output, cell = step(recurrent(output).add_(now), cell)
        outputs.append(output)
    return torch.cat(outputs[::order])
