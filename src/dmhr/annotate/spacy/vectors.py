"""A pipeline's floret vectors: any string is the mean of its letter sequences' rows."""

from pathlib import Path

import numpy as np
from numba import njit

from dmhr.annotate.spacy.hashes import murmur3
from dmhr.core.arrays import offsets
from dmhr.core.files import read_json
from dmhr.errors import InputError


class Vectors:
    def __init__(self, folder: Path) -> None:
        self._options = read_json(folder / "vocab" / "vectors.cfg")
        if self._options["mode"] != "floret":
            raise InputError(f"{folder} has no floret vectors, as hr_core_news_md and lg have")
        self._table = np.asarray(np.load(folder / "vocab" / "vectors", mmap_mode="r"))

    def _hashes_of(self, word: str) -> bytes:
        options = self._options
        marked = options["bow"] + word + options["eow"]
        sequences = [
            marked[start : start + size].encode()
            for size in range(options["minn"], options["maxn"] + 1)
            for start in range(len(marked) - size + 1)
        ]
        return murmur3([marked.encode(), *sequences], options["hash_seed"])

    def of(self, words: list[str]) -> np.ndarray:
        hashes = list(map(self._hashes_of, words))
        used = self._options["hash_count"]
        counts = np.fromiter(map(len, hashes), np.int64, len(hashes)) // 16 * used
        rows = np.frombuffer(b"".join(hashes), "<u4").reshape(-1, 4)[:, :used].ravel()
        sums = summed_rows(self._table, rows % np.uint32(len(self._table)), offsets(counts))
        sums /= counts[:, None].astype(np.float32)
        return sums


@njit(cache=True, nogil=True)
def summed_rows(table: np.ndarray, rows: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    sums = np.zeros((len(bounds) - 1, table.shape[1]), np.float32)
    for number in range(len(sums)):
        total = sums[number]
        for row in rows[bounds[number] : bounds[number + 1]]:
            values = table[row]
            for column in range(len(total)):
                total[column] += values[column]
    return sums
