"""An LSTM over packed sequences, whose inputs are already multiplied by their weights."""

from collections.abc import Callable

import torch
from torch import Tensor

Layer = Callable[[Tensor], Tensor]


def step(gates: Tensor, cell: Tensor) -> tuple[Tensor, Tensor]:
    """The next output and cell, from gates in the order of `torch.nn.LSTM`."""
    input_gate, forget_gate, candidate, output_gate = gates.chunk(4, 1)
    cell = torch.addcmul(forget_gate.sigmoid() * cell, input_gate.sigmoid(), candidate.tanh())
    return output_gate.sigmoid() * cell.tanh(), cell


def recur(
    gates: Tensor, sizes: list[int], recurrent: Layer, start: tuple[Tensor, Tensor], backward: bool
) -> Tensor:
    """Outputs of one direction. `sizes` counts the sequences that reach each position."""
    start_output, start_cell = (state.expand(sizes[0], -1) for state in start)
    output, cell = start_output[:0], start_cell[:0]
    positions = gates.split(sizes)
    outputs = []
    for gates_here in reversed(positions) if backward else positions:
        running, wanted = len(output), len(gates_here)
        if wanted > running:  # sequences begin here
            output = torch.cat([output, start_output[running:wanted]])
            cell = torch.cat([cell, start_cell[running:wanted]])
        elif wanted < running:  # sequences have ended
            output, cell = output[:wanted], cell[:wanted]
        output, cell = step(recurrent(output).add_(gates_here), cell)
        outputs.append(output)
    if backward:
        outputs.reverse()
    return torch.cat(outputs)
