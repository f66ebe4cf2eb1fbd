"""The words most like a word, among those of its part of speech."""

from collections.abc import Collection, Iterator

import numpy as np

from dmhr.models.model import Model


def nearest(
    model: Model, words: list[str], top: int, names: Collection[str] = ()
) -> Iterator[tuple[str, list[tuple[str, float]]]]:
    """Each modelled word with its neighbours and their similarities, best first.

    `names` are neighbours only of one another.
    """
    rows, pos = model.rows(words), model.pos
    rows = rows[rows >= 0]
    is_name = np.fromiter(map(names.__contains__, model.words), bool)
    for tag in sorted(set(pos[rows].tolist())):
        own, columns = rows[pos[rows] == tag], np.flatnonzero(pos == tag)
        for batch in np.array_split(own, -(-len(own) * len(columns) // 20_000_000)):
            for row, scores in zip(batch, model.compare(batch, columns).round(6), strict=True):
                scores[np.searchsorted(columns, row)] = 0
                if not is_name[row]:
                    scores[is_name[columns]] = 0
                floor = np.partition(scores, -top)[-top] if len(scores) > top else 0
                best = np.flatnonzero((scores >= floor) & (scores > 0))
                best = best[np.argsort(-scores[best], kind="stable")[:top]]
                yield model.words[row], [(model.words[columns[n]], float(scores[n])) for n in best]


def among(model: Model, words: list[str]) -> Model:
    """The model with these words alone, as far as it has them."""
    rows = np.unique(model.rows(words))
    rows = rows[rows >= 0]
    own = [model.words[row] for row in rows]
    return Model(own, model.matrix[rows], model.norms[rows], model.similarity)
