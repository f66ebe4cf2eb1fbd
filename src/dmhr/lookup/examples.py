"""One corpus sentence for each tuple of the tensor."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from dmhr.arrays import offsets, row_ranges
from dmhr.files import StrPath
from dmhr.hashing import mix, stable_ids
from dmhr.progress import Progress
from dmhr.storage import Stored, writing
from dmhr.tensor.memory import INVERSE, Tensor

_BEST_LENGTH = 12
_PLACE_BITS = 48
_NONE = np.iinfo(np.int64).max


def _keys(head: np.ndarray, link: np.ndarray, dependent: np.ndarray) -> np.ndarray:
    return mix(mix(head) ^ link) ^ dependent


def index_examples(tensor: Tensor, tables: list[str], path: StrPath) -> None:
    """Store where each tuple's most readable sentence starts, counted in tokens of the corpus."""
    # Not at the top, since a look-up needs none of the grammar.
    from dmhr.links.count import tuple_occurrences
    from dmhr.tokens.table import read_batches
    from dmhr.vocabulary.build import coded

    keys = np.sort(np.concatenate(list(_tensor_keys(tensor))))
    best = np.full(len(keys), _NONE)
    groups, sizes, progress = [], [], Progress("Finding examples", "tokens")
    for number, table in enumerate(tables):
        for group, batch in enumerate(read_batches(table)):
            if len(found := tuple_occurrences(batch)):
                parts = (coded(found, name) for name in ("head", "link", "dependent"))
                own = _keys(*(stable_ids(names.to_pylist())[codes] for names, codes in parts))
                merit = _merit(batch, int(progress.done))[found["head_row"].to_numpy()]
                order = np.argsort(own)
                places = np.searchsorted(keys, own[order]) % len(keys)
                known = keys[places] == own[order]
                np.minimum.at(best, places[known], merit[order][known])
            groups.append((number, group))
            sizes.append(len(batch))
            progress.advance(len(batch))
    with writing(path, "example index") as out:
        out.strings("tables", [str(Path(table).relative_to(Path(path).parent)) for table in tables])
        out.array("keys", keys)
        out.array("places", best & (2**_PLACE_BITS - 1))
        out.array("groups", np.array(groups))
        out.array("group_starts", offsets(np.array(sizes)))


def _tensor_keys(tensor: Tensor) -> Iterable[np.ndarray]:
    words, links = stable_ids(tensor.words), stable_ids(tensor.links)
    for first, last in row_ranges(tensor.indptr, 4_000_000):
        span = slice(tensor.indptr[first], tensor.indptr[last])
        own = np.repeat(words[first:last], np.diff(tensor.indptr[first : last + 1]))
        link = tensor.link[span]
        yield _keys(own, links[link], words[tensor.other[span]])[link % 2 == 0]


def _merit(batch: pa.Table, before: int) -> np.ndarray:
    """For each token, a number that is lowest for the earliest sentence nearest the best length."""
    starts = np.flatnonzero(batch["position"].to_numpy() == 1)
    lengths = np.diff(starts, append=len(batch))
    penalty = np.minimum(np.abs(lengths - _BEST_LENGTH), 1000)
    return np.repeat(penalty << _PLACE_BITS | (starts + before), lengths)


class Examples:
    def __init__(self, path: StrPath) -> None:
        stored = Stored(path, "example index")
        self._tables = [Path(path).parent / name for name in stored.strings("tables")]
        self._keys, self._places, self._groups, self._starts = (
            stored.array(name) for name in ("keys", "places", "groups", "group_starts")
        )

    def sentences(self, tuples: Iterable[tuple[str, str, str]]) -> list[str]:
        """The example of each (word, link, word) of the tensor."""
        forward = [
            (other, link.removesuffix(INVERSE), word)
            if link.endswith(INVERSE)
            else (word, link, other)
            for word, link, other in tuples
        ]
        keys = _keys(*(stable_ids(row[slot] for row in forward) for slot in range(3)))
        places = self._places[np.searchsorted(self._keys, keys)]
        groups = np.searchsorted(self._starts, places, "right") - 1
        sentences = [""] * len(forward)
        for group in np.unique(groups):
            table, number = self._groups[group]
            batch = pq.ParquetFile(self._tables[table]).read_row_group(number, ["form", "position"])
            forms = batch["form"].combine_chunks()
            ends = np.append(np.flatnonzero(batch["position"].to_numpy() == 1), len(batch))
            for slot in np.flatnonzero(groups == group):
                start = places[slot] - self._starts[group]
                end = ends[np.searchsorted(ends, start, "right")]
                sentences[slot] = " ".join(forms[start:end].dictionary_decode().to_pylist())
        return sentences
