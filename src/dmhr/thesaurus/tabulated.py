"""A sparse model whose similarities are computed once, for work that asks for each many times."""

from dataclasses import dataclass, field

import numpy as np

from dmhr.models.model import Model
from dmhr.models.neighbours import longest_first, strips

_MOST_SIMILARITIES = 300_000_000  # of four bytes each


@dataclass
class _Tabulated(Model):
    """It compares only words of one part of speech.

    `matrix` has each word's place in the square table of its part of speech.
    """

    tables: dict[str, np.ndarray] = field(default_factory=dict)

    def compare(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        table = self.tables[self.pos[rows[0]]]
        return table.take(self.matrix[rows] * len(table) + self.matrix[columns].T).astype(float)


def tabulated(model: Model) -> Model:
    """A dense model, which is quick as it is, or one with too many words, comes back unchanged."""
    tags, sizes = np.unique(model.pos, return_counts=True)
    if model.is_dense or (sizes**2).sum() > _MOST_SIMILARITIES:
        return model
    tables, places = {}, np.zeros(len(model.words), np.int64)
    for pos in tags.tolist():
        rows = np.flatnonzero(model.pos == pos)
        rows = rows[longest_first(model, rows)]
        places[rows] = np.arange(len(rows))
        tables[pos] = _table(model, rows)
    return _Tabulated(model.words, places[:, None], np.ones(len(places)), "table", tables=tables)


def _table(model: Model, rows: np.ndarray) -> np.ndarray:
    table = np.empty((len(rows), len(rows)), np.float32)
    for places, similarities in strips(model, rows, len(rows)):
        table[places, places.start :] = similarities
        table[places.stop :, places] = table[places, places.stop :].T
    return table
