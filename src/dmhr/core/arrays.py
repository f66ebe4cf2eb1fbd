"""Small array idioms that several stages share."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

_KEY_BITS = 64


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


def expanded_ranges(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The numbers of each range in turn."""
    lengths = ends - starts
    range_ends = lengths.cumsum()
    numbers = np.repeat(ends - range_ends, lengths)
    numbers += np.arange(len(numbers))
    return numbers


def row_ranges(indptr: np.ndarray, entries: int) -> list[tuple[int, int]]:
    """Cut the rows into consecutive ranges of about `entries` entries each."""
    cuts = np.searchsorted(indptr, np.arange(entries, indptr[-1], entries))
    bounds = np.unique([0, *cuts, len(indptr) - 1]).tolist()
    return list(pairwise(bounds))


def stable_order(*columns: np.ndarray) -> np.ndarray:
    """Sorts by whole numbers from zero up, the first column first. Faster than `np.lexsort`."""
    size = len(columns[0])
    # Each key has the row's number in its lowest bits, and above it as many columns as fit.
    row_bits = size.bit_length()
    waiting = list(columns)
    order, shifted = None, np.empty(size, np.uint64)
    while waiting:
        keys = np.arange(size, dtype=np.uint64)
        used_bits = row_bits
        while waiting:
            column_bits = int(waiting[-1].max(initial=0)).bit_length()
            if used_bits + column_bits > _KEY_BITS:
                break
            column = waiting.pop() if order is None else waiting.pop().take(order)
            keys |= np.left_shift(column, used_bits, out=shifted, dtype=np.uint64, casting="unsafe")
            used_bits += column_bits
        if waiting and used_bits == row_bits:
            raise OverflowError("too many rows, or too large numbers, to sort")
        keys.sort()
        keys &= np.uint64(2**row_bits - 1)
        order = keys.view(np.int64) if order is None else order.take(keys.view(np.int64))
    assert order is not None
    return order


def first_rows(keys: Sequence[Callable[[Any], np.ndarray]], wanted: int) -> np.ndarray:
    """The first rows in the order of several keys, each of which gives the values of any rows.

    Only the first key is asked for all rows, and the next only for those that tie at the edge.
    """
    certain: list[np.ndarray] = []
    tied = None  # at first, all rows are
    missing = wanted
    for key in keys:
        values = key(slice(None) if tied is None else tied)
        if len(values) <= missing:
            if tied is None:
                tied = np.arange(len(values))
            break
        edge = np.partition(values, missing - 1)[missing - 1]
        places = np.flatnonzero(values <= edge)
        rows = places if tied is None else tied[places]
        is_ahead = values[places] < edge
        certain.append(rows[is_ahead])
        tied = rows[~is_ahead]
        missing -= len(certain[-1])
    chosen = np.sort(np.concatenate([*certain, np.asarray(tied)[:missing]]))
    return chosen[np.lexsort([key(chosen) for key in reversed(keys)])]
