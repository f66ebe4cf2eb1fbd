"""A pipeline's floret vectors: any string is the mean of its letter sequences' rows."""

from pathlib import Path

import numpy as np

from dmhr.annotate.spacy.hashes import murmur3, unpacked_hashes
from dmhr.core.arrays import offsets
from dmhr.core.files import read_json
from dmhr.errors import InputError
from dmhr.kernels.layers import summed_rows

_BYTES_PER_KEY = 16  # that `murmur3` gives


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
        used_per_key = self._options["hash_count"]
        keys_per_word = np.fromiter(map(len, hashes), np.int64, len(hashes)) // _BYTES_PER_KEY
        rows_per_word = keys_per_word * used_per_key
        used_hashes = unpacked_hashes(b"".join(hashes))[:, :used_per_key].ravel()
        rows = used_hashes % np.uint32(len(self._table))
        sums = summed_rows(self._table, rows, offsets(rows_per_word))
        sums /= rows_per_word[:, None].astype(np.float32)
        return sums
