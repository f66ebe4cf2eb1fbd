"""Small array idioms that several stages share."""

import numpy as np


def run_starts(*columns: np.ndarray) -> np.ndarray:
    """Where each run of equal rows begins."""
    changes = np.zeros(len(columns[0]), bool)
    changes[:1] = True
    for column in columns:
        changes[1:] |= column[1:] != column[:-1]
    return np.flatnonzero(changes)


def offsets(lengths: np.ndarray) -> np.ndarray:
    """Zero, then the running total: the `indptr` of rows with these lengths."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def row_ranges(indptr: np.ndarray, entries: int) -> list[tuple[int, int]]:
    """Cut the rows into consecutive ranges of about `entries` entries each."""
    cuts = np.searchsorted(indptr, np.arange(entries, indptr[-1], entries))
    bounds = np.unique([0, *cuts, len(indptr) - 1]).tolist()
    return list(zip(bounds, bounds[1:], strict=False))
