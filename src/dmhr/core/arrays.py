"""Small array idioms that several stages share."""

from collections.abc import Callable, Sequence
from typing import Any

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


def stable_order(*columns: np.ndarray) -> np.ndarray:
    """Sorts by whole numbers from zero up, the first column first. Faster than `np.lexsort`."""
    size = len(columns[0])
    spare, order, waiting = size.bit_length(), None, list(columns)
    while waiting:
        # As many columns as fit beside the row's number are sorted as one.
        keys, used = np.arange(size, dtype=np.uint64), spare
        while waiting and used + (bits := int(waiting[-1].max(initial=0)).bit_length()) <= 64:
            column = waiting.pop() if order is None else waiting.pop()[order]
            keys |= column.astype(np.uint64) << np.uint64(used)
            used += bits
        if used == spare and waiting:
            raise OverflowError("too many rows, or too large numbers, to sort")
        keys.sort()
        step = (keys & np.uint64(2**spare - 1)).view(np.int64)
        order = step if order is None else order[step]
    assert order is not None
    return order


def first_rows(keys: Sequence[Callable[[Any], np.ndarray]], wanted: int) -> np.ndarray:
    """The first rows in the order of several keys, each of which gives the values of any rows.

    Only the first key is asked for all rows, and the next only for those that tie at the edge.
    """
    sure: list[np.ndarray] = []
    rows, left = None, wanted
    for key in keys:
        values = key(slice(None) if rows is None else rows)
        if len(values) <= left:
            rows = np.arange(len(values)) if rows is None else rows
            break
        edge = np.partition(values, left - 1)[left - 1]
        near = np.flatnonzero(values <= edge)
        ahead, near = values[near] < edge, near if rows is None else rows[near]
        sure.append(near[ahead])
        rows, left = near[~ahead], left - len(sure[-1])
    found = np.sort(np.concatenate([*sure, np.asarray(rows)[:left]]))
    return found[np.lexsort([key(found) for key in reversed(keys)])]
