"""The tuples of all shards, summed and numbered."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
from numpy.typing import DTypeLike

from dmhr.core import spill
from dmhr.core.arrays import run_starts, stable_order
from dmhr.core.files import StrPath
from dmhr.core.numbering import Numbering
from dmhr.core.progress import Progress
from dmhr.core.spill import Buckets, Growing, release_pages
from dmhr.core.storage import Stored, writing
from dmhr.errors import Unavailable
from dmhr.tokens.table import read_batches, token_count

_KIND = "tuple count"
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
        """The tuples, in pieces that fit in memory."""
        for start in range(0, len(self.head), spill.STEP):
            yield self.select(slice(start, start + spill.STEP))
            release_pages()

    def without(self, kind: str, scratch: StrPath | None = None) -> "TupleCounts":
        """The tuples whose links are of any other kind."""
        link_is_kept = np.array(self.kinds) != kind
        kept = _GrowingTuples(self.value.dtype, scratch)
        for part in self.parts():
            rest = part.select(link_is_kept[part.link])
            kept.append(rest.head, rest.link, rest.dependent, rest.value)
        return kept.finished(self.words, self.links, self.kinds)

    def save(self, path: StrPath) -> None:
        with writing(path, _KIND) as out:
            for name in ("words", "links", "kinds"):
                out.strings(name, getattr(self, name))
            for name in _ARRAYS:
                out.array(name, getattr(self, name))

    @classmethod
    def load(cls, path: StrPath) -> "TupleCounts":
        stored = Stored(path, _KIND)
        return cls(
            words=stored.strings("words"),
            links=stored.strings("links"),
            kinds=stored.strings("kinds"),
            head=stored.array("head"),
            link=stored.array("link"),
            dependent=stored.array("dependent"),
            value=stored.array("value"),
        )


class _GrowingTuples:
    """Tuples that are collected in scratch files."""

    def __init__(self, dtype: DTypeLike, scratch: StrPath | None) -> None:
        self._head = Growing("i4", scratch)
        self._link = Growing("i4", scratch)
        self._dependent = Growing("i4", scratch)
        self._value = Growing(dtype, scratch)

    def append(
        self, head: np.ndarray, link: np.ndarray, dependent: np.ndarray, value: np.ndarray
    ) -> None:
        self._head.append(head)
        self._link.append(link)
        self._dependent.append(dependent)
        self._value.append(value)

    def finished(self, words: list[str], links: list[str], kinds: list[str]) -> TupleCounts:
        return TupleCounts(
            words,
            links,
            kinds,
            head=self._head.finished(),
            link=self._link.finished(),
            dependent=self._dependent.finished(),
            value=self._value.finished(),
        )


def merge_shards(shards: list[str], scratch: StrPath | None = None) -> TupleCounts:
    tables = (table for shard in shards for table in read_batches(shard))
    return sum_tuples(tables, sum(map(token_count, shards)), np.int64, scratch)


def sum_tuples(
    tables: Iterable[pa.Table], rows: int, dtype: DTypeLike, scratch: StrPath | None
) -> TupleCounts:
    """Sum `rows` rows of `head link dependent kind count`, into no particular order."""
    words, links = Numbering(), Numbering()
    kind_of_link: dict[str, str] = {}
    buckets = Buckets.for_rows(rows, scratch, head="i4", link="i4", dependent="i4", value=dtype)
    progress = Progress("Summing", "tuples", 2 * rows)  # each row is dealt out, and then summed
    for table in tables:
        link_column = _encoded(table, "link")
        for name, kind in _distinct_pairs(link_column, _encoded(table, "kind")):
            # A lemma that is both a preposition and a verb gets the same kind in any order.
            kind_of_link[name] = min(kind_of_link.get(name, kind), kind)
        head = _numbered(_encoded(table, "head"), words)
        link = _numbered(link_column, links)
        dependent = _numbered(_encoded(table, "dependent"), words)
        bucket = (head.view(np.uint32) + dependent.view(np.uint32)) % len(buckets)
        buckets.add(bucket, head, link, dependent, table["count"].to_numpy())
        progress.advance(len(table))
    if not words:
        raise Unavailable("the parses hold no tuples")

    sorted_words, final_word = words.finished()
    sorted_links, final_link = links.finished()
    summed = _GrowingTuples(dtype, scratch)
    for head, link, dependent, value in buckets.drain():
        order = stable_order(head, link, dependent)
        head, link, dependent = head.take(order), link.take(order), dependent.take(order)
        starts = run_starts(head, link, dependent)
        summed.append(
            head=final_word.take(head.take(starts)),
            link=final_link.take(link.take(starts)),
            dependent=final_word.take(dependent.take(starts)),
            value=np.add.reduceat(value.take(order), starts),
        )
        progress.advance(len(order))
    link_names = sorted_links.to_pylist()
    kinds = [kind_of_link.get(name, "") for name in link_names]
    return summed.finished(sorted_words.to_pylist(), link_names, kinds)


def _encoded(table: pa.Table, column: str) -> pa.DictionaryArray:
    return table[column].combine_chunks().dictionary_encode()


def _numbered(column: pa.DictionaryArray, numbering: Numbering) -> np.ndarray:
    return numbering.of(column.dictionary).take(column.indices.to_numpy())


def _distinct_pairs(
    first: pa.DictionaryArray, second: pa.DictionaryArray
) -> Iterator[tuple[str, str]]:
    width = len(second.dictionary)
    keys = first.indices.to_numpy().astype(np.int64) * width + second.indices.to_numpy()
    occurs = np.zeros((len(first.dictionary), width), bool)
    occurs.ravel()[keys] = True
    first_codes, second_codes = np.nonzero(occurs)
    firsts, seconds = first.dictionary.take(first_codes), second.dictionary.take(second_codes)
    return zip(firsts.to_pylist(), seconds.to_pylist(), strict=True)
