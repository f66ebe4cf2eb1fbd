"""The words most like a word, among those of its part of speech."""

import math
from collections.abc import Collection, Iterator

import numpy as np

from dmhr.models.model import Model

# Similarities are rounded before they are ranked, so that rounding errors decide no order.
_DECIMALS = 6
_ROUNDING = 1e-6  # the last of those decimals
_SIMILARITIES_AT_ONCE = 20_000_000
_SAMPLED_PER_NEIGHBOUR = 100


def nearest(
    model: Model, words: list[str], top: int, names: Collection[str] = ()
) -> Iterator[tuple[str, list[tuple[str, float]]]]:
    """Each modelled word with its neighbours and their similarities, best first.

    `names` are neighbours only of one another.
    """
    rows = model.rows(words)
    rows = rows[rows >= 0]
    name_rows = model.rows(names)
    is_name = np.zeros(len(model.words), bool)
    is_name[name_rows[name_rows >= 0]] = True
    for pos in sorted(set(model.pos[rows].tolist())):
        targets = rows[model.pos[rows] == pos]
        candidates = np.flatnonzero(model.pos == pos)
        name_columns = np.flatnonzero(is_name[candidates])
        for row, scores in _similarities(model, targets, candidates):
            if not is_name[row]:
                scores[name_columns] = 0
            columns, best_scores = _best(scores, top)
            neighbours = [model.words[other] for other in candidates[columns].tolist()]
            yield model.words[row], list(zip(neighbours, best_scores.tolist(), strict=True))


def _similarities(
    model: Model, targets: np.ndarray, candidates: np.ndarray
) -> Iterator[tuple[int, np.ndarray]]:
    """Each target's row, with its similarity to each candidate. That to itself is set to 0."""
    batches = math.ceil(len(targets) * len(candidates) / _SIMILARITIES_AT_ONCE)
    for batch in np.array_split(targets, batches):
        similarities = model.compare(batch, candidates)
        similarities[np.arange(len(batch)), np.searchsorted(candidates, batch)] = 0
        yield from zip(batch, similarities, strict=True)


def _best(scores: np.ndarray, top: int) -> tuple[np.ndarray, np.ndarray]:
    """The positions and rounded values of the highest scores above zero."""
    # A sample of the scores gives a floor under the best, at a fraction of the cost of all.
    step = len(scores) // (_SAMPLED_PER_NEIGHBOUR * top) + 1
    sample = scores[::step]
    floor = np.partition(sample, -top)[-top] if len(sample) > top else 0
    contenders = np.flatnonzero(scores >= max(floor - _ROUNDING, _ROUNDING / 2))
    rounded = scores[contenders].round(_DECIMALS)
    order = np.argsort(-rounded, kind="stable")[:top]
    return contenders[order], rounded[order]


def among(model: Model, words: list[str]) -> Model:
    """The model with these words alone, as far as it has them."""
    rows = np.unique(model.rows(words))
    rows = rows[rows >= 0]
    present = [model.words[row] for row in rows]
    return Model(present, model.matrix[rows], model.norms[rows], model.similarity, model.column)
