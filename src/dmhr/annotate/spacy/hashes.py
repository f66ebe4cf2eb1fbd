"""The two hashes by which spaCy finds a string's rows in its tables."""

from collections.abc import Iterable
from itertools import repeat

import numpy as np
from mmh3 import mmh3_x64_128_digest

from dmhr.core.arrays import offsets
from dmhr.kernels.murmur import murmur2

HASHES_PER_KEY = 4

# Strings that spell one of spaCy's symbols have its number. These can occur in Croatian text.
_SYMBOLS = {
    "X": 101, "_": 456, "ID": 64, "POS": 74, "TAG": 75, "DEP": 76, "ADJ": 84, "ADP": 85,
    "ADV": 86, "AUX": 87, "DET": 90, "NUM": 93, "SYM": 99, "EOL": 102, "ORG": 383, "LOC": 385,
    "agent": 401, "aux": 405, "cc": 407, "cop": 411, "dep": 414, "det": 415, "mark": 423,
    "meta": 424, "neg": 425, "nn": 427, "num": 431, "obj": 434, "obl": 435, "prt": 444,
    "root": 449, "": 0,
}  # fmt: skip
_NO_SYMBOL = -1


def string_ids(strings: list[str]) -> np.ndarray:
    encoded = [string.encode() for string in strings]
    bounds = offsets(np.fromiter(map(len, encoded), np.int64, len(encoded)))
    ids = murmur2(np.frombuffer(b"".join(encoded), np.uint8), bounds)
    symbols = np.fromiter(map(_SYMBOLS.get, strings, repeat(_NO_SYMBOL)), np.int64, len(strings))
    return np.where(symbols == _NO_SYMBOL, ids, symbols.astype(np.uint64))


def murmur3(keys: Iterable[bytes], seed: int) -> bytes:
    """Four 32-bit hashes of each key."""
    return b"".join(map(mmh3_x64_128_digest, keys, repeat(seed)))


def table_rows(ids: np.ndarray, seed: int, rows: int) -> np.ndarray:
    """The four rows of an embedding table that each id sums."""
    keys = ids.astype("<u8").view("V8").tolist()  # each id's eight bytes
    return unpacked_hashes(murmur3(keys, seed)) % np.uint32(rows)


def unpacked_hashes(hashes: bytes) -> np.ndarray:
    """What `murmur3` gave, with a row for each key."""
    return np.frombuffer(hashes, "<u4").reshape(-1, HASHES_PER_KEY)
