"""The tuples of all shards, summed and numbered."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa

from dmhr.core import spill
from dmhr.core.arrays import run_starts, stable_order
from dmhr.core.files import StrPath
from dmhr.core.numbering import Numbering
from dmhr.core.progress import Progress
from dmhr.core.spill import Buckets, Growing, release_pages
from dmhr.core.storage import Stored, writing
from dmhr.errors import Unavailable
from dmhr.tokens.table import read_batches, token_count

_ARRAYS = ("head", "link", "dependent", "value")


@dataclass
class TupleCounts:
    """Each tuple once, head first, as numbers into the sorted `words` and `links`."""

    words: list[str]
    links: list[str]
    kinds: list[str]  # of each link
    head: np.ndarray
    link: np.ndarray
    dependent: np.ndarray
    value: np.ndarray

    def select(self, wanted: np.ndarray | slice) -> "TupleCounts":
        return replace(self, **{name: getattr(self, name)[wanted] for name in _ARRAYS})

    def parts(self) -> Iterator["TupleCounts"]:
        for start in range(0, len(self.head), spill.STEP):
            yield self.select(slice(start, start + spill.STEP))
            release_pages()

    def without(self, kind: str, scratch: StrPath | None = None) -> "TupleCounts":
        wanted = np.array(self.kinds) != kind
        kept = {name: Growing(getattr(self, name).dtype, scratch) for name in _ARRAYS}
        for part in self.parts():
            for name, array in kept.items():
                array.append(getattr(part, name)[wanted[part.link]])
        arrays: dict[str, Any] = {name: array.finished() for name, array in kept.items()}
        return replace(self, **arrays)

    def save(self, path: StrPath) -> None:
        with writing(path, "tuple count") as out:
            for name in ("words", "links", "kinds"):
                out.strings(name, getattr(self, name))
            for name in _ARRAYS:
                out.array(name, getattr(self, name))

    @classmethod
    def load(cls, path: StrPath) -> "TupleCounts":
        stored = Stored(path, "tuple count")
        words, links, kinds = map(stored.strings, ("words", "links", "kinds"))
        return cls(words, links, kinds, *map(stored.array, _ARRAYS))


def merge_shards(shards: list[str], scratch: StrPath | None = None) -> TupleCounts:
    tables = (table for shard in shards for table in read_batches(shard))
    return sum_tuples(tables, sum(map(token_count, shards)), np.int64, scratch)


def sum_tuples(
    tables: Iterable[pa.Table], rows: int, dtype: Any, scratch: StrPath | None
) -> TupleCounts:
    """Sum `rows` rows of `head link dependent kind count`, into no particular order."""
    words, links, kinds = Numbering(), Numbering(), dict[str, str]()
    buckets = Buckets.for_rows(rows, scratch, head="i4", link="i4", dependent="i4", value=dtype)
    progress = Progress("Summing", "tuples", 2 * rows)
    for table in tables:
        head, link, dependent, kind = (
            table[name].combine_chunks().dictionary_encode() for name in (*_ARRAYS[:3], "kind")
        )
        pairs = link.indices.to_numpy().astype(np.int64) << 32 | kind.indices.to_numpy()
        for pair in np.unique(pairs).tolist():
            name, own = link.dictionary[pair >> 32].as_py(), kind.dictionary[pair % 2**32].as_py()
            kinds[name] = min(kinds.get(name, own), own)
        head, link, dependent = (
            known.of(column.dictionary)[column.indices.to_numpy()]
            for known, column in ((words, head), (links, link), (words, dependent))
        )
        bucket = (head.view(np.uint32) + dependent.view(np.uint32)) % len(buckets)
        buckets.add(bucket, head, link, dependent, table["count"].to_numpy())
        progress.advance(len(table))
    if not words:
        raise Unavailable("the parses hold no tuples")
    (word_names, word_place), (link_names, link_place) = words.finished(), links.finished()
    summed = [Growing(own, scratch) for own in ("i4", "i4", "i4", dtype)]
    for *slots, value in buckets.drain():
        order = stable_order(*slots)
        slots = [slot[order] for slot in slots]
        starts = run_starts(*slots)
        for out, place, slot in zip(
            summed, (word_place, link_place, word_place), slots, strict=False
        ):
            out.append(place[slot[starts]])
        summed[-1].append(np.add.reduceat(value[order], starts))
        progress.advance(len(order))
    names = link_names.to_pylist()
    own_kinds = [kinds.get(name, "") for name in names]
    return TupleCounts(word_names.to_pylist(), names, own_kinds, *(a.finished() for a in summed))
