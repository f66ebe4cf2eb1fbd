"""Texts of one length in tokens go together, so that no work is spent on padding."""

from itertools import groupby

import numpy as np


def batches_of_one_length(lengths: list[int], most_tokens: int) -> list[list[int]]:
    """The texts' numbers, in batches."""
    batches = []
    by_length = np.argsort(lengths, kind="stable").tolist()
    for length, group in groupby(by_length, lengths.__getitem__):
        numbers = list(group)
        size = max(most_tokens // max(length, 1), 1)
        batches += [numbers[start : start + size] for start in range(0, len(numbers), size)]
    return batches


def in_first_order(batches: list[list[int]], vectors: list[np.ndarray]) -> np.ndarray:
    """The vectors of all batches, in the order that their texts had."""
    return np.vstack(vectors)[np.argsort(np.concatenate(batches))]
