"""MurmurHash64A, by which spaCy numbers its strings."""

import numpy as np

from dmhr.kernels.compiling import compiled

_SEED = np.uint64(1)
_FACTOR = np.uint64(0xC6A4A7935BD1E995)
_SHIFT = np.uint64(47)
_BLOCK_BYTES = 8
_BYTE_BITS = 8


@compiled()
def murmur2(data: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """The hash of each span of the bytes."""
    hashes = np.empty(len(bounds) - 1, np.uint64)
    for number in range(len(hashes)):
        start, end = bounds[number], bounds[number + 1]
        state = _SEED ^ (np.uint64(end - start) * _FACTOR)
        for first in range(start, end, _BLOCK_BYTES):
            block = np.uint64(0)
            for place in range(first, min(first + _BLOCK_BYTES, end)):
                block |= np.uint64(data[place]) << np.uint64(_BYTE_BITS * (place - first))
            if first + _BLOCK_BYTES <= end:
                block *= _FACTOR
                block = (block ^ (block >> _SHIFT)) * _FACTOR
            state = (state ^ block) * _FACTOR
        state = (state ^ (state >> _SHIFT)) * _FACTOR
        hashes[number] = state ^ (state >> _SHIFT)
    return hashes
