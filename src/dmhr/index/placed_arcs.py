"""Arcs as the index stores them: between numbered words, at their places in the corpus."""

from typing import NamedTuple

import numpy as np


class PlacedArcs(NamedTuple):
    head: np.ndarray
    dependent: np.ndarray
    head_place: np.ndarray
    dependent_place: np.ndarray
    preposition_place: np.ndarray | None = None

    def take(self, chosen: np.ndarray) -> "PlacedArcs":
        return PlacedArcs._make(None if column is None else column[chosen] for column in self)

    def inverted(self) -> "PlacedArcs":
        return PlacedArcs(
            self.dependent, self.head, self.dependent_place, self.head_place, self.preposition_place
        )
