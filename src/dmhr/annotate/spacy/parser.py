"""spaCy's greedy arc-eager parser, for sentences whose bounds are known."""

import json
from collections import deque
from pathlib import Path

import numpy as np
from numba import njit

from dmhr.annotate.spacy.files import layers, unpacked
from dmhr.kernels.product import PackedMatrix

_SHIFT, _REDUCE, _LEFT, _RIGHT = range(4)
# A crossing arc was trained as `label||label of the real head`, on a higher word.
_LIFTED = "||"


class ArcEagerParser:
    def __init__(self, folder: Path) -> None:
        lower, upper, narrow = (layer.weights for layer in layers(folder, "parser"))
        # From (feature, hidden, piece) to (feature, piece, hidden), and two layers into one.
        weights = lower["W"].swapaxes(1, 2).reshape(-1, lower["W"].shape[-1])
        self._weights = PackedMatrix((weights @ narrow["W"].astype(float)).T)
        features = len(lower["W"])
        offset = (weights @ narrow["b"].astype(float)).astype(np.float32).reshape(features, -1)
        self._absent = lower["pad"][0].swapaxes(1, 2).reshape(features, -1) - offset
        self._bias = lower["b"].T.ravel() + offset.sum(axis=0)
        self._upper = upper["W"], upper["b"]
        moves = [
            (int(kind), label)
            for kind, counts in sorted(
                json.loads(unpacked(folder / "parser/moves")["moves"]).items()
            )
            for label in sorted(counts, key=lambda label: (counts[label], label), reverse=True)
        ]
        self._kinds = np.array([kind for kind, _ in moves])
        self._labels = np.array([*(label for _, label in moves), "root"], object)
        self._is_lifted = np.array([_LIFTED in label for label in self._labels])

    def __call__(self, rows: np.ndarray, bounds: np.ndarray) -> tuple[list[int], list[str]]:
        """Each token's head, as a position in its sentence or 0, and its label."""
        features = self._weights.times(rows)
        found, moves = _parse(features, self._absent, self._bias, *self._upper, self._kinds, bounds)
        heads, labels = found.tolist(), self._labels[moves].tolist()
        for token in np.flatnonzero(self._is_lifted[moves]).tolist():
            start, end = bounds[np.searchsorted(bounds, token, "right") - 1 :][:2]
            labels[token], wanted = labels[token].split(_LIFTED)
            heads[token] = _real_head(heads[start:end], labels[start:end], token - start, wanted)
        return heads, labels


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


@njit(cache=True, nogil=True, fastmath=True)
def _best_move(
    state: np.ndarray, upper: np.ndarray, bias: np.ndarray, kinds: np.ndarray, allowed: np.ndarray
) -> int:
    width = upper.shape[1]
    for piece in range(width, len(state), width):
        other = state[piece:]
        for column in range(width):
            state[column] = max(state[column], other[column])
    best, highest = -1, np.float32(0)
    for move in range(len(kinds)):
        if allowed[kinds[move]]:
            score, weights = bias[move], upper[move]
            for column in range(width):
                score += state[column] * weights[column]
            if best < 0 or score > highest:
                best, highest = move, score
    return best


@njit(cache=True, nogil=True, fastmath=True)
def _parse(
    features: np.ndarray,
    absent: np.ndarray,
    bias: np.ndarray,
    upper: np.ndarray,
    upper_bias: np.ndarray,
    kinds: np.ndarray,
    bounds: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Each token's head and the move that attached it. -1 stands for no token, and is last."""
    size = len(features)
    heads, moves = np.full(size + 1, -1), np.full(size, -1)
    left, right, sibling = np.full(size + 1, -1), np.full(size + 1, -1), np.full(size + 1, -1)
    returned, allowed = np.zeros(size + 1, np.bool_), np.zeros(5, np.bool_)
    # Both grow from the third place, so that looking past their bottom finds no token.
    stack, queue = np.full(size + 3, -1), np.full(size + 3, -1)
    state = np.empty_like(bias)
    for sentence in range(len(bounds) - 1):
        start, end = bounds[sentence], bounds[sentence + 1]
        top, front = 2, 2 + end - start
        queue[3 : front + 1] = np.arange(end - 1, start - 1, -1)
        while top > 2 or front > 2:
            word, coming = stack[top], queue[front]
            if word < 0 or coming < 0:
                move, kind = -1, _SHIFT if word < 0 else _REDUCE
            else:
                seen = coming, queue[front - 1], word, stack[top - 1], stack[top - 2]
                state[:] = bias
                for slot, token in enumerate(seen + (left[coming], left[word], right[word])):
                    values = features[token][slot * len(state) :] if token >= 0 else absent[slot]
                    for column in range(len(state)):
                        state[column] += values[column]
                allowed[_SHIFT], allowed[_REDUCE] = front > 3 and not returned[coming], top > 3
                allowed[_LEFT] = allowed[_RIGHT] = True
                move = _best_move(state, upper, upper_bias, kinds, allowed)
                kind = kinds[move]
            if kind == _RIGHT:
                heads[coming], moves[coming] = word, move
                sibling[coming], right[word] = right[word], coming
            elif kind == _LEFT:
                if heads[word] >= 0:  # the parser changes its mind
                    right[heads[word]] = sibling[word]
                heads[word], moves[word] = coming, move
                left[coming], returned[coming] = word, False
            elif kind == _REDUCE and heads[word] < 0 and top > 3:
                front += 1
                queue[front], returned[word] = word, True
            if kind in (_SHIFT, _RIGHT):
                top, front = top + 1, front - 1
                stack[top] = coming
            else:
                top -= 1
        heads[start:end] = np.maximum(heads[start:end] - start + 1, 0)
    return heads[:size], moves
