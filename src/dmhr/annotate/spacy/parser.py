"""spaCy's greedy arc-eager parser, for sentences whose bounds are known."""

import json
from collections import deque
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dmhr.annotate.spacy.files import layers, unpacked
from dmhr.kernels.arc_eager import MoveScorer, parse
from dmhr.kernels.product import PackedMatrix

# A crossing arc was trained as `label||label of the real head`, on a higher word.
_LIFTED = "||"


class _Move(NamedTuple):
    kind: int
    label: str


class ArcEagerParser:
    def __init__(self, folder: Path) -> None:
        lower, upper, narrow = (layer.weights for layer in layers(folder, "parser"))
        moves = _read_moves(folder)
        features = len(lower["W"])
        # From (feature, hidden, piece) to (feature, piece, hidden).
        weights = lower["W"].swapaxes(1, 2).reshape(-1, lower["W"].shape[-1])
        # The narrowing layer is linear, so it is folded into the lower one, and its bias too.
        self._weights = PackedMatrix((weights @ narrow["W"].astype(float)).T)
        folded_bias = (weights @ narrow["b"].astype(float)).astype(np.float32).reshape(features, -1)
        self._scorer = MoveScorer(
            absent=lower["pad"][0].swapaxes(1, 2).reshape(features, -1) - folded_bias,
            hidden_bias=lower["b"].T.ravel() + folded_bias.sum(axis=0),
            upper=upper["W"],
            upper_bias=upper["b"],
            kinds=np.array([move.kind for move in moves]),
        )
        # A token that no move attached has the move -1, and so the last label.
        self._labels = np.array([move.label for move in moves] + ["root"], object)
        self._is_lifted = np.array([_LIFTED in label for label in self._labels])

    def __call__(self, rows: np.ndarray, bounds: np.ndarray) -> tuple[list[int], list[str]]:
        """Each token's head, as a position in its sentence or 0, and its label."""
        head_array, moves = parse(self._weights.times(rows), self._scorer, bounds)
        heads, labels = head_array.tolist(), self._labels[moves].tolist()
        for token in np.flatnonzero(self._is_lifted[moves]).tolist():
            sentence = np.searchsorted(bounds, token, "right") - 1
            start, end = bounds[sentence], bounds[sentence + 1]
            labels[token], wanted = labels[token].split(_LIFTED)
            heads[token] = _real_head(heads[start:end], labels[start:end], token - start, wanted)
        return heads, labels


def _read_moves(folder: Path) -> list[_Move]:
    """In the order of the network's outputs: by kind, and then from the most frequent label."""
    counts_by_kind = json.loads(unpacked(folder / "parser/moves")["moves"])
    moves = []
    for kind, counts in sorted(counts_by_kind.items()):
        ranked = sorted(((count, label) for label, count in counts.items()), reverse=True)
        moves += [_Move(int(kind), label) for _, label in ranked]
    return moves


def _real_head(heads: list[int], labels: list[str], token: int, wanted: str) -> int:
    """The nearest word with the wanted label below the token's present head."""
    waiting = deque([heads[token]])
    while waiting:
        above = waiting.popleft()
        for child, head in enumerate(heads):
            if head == above and child != token:
                if labels[child] == wanted:
                    return child + 1
                waiting.append(child + 1)
    return heads[token]
