"""Choosing the example sentence of each tuple, in one pass over the corpus."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
from numba import njit

from dmhr.core.arrays import offsets
from dmhr.core.files import StrPath
from dmhr.core.hashing import stable_ids
from dmhr.core.progress import Progress
from dmhr.core.storage import writing
from dmhr.lookup.examples import tuple_keys
from dmhr.tensor.links.count import tuple_occurrences
from dmhr.tensor.links.tree import COLUMNS
from dmhr.tensor.tensor import Tensor
from dmhr.tokens.table import coded, read_batches, token_count

_BEST_LENGTH = 12
_PLACE_BITS = 48
_NONE = np.iinfo(np.int64).max


def index_examples(tensor: Tensor, tables: list[str], path: StrPath) -> None:
    """Store where each tuple's most readable sentence starts, counted in tokens of the corpus."""
    keys = np.concatenate(list(_tensor_keys(tensor)))
    keys.sort()
    best, groups = np.full(len(keys), _NONE), []
    sizes: list[int] = []
    progress = Progress("Finding examples", "tokens", sum(map(token_count, tables)))
    for number, table in enumerate(tables):
        for group, batch in enumerate(read_batches(table, COLUMNS)):
            if len(found := tuple_occurrences(batch)):
                parts = (coded(found, name) for name in ("head", "link", "dependent"))
                own = tuple_keys(*(stable_ids(names.to_pylist())[codes] for names, codes in parts))
                merit = _merit(batch, sum(sizes))[found["head_row"].to_numpy()]
                order = np.argsort(own)
                keep_lowest(keys, best, own[order], merit[order])
            groups.append((number, group))
            sizes.append(len(batch))
            progress.advance(len(batch))
    best &= 2**_PLACE_BITS - 1
    with writing(path, "example index") as out:
        out.strings("tables", [str(Path(table).relative_to(Path(path).parent)) for table in tables])
        out.array("keys", keys)
        out.array("places", best)
        out.array("groups", np.array(groups))
        out.array("group_starts", offsets(np.array(sizes)))


def _tensor_keys(tensor: Tensor) -> Iterator[np.ndarray]:
    words, links = stable_ids(tensor.words), stable_ids(tensor.links)
    for span, own in tensor.slices(4_000_000, "Indexing the tensor"):
        link = tensor.link[span]
        yield tuple_keys(words[own], links[link], words[tensor.other[span]])[link % 2 == 0]


def _merit(batch: pa.Table, before: int) -> np.ndarray:
    """For each token, a number that is lowest for the earliest sentence nearest the best length."""
    starts = np.flatnonzero(batch["position"].to_numpy() == 1)
    lengths = np.diff(starts, append=len(batch))
    penalty = np.minimum(np.abs(lengths - _BEST_LENGTH), 1000)
    return np.repeat(penalty << _PLACE_BITS | (starts + before), lengths)


@njit(cache=True, nogil=True)
def keep_lowest(keys: np.ndarray, best: np.ndarray, found: np.ndarray, merit: np.ndarray) -> None:
    """Lower `best` to `merit` at each found key's place. Both lists of keys are sorted.

    Hashes are spread evenly, so the gap from the last key predicts the place to within a few
    entries. A binary search would miss the cache more and more as the tensor grows.
    """
    if not len(keys):
        return
    density, last, place = len(keys) / 2.0**64, len(keys) - 1, 0
    for number, key in enumerate(found):
        if key > keys[place]:
            place = min(place + int((key - keys[place]) * density), last)
        while place > 0 and keys[place - 1] >= key:
            place -= 1
        while place < last and keys[place] < key:
            place += 1
        if keys[place] == key:
            best[place] = min(best[place], merit[number])
