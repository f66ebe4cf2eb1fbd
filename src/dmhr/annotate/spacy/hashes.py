"""The two hashes by which spaCy finds a string's rows in its tables."""

from collections.abc import Iterable
from itertools import repeat

import numpy as np
from mmh3 import mmh3_x64_128_digest
from numba import njit

from dmhr.core.arrays import offsets

# Strings that spell one of spaCy's symbols have its number. These can occur in Croatian text.
_SYMBOLS = {
    **{"X": 101, "_": 456, "ID": 64, "POS": 74, "TAG": 75, "DEP": 76, "ADJ": 84, "ADP": 85},
    **{"ADV": 86, "AUX": 87, "DET": 90, "NUM": 93, "SYM": 99, "EOL": 102, "ORG": 383, "LOC": 385},
    **{"agent": 401, "aux": 405, "cc": 407, "cop": 411, "dep": 414, "det": 415, "mark": 423},
    **{"meta": 424, "neg": 425, "nn": 427, "num": 431, "obj": 434, "obl": 435, "prt": 444},
    **{"root": 449, "": 0},
}


def string_ids(strings: list[str]) -> np.ndarray:
    encoded = [string.encode() for string in strings]
    bounds = offsets(np.fromiter(map(len, encoded), np.int64, len(encoded)))
    ids = _murmur2(np.frombuffer(b"".join(encoded), np.uint8), bounds)
    symbols = np.fromiter(map(_SYMBOLS.get, strings, repeat(-1)), np.int64, len(strings))
    return np.where(symbols >= 0, symbols.astype(np.uint64), ids)


def murmur3(keys: Iterable[bytes], seed: int) -> bytes:
    """Four 32-bit hashes of each key."""
    return b"".join(map(mmh3_x64_128_digest, keys, repeat(seed)))


def table_rows(ids: np.ndarray, seed: int, rows: int) -> np.ndarray:
    """The four rows of an embedding table that each id sums."""
    hashes = murmur3(ids.astype("<u8").view("V8").tolist(), seed)
    return np.frombuffer(hashes, "<u4").reshape(-1, 4) % np.uint32(rows)


@njit(cache=True, nogil=True)
def _murmur2(data: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """MurmurHash64A with the seed 1, of each span of the bytes."""
    factor, shift = np.uint64(0xC6A4A7935BD1E995), np.uint64(47)
    hashes = np.empty(len(bounds) - 1, np.uint64)
    for number in range(len(hashes)):
        start, end = bounds[number], bounds[number + 1]
        state = np.uint64(1) ^ np.uint64(end - start) * factor
        for first in range(start, end, 8):
            word = np.uint64(0)
            for place in range(first, min(first + 8, end)):
                word |= np.uint64(data[place]) << np.uint64(8 * (place - first))
            if first + 8 <= end:
                word *= factor
                word = (word ^ word >> shift) * factor
            state = (state ^ word) * factor
        state = (state ^ state >> shift) * factor
        hashes[number] = state ^ state >> shift
    return hashes
