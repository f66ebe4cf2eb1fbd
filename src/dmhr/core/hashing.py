"""Stable identifiers and random streams, the same on every machine and in every process."""

from collections.abc import Iterable

import numpy as np
import xxhash

# What SplitMix64 adds to its state for each output.
STRIDE = 0x9E3779B97F4A7C15


def stable_ids(names: Iterable[str]) -> np.ndarray:
    return np.fromiter((xxhash.xxh3_64_intdigest(name.encode()) for name in names), np.uint64)


def mix(values: np.ndarray, seed: int = 0) -> np.ndarray:
    """Scramble 64-bit integers with SplitMix64, whose constants these are."""
    state = values + np.uint64((seed + 1) * STRIDE % 2**64)
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


def generator(seed: int, *purpose: object) -> np.random.Generator:
    """A random stream for one purpose, unaffected by what other streams have drawn."""
    return np.random.default_rng([seed, xxhash.xxh3_64_intdigest(repr(purpose).encode())])
