"""A finished decomposition, from which models of any smaller dimension are cut."""

from dataclasses import dataclass

import numpy as np

from dmhr.core.files import StrPath
from dmhr.core.storage import Stored, writing
from dmhr.errors import Unavailable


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
        u = self.vectors[:, :dimensions]
        # A word outside these dimensions has only rounding error for a direction.
        real = np.einsum("ij,ij->i", u, u) > 1e-14
        return u * (self.values[:dimensions] ** exponent).astype(np.float32) * real[:, None]

    def save(self, path: StrPath) -> None:
        with writing(path, "decomposition") as out:
            out.array("vectors", self.vectors)
            out.array("values", self.values)
            out.facts["contexts"] = self.contexts

    @classmethod
    def load(cls, path: StrPath) -> "Decomposition":
        stored = Stored(path, "decomposition")
        return cls(stored.array("vectors"), stored.array("values"), stored.facts["contexts"])
