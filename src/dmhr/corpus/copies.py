"""Exact and near copies among documents, by MinHash over runs of three words."""

import zlib
from collections.abc import Iterable

import numpy as np

from dmhr.core.hashing import STRIDE, mix

HASHES = 64
_BAND = 4
# Two documents are copies if they share this much of all their runs.
_SHARED = 0.7
_FACTORS = mix(np.arange(1, HASHES + 1, dtype=np.uint64)) | np.uint64(1)
_STEP = 20_000


def signature(forms: Iterable[str]) -> np.ndarray:
    """The signature of joined texts is the minimum of theirs."""
    words = " ".join(filter(str.isalnum, forms)).lower().encode().split() + [b"", b""]
    ids = mix(np.fromiter(map(zlib.crc32, words), np.uint64, len(words)))
    runs = mix((ids[:-2] * np.uint64(STRIDE) + ids[1:-1]) * np.uint64(STRIDE) + ids[2:])
    least = np.full(HASHES, 2**64 - 1, np.uint64)
    for start in range(0, len(runs), _STEP):
        np.minimum(least, (_FACTORS[:, None] * runs[start : start + _STEP]).min(axis=1), out=least)
    return (least >> np.uint64(32)).astype(np.uint32)


def originals(signatures: np.ndarray, tokens: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """For each document, the one that it is a copy of, or -1.

    The longest is the original, and `keys` settle ties, so the order of the rows does not matter.
    `signatures` may lie on disk: only a few numbers for each document are held at once.
    """
    order, found = np.lexsort((keys, -tokens)), np.full(len(tokens), -1)
    for start in range(0, HASHES, _BAND):
        band = np.zeros(len(tokens), np.uint64)
        for column in np.array(signatures[:, start : start + _BAND]).T:
            band = mix(band + column)
        _, first, bucket = np.unique(band[order], return_index=True, return_inverse=True)
        leader = order[first[bucket]]
        later = np.flatnonzero((leader != order) & (found[order] < 0))
        for places in np.array_split(later, len(later) // _STEP + 1):
            own, other = order[places], leader[places]
            alike = (signatures[own] == signatures[other]).mean(axis=1) >= _SHARED
            found[own[alike]] = other[alike]
    return found
