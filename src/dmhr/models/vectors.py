"""Scaling and centring dense rows. A zero row stays zero."""

import numpy as np


def unit(vectors: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


def centred(vectors: np.ndarray) -> np.ndarray:
    """Without the direction that all words share, which mostly tells their frequency."""
    vectors = unit(vectors)
    present = vectors.any(axis=1, keepdims=True)
    return unit(vectors - present * vectors.mean(axis=0, where=present))
