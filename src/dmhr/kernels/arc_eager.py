"""The moves of spaCy's greedy arc-eager parser, over a stack and a queue of tokens."""

from typing import NamedTuple

import numpy as np

from dmhr.kernels.compiling import compiled

# The kinds of move, by spaCy's numbers. A break starts a sentence, so it is never allowed.
_KINDS = 5
_SHIFT, _REDUCE, _LEFT, _RIGHT, _BREAK = range(_KINDS)
# As an index, this finds an array's last place, which is kept spare.
_NO_TOKEN = -1
_NO_MOVE = -1
# The top of an empty stack or queue. Looking up to two places below it finds no token.
_EMPTY = 2


class MoveScorer(NamedTuple):
    """The layers that score each move from the eight tokens in view."""

    absent: np.ndarray  # what each of the eight adds when there is no such token
    hidden_bias: np.ndarray
    upper: np.ndarray  # a row of weights for each move
    upper_bias: np.ndarray
    kinds: np.ndarray  # of each move


class _State(NamedTuple):
    heads: np.ndarray
    moves: np.ndarray  # that attached the tokens
    leftmost_child: np.ndarray
    rightmost_child: np.ndarray
    previous_sibling: np.ndarray
    was_put_back: np.ndarray
    stack: np.ndarray
    queue: np.ndarray
    allowed: np.ndarray  # for each kind of move
    hidden: np.ndarray


def parse(
    features: np.ndarray, scorer: MoveScorer, bounds: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each token's head, as a position in its sentence or 0, and the move that attached it."""
    size = len(features)
    state = _State(
        heads=np.full(size + 1, _NO_TOKEN),
        moves=np.full(size, _NO_MOVE),
        leftmost_child=np.full(size + 1, _NO_TOKEN),
        rightmost_child=np.full(size + 1, _NO_TOKEN),
        previous_sibling=np.full(size + 1, _NO_TOKEN),
        was_put_back=np.zeros(size + 1, bool),
        stack=np.full(size + _EMPTY + 1, _NO_TOKEN),
        queue=np.full(size + _EMPTY + 1, _NO_TOKEN),
        allowed=np.zeros(_KINDS, bool),
        hidden=np.empty_like(scorer.hidden_bias),
    )
    _make_moves(features, scorer, bounds, state)
    sentence_starts = np.repeat(bounds[:-1], np.diff(bounds))
    return np.maximum(state.heads[:size] - sentence_starts + 1, 0), state.moves


@compiled(fastmath=True)
def _make_moves(
    features: np.ndarray, scorer: MoveScorer, bounds: np.ndarray, state: _State
) -> None:
    """It makes no array and assigns to no slice, since either takes seconds to compile."""
    absent, hidden_bias, upper, upper_bias, kinds = scorer
    heads, moves, was_put_back = state.heads, state.moves, state.was_put_back
    leftmost_child, rightmost_child = state.leftmost_child, state.rightmost_child
    previous_sibling, stack, queue = state.previous_sibling, state.stack, state.queue
    allowed, hidden = state.allowed, state.hidden
    for sentence in range(len(bounds) - 1):
        start, end = bounds[sentence], bounds[sentence + 1]
        top, front = _EMPTY, _EMPTY + end - start
        for token in range(start, end):
            queue[_EMPTY + end - token] = token
        while top > _EMPTY or front > _EMPTY:
            word, coming = stack[top], queue[front]
            stack_has_more = top > _EMPTY + 1
            if word < 0:
                move, kind = _NO_MOVE, _SHIFT
            elif coming < 0:
                move, kind = _NO_MOVE, _REDUCE
            else:
                nearest = coming, queue[front - 1], word, stack[top - 1], stack[top - 2]
                children = leftmost_child[coming], leftmost_child[word], rightmost_child[word]
                for column in range(len(hidden)):
                    hidden[column] = hidden_bias[column]
                for slot, token in enumerate(nearest + children):
                    values = features[token][slot * len(hidden) :] if token >= 0 else absent[slot]
                    for column in range(len(hidden)):
                        hidden[column] += values[column]
                allowed[_SHIFT] = front > _EMPTY + 1 and not was_put_back[coming]
                allowed[_REDUCE] = stack_has_more
                allowed[_LEFT] = allowed[_RIGHT] = True
                move = _best_move(hidden, upper, upper_bias, kinds, allowed)
                kind = kinds[move]

            if kind == _RIGHT:
                heads[coming], moves[coming] = word, move
                previous_sibling[coming] = rightmost_child[word]
                rightmost_child[word] = coming
            elif kind == _LEFT:
                if heads[word] >= 0:  # the parser changes its mind
                    rightmost_child[heads[word]] = previous_sibling[word]
                heads[word], moves[word] = coming, move
                leftmost_child[coming] = word
                was_put_back[coming] = False
            elif kind == _REDUCE and heads[word] < 0 and stack_has_more:
                # A word that has no head yet goes back to the queue.
                front += 1
                queue[front] = word
                was_put_back[word] = True

            if kind in (_SHIFT, _RIGHT):
                top, front = top + 1, front - 1
                stack[top] = coming
            else:
                top -= 1


@compiled(fastmath=True)
def _best_move(
    hidden: np.ndarray, upper: np.ndarray, bias: np.ndarray, kinds: np.ndarray, allowed: np.ndarray
) -> int:
    width = upper.shape[1]
    # Maxout: the first piece takes the largest value of all pieces.
    for piece in range(width, len(hidden), width):
        other = hidden[piece:]
        for column in range(width):
            hidden[column] = max(hidden[column], other[column])
    best, highest = _NO_MOVE, np.float32(0)
    for move in range(len(kinds)):
        if allowed[kinds[move]]:
            score, weights = bias[move], upper[move]
            for column in range(width):
                score += hidden[column] * weights[column]
            if best < 0 or score > highest:
                best, highest = move, score
    return best
