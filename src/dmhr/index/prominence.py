"""The order of a sketch's relations. What a word governs says most about it, and comes first."""

from collections.abc import Iterable

import numpy as np

_WEIGHTS = {
    "genitive objects": 4.0,
    "dative objects": 4.0,
    "instrumental objects": 4.0,
    "objects": 4.0,
    # Nearly any verb has these, and much the same ones: *još*, *moći*.
    "adverbs": 0.5,
    "complement of": 0.05,
}
_WEIGHT_OF_PREPOSITION = 1.5  # `za + accusative`, but not its inverse


def relation_weights(names: Iterable[str]) -> np.ndarray:
    """For each relation, what its occurrences are multiplied by when relations are ranked."""
    return np.array([_weight(name) for name in names], float)


def _weight(name: str) -> float:
    is_preposition = " + " in name and not name.startswith("as ")
    return _WEIGHT_OF_PREPOSITION if is_preposition else _WEIGHTS.get(name, 1.0)
