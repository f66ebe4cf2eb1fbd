"""A finished decomposition, from which models of any smaller dimension are cut."""

from dataclasses import dataclass

import numpy as np

from dmhr.core.files import StrPath
from dmhr.core.storage import Stored, writing
from dmhr.errors import Unavailable

# A word outside the dimensions has a shorter vector than this: only rounding error.
_LEAST_SQUARED_LENGTH = 1e-14


@dataclass
class Decomposition:
    vectors: np.ndarray  # U, a row for each word of the vocabulary
    values: np.ndarray  # Σ, largest first
    contexts: int

    def reduced(self, dimensions: int, exponent: float) -> np.ndarray:
        """U·Σ^exponent. The papers' LSA compares rows of U, which is an exponent of 0."""
        if dimensions > len(self.values):
            raise Unavailable(
                f"{dimensions} dimensions asked of {self.contexts} contexts and "
                f"{len(self.vectors)} words, which give {len(self.values)}"
            )
        leading = self.vectors[:, :dimensions]
        scaled = leading * (self.values[:dimensions] ** exponent).astype(np.float32)
        scaled[np.einsum("ij,ij->i", leading, leading) <= _LEAST_SQUARED_LENGTH] = 0
        return scaled

    def save(self, path: StrPath) -> None:
        with writing(path, "decomposition") as out:
            out.array("vectors", self.vectors)
            out.array("values", self.values)
            out.facts["contexts"] = self.contexts

    @classmethod
    def load(cls, path: StrPath) -> "Decomposition":
        stored = Stored(path, "decomposition")
        return cls(stored.array("vectors"), stored.array("values"), stored.facts["contexts"])
