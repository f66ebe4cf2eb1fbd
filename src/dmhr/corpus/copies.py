"""Exact and near copies among documents, by MinHash over runs of three words."""

import zlib
from collections.abc import Iterable

import numpy as np

from dmhr.core.hashing import STRIDE, mix

HASHES = 64
NO_ORIGINAL = -1
# Documents are compared only if they agree in a whole band of this many hashes.
_BAND = 4
# Two documents are copies if they share this much of all their runs.
_SHARED = 0.7
# Each hash function multiplies by an odd number.
_FACTORS = mix(np.arange(1, HASHES + 1, dtype=np.uint64)) | np.uint64(1)
_BATCH = 20_000


def signature(forms: Iterable[str]) -> np.ndarray:
    """The signature of joined texts is the minimum of theirs."""
    words = " ".join(filter(str.isalnum, forms)).lower().encode().split()
    words += [b"", b""]  # so that every word starts a run
    ids = mix(np.fromiter(map(zlib.crc32, words), np.uint64, len(words)))
    runs = mix((ids[:-2] * np.uint64(STRIDE) + ids[1:-1]) * np.uint64(STRIDE) + ids[2:])
    least = np.full(HASHES, np.iinfo(np.uint64).max, np.uint64)
    for start in range(0, len(runs), _BATCH):
        hashes = _FACTORS[:, None] * runs[start : start + _BATCH]
        np.minimum(least, hashes.min(axis=1), out=least)
    return (least >> np.uint64(32)).astype(np.uint32)


def originals(signatures: np.ndarray, tokens: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """For each document, the one that it is a copy of, or `NO_ORIGINAL`.

    The longest is the original, and `keys` settle ties, so the order of the rows does not matter.
    `signatures` may lie on disk: only a few numbers for each document are held at once.
    """
    longest_first = np.lexsort((keys, -tokens))
    original_of = np.full(len(tokens), NO_ORIGINAL)
    for start in range(0, HASHES, _BAND):
        bands = _band_hashes(signatures[:, start : start + _BAND])[longest_first]
        _, first_in_bucket, bucket = np.unique(bands, return_index=True, return_inverse=True)
        leaders = longest_first[first_in_bucket[bucket]]
        is_undecided = original_of[longest_first] == NO_ORIGINAL
        followers = np.flatnonzero((leaders != longest_first) & is_undecided)
        for places in np.array_split(followers, len(followers) // _BATCH + 1):
            follower, leader = longest_first[places], leaders[places]
            alike = (signatures[follower] == signatures[leader]).mean(axis=1) >= _SHARED
            original_of[follower[alike]] = leader[alike]
    return original_of


def _band_hashes(band: np.ndarray) -> np.ndarray:
    """One hash for each row."""
    hashes = np.zeros(len(band), np.uint64)
    for column in np.array(band).T:
        hashes = mix(hashes + column)
    return hashes
