"""Scaling, centring and whitening dense rows. A zero row stays zero."""

import numpy as np

# The mean of fewer words would hold too much of their own meaning.
_SMALLEST_GROUP = 20


def unit(vectors: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


def centred(vectors: np.ndarray, groups: np.ndarray | None = None) -> np.ndarray:
    """Without the direction that all words share, or all words of one group."""
    vectors = unit(vectors)
    present = vectors.any(axis=1, keepdims=True)
    result = vectors - present * vectors.mean(axis=0, where=present)
    for group in () if groups is None else np.unique(groups):
        own = (groups == group) & present.ravel()
        if own.sum() >= _SMALLEST_GROUP:
            result[own] = vectors[own] - vectors[own].mean(axis=0)
    return unit(result)


def whitened(vectors: np.ndarray, sample: np.ndarray, power: float) -> np.ndarray:
    """Each principal direction of the `sample` rows, divided by its variance to this power."""
    if not power or len(sample) < 2 * vectors.shape[1]:  # too few rows to estimate them
        return vectors
    variances, directions = np.linalg.eigh((sample.T @ sample).astype(np.float64))
    scale = np.maximum(variances / variances[-1], 1e-3) ** -power
    return unit(vectors @ ((directions * scale) @ directions.T).astype(np.float32))
