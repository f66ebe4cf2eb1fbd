"""Scaling, centring and whitening dense rows. A zero row stays zero."""

import numpy as np

# The mean of fewer words would hold too much of their own meaning.
_SMALLEST_GROUP = 20
# As a share of the largest variance. Weaker directions are noise, which whitening would magnify.
_LEAST_VARIANCE = 1e-3


def unit(vectors: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


def centred(vectors: np.ndarray, groups: np.ndarray | None = None) -> np.ndarray:
    """Without the direction that all words share, or all words of one group."""
    vectors = unit(vectors)
    present = np.asarray(vectors.any(axis=1))
    result = vectors - vectors.mean(axis=0, where=present[:, None])
    result[~present] = 0
    if groups is not None:
        for group in np.unique(groups):
            members = (groups == group) & present
            if np.count_nonzero(members) >= _SMALLEST_GROUP:
                result[members] = vectors[members] - vectors[members].mean(axis=0)
    return unit(result)


def whitened(vectors: np.ndarray, sample: np.ndarray, power: float) -> np.ndarray:
    """Each principal direction of the `sample` rows, divided by its variance to this power."""
    if not power or len(sample) < 2 * vectors.shape[1]:  # too few rows to estimate them
        return vectors
    variances, directions = np.linalg.eigh((sample.T @ sample).astype(np.float64))
    scale = np.maximum(variances / variances[-1], _LEAST_VARIANCE) ** -power
    return unit(vectors @ ((directions * scale) @ directions.T).astype(np.float32))
