"""Arcs between the tokens of a batch of trees."""

from typing import NamedTuple

import numpy as np


class Arcs(NamedTuple):
    """Occurrences of one kind of link, as rows. `via` is the word that names a lexicalised one."""

    kind: str
    head: np.ndarray
    dependent: np.ndarray
    via: np.ndarray | None = None

    def take(self, chosen: np.ndarray) -> "Arcs":
        # Row numbers are several times as fast as a mask whose values come at random.
        rows = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
        via = None if self.via is None else self.via[rows]
        return Arcs(self.kind, self.head[rows], self.dependent[rows], via)

    def with_dependent(self, wanted: np.ndarray) -> "Arcs":
        return self.take(wanted[self.dependent])

    def between(self, wanted: np.ndarray) -> "Arcs":
        """The arcs that join two different tokens, both of them wanted."""
        return self.take(wanted[self.head] & wanted[self.dependent] & (self.head != self.dependent))


def arcs(
    kind: str,
    where: np.ndarray,
    head: np.ndarray,
    dependent: np.ndarray | None = None,
    via: np.ndarray | None = None,
) -> Arcs:
    """An arc for each token that passes `where`. The token is the dependent unless one is given."""
    rows = np.flatnonzero(where)
    return Arcs(
        kind,
        head[rows],
        rows if dependent is None else dependent[rows],
        None if via is None else via[rows],
    )


def matches(left: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every pair of indices (i, j) with left[i] == right[j]. The values are tokens' rows."""
    # Sorted, the right side has a run for each value.
    order = np.argsort(right, kind="stable")
    run_lengths = np.bincount(right, minlength=left.max(initial=0) + 1)
    run_starts = np.cumsum(run_lengths) - run_lengths
    # Each left index is paired with the whole run of its value.
    partners = run_lengths[left]
    first_pair = np.cumsum(partners) - partners
    left_index = np.repeat(np.arange(len(left)), partners)
    pair_to_run = run_starts[left] - first_pair
    right_index = order[np.arange(len(left_index)) + pair_to_run[left_index]]
    return left_index, right_index
