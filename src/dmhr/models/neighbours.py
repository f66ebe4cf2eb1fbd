"""The words most like a word, among those of its part of speech."""

from collections.abc import Collection, Iterator

import numpy as np

from dmhr.models.model import Model

_ROUNDING = 1e-6


def nearest(
    model: Model, words: list[str], top: int, names: Collection[str] = ()
) -> Iterator[tuple[str, list[tuple[str, float]]]]:
    """Each modelled word with its neighbours and their similarities, best first.

    `names` are neighbours only of one another.
    """
    rows, pos = model.rows(words), model.pos
    rows = rows[rows >= 0]
    is_name = np.zeros(len(pos) + 1, bool)  # the last is for names that the model lacks
    is_name[model.rows(names)] = True
    for tag in sorted(set(pos[rows].tolist())):
        own, columns = rows[pos[rows] == tag], np.flatnonzero(pos == tag)
        for batch in np.array_split(own, -(-len(own) * len(columns) // 20_000_000)):
            similarities = model.compare(batch, columns)
            similarities[np.arange(len(batch)), np.searchsorted(columns, batch)] = 0
            common = ~is_name[columns]
            for row, scores in zip(batch, similarities, strict=True):
                if not is_name[row]:
                    scores *= common
                # Some of the scores give a floor under the best, at a fraction of the cost.
                some = scores[:: len(scores) // (100 * top) + 1]
                floor = np.partition(some, -top)[-top] if len(some) > top else 0
                best = np.flatnonzero(scores >= max(floor - _ROUNDING, _ROUNDING / 2))
                rounded = scores[best].round(6)
                order = np.argsort(-rounded, kind="stable")[:top]
                found = map(model.words.__getitem__, columns[best[order]].tolist())
                yield model.words[row], list(zip(found, rounded[order].tolist(), strict=True))


def among(model: Model, words: list[str]) -> Model:
    """The model with these words alone, as far as it has them."""
    rows = np.unique(model.rows(words))
    rows = rows[rows >= 0]
    own = [model.words[row] for row in rows]
    return Model(own, model.matrix[rows], model.norms[rows], model.similarity)
