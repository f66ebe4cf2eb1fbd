"""The inner loop of `models/skipgram.py`: one pass of gradient steps over some sentences."""

from typing import NamedTuple

import numpy as np

from dmhr.kernels.compiling import compiled
from dmhr.kernels.rows import add, clear, dot, exchange, prefetch

_SURE = 6  # beyond this score a pair teaches nothing, as in word2vec
# The logistic function, in this many steps on each side of zero.
_STEPS = 512
_SCORES = (np.arange(2 * _STEPS + 1) + 0.5) * _SURE / _STEPS - _SURE
_CHANCES = (1 / (1 + np.exp(-_SCORES))).astype(np.float32)
_WORDS_AHEAD = 2  # whose rows are fetched early

# The rows of `Network.work`: the word's vector, and its change by one context and by all.
WORK_ROWS = 3
_VECTOR, _CHANGE, _TOTAL_CHANGE = range(WORK_ROWS)


class Network(NamedTuple):
    inputs: np.ndarray
    outputs: np.ndarray
    work: np.ndarray
    part_starts: np.ndarray  # where each word's run of `parts` begins
    parts: np.ndarray  # the rows of `inputs` that are averaged for a word


class TrainingText(NamedTuple):
    words: np.ndarray
    bounds: np.ndarray  # of the sentences
    order: np.ndarray  # in which the sentences are read
    reach: np.ndarray  # each token's window


class Negatives(NamedTuple):
    table: np.ndarray  # shuffled words
    start: int
    per_context: int


@compiled(error_model="numpy")
def learn(
    width: tuple,
    network: Network,
    text: TrainingText,
    negatives: Negatives,
    first_rate: float,
    last_rate: float,
) -> None:
    """The steps stay in one function, since calls would count references to every array."""
    inputs, outputs, work, part_starts, parts = network
    words, bounds, order, reach = text
    table, cursor, per_context = negatives
    table_size = len(table)
    # The true context comes first, and then its negatives.
    targets = np.empty(per_context + 1, np.int32)
    step_sizes = np.empty(per_context + 1, np.float32)
    for number, sentence in enumerate(order):
        rate = np.float32(first_rate + (last_rate - first_rate) * number / len(order))
        start, end = bounds[sentence], bounds[sentence + 1]
        for place in range(start, end):
            cursor = (cursor + per_context) % table_size

            # Fetch what the next words will need.
            coming = words[min(place + _WORDS_AHEAD, end - 1)]
            for ahead in range(cursor + per_context, min(cursor + 2 * per_context, table_size)):
                prefetch(width, outputs, table[ahead])
            prefetch(width, outputs, coming)
            for part in range(part_starts[coming], part_starts[coming + 1]):
                prefetch(width, inputs, parts[part])

            # The word's vector is the mean of its parts.
            first_part, end_part = part_starts[words[place]], part_starts[words[place] + 1]
            clear(width, work, _VECTOR)
            clear(width, work, _TOTAL_CHANGE)
            for part in range(first_part, end_part):
                add(width, work, _VECTOR, inputs, parts[part], 1 / (end_part - first_part))

            drawn = cursor
            for near in range(max(place - reach[place], start), min(place + reach[place] + 1, end)):
                if near == place:
                    continue
                # Negatives are read backwards from the cursor, around the table's end.
                targets[0] = words[near]
                for slot in range(1, per_context + 1):
                    drawn = (drawn or table_size) - 1
                    targets[slot] = table[drawn]

                for slot in range(per_context + 1):
                    score = dot(width, work, _VECTOR, outputs, targets[slot])
                    is_context = slot == 0
                    step_sizes[slot] = 0
                    if abs(score) < _SURE and (is_context or targets[slot] != targets[0]):
                        chance = _CHANCES[int((score + _SURE) * (_STEPS / _SURE))]
                        step_sizes[slot] = (np.float32(is_context) - chance) * rate

                exchange(width, work, _VECTOR, work, _CHANGE, outputs, targets, step_sizes)
                add(width, work, _VECTOR, work, _CHANGE, 1)
                add(width, work, _TOTAL_CHANGE, work, _CHANGE, 1)

            for part in range(first_part, end_part):
                add(width, inputs, parts[part], work, _TOTAL_CHANGE, 1)
