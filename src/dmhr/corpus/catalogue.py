"""The kept documents of a part, and of the corpus: where each is from, and whether it is a copy."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from dmhr.core.files import StrPath, scratch_beside, write_text
from dmhr.core.hashing import stable_ids
from dmhr.core.parquet import parquet_writer
from dmhr.corpus.copies import HASHES, originals
from dmhr.corpus.drops import Drops

_OF_PART = pa.schema(
    {
        "document": pa.string(),
        "file": pa.string(),
        "url": pa.string(),
        "fields": pa.map_(pa.string(), pa.string()),
        "start": pa.string(),
        "sentences": pa.int64(),
        "tokens": pa.int64(),
        "signature": pa.binary(),
    }
)
_ADDED = ("source", "part", "copy_of")
_OF_CORPUS = pa.schema([*_OF_PART.remove(7), *((name, pa.string()) for name in _ADDED)])
_ROWS = 20_000


class Kept(NamedTuple):
    """What was kept of a passage, or of a whole document."""

    document: str
    file: str
    url: str
    fields: tuple[tuple[str, str], ...]
    start: str
    sentences: int
    tokens: int
    signature: bytes  # empty if copies are not sought


def add_kept(held: list[Kept], new: Kept) -> None:
    """The passages of a long document become one row."""
    if held and (old := held[-1]).document == new.document:
        both = [np.frombuffer(kept.signature, np.uint32) for kept in (old, new)]
        sizes = old.sentences + new.sentences, old.tokens + new.tokens
        held[-1] = Kept(*old[:5], *sizes, np.minimum(*both).tobytes())
    else:
        held.append(new)


class PartCatalogue:
    def __init__(self, writer: pq.ParquetWriter) -> None:
        self._writer = writer
        self._held: list[Kept] = []

    def add(self, kept: Kept) -> None:
        if len(self._held) >= _ROWS and self._held[-1].document != kept.document:
            self.flush()
        add_kept(self._held, kept)

    def flush(self) -> None:
        rows, self._held = [kept._asdict() for kept in self._held], []
        self._writer.write_table(pa.Table.from_pylist(rows, _OF_PART))


@contextmanager
def part_catalogue(path: StrPath) -> Iterator[PartCatalogue]:
    with parquet_writer(path, _OF_PART) as writer:
        catalogue = PartCatalogue(writer)
        yield catalogue
        catalogue.flush()


def _batches(paths: Sequence[StrPath], columns: list[str]) -> Iterator[tuple[int, pa.RecordBatch]]:
    for number, path in enumerate(paths):
        for batch in pq.ParquetFile(path).iter_batches(_ROWS, columns=columns):
            yield number, batch


def _copies(paths: Sequence[StrPath], scratch: Path) -> dict[int, str]:
    """The row of each copy, and its original's name."""
    tokens, keys, file = [], [], scratch / "signatures"
    with file.open("wb") as out:
        for _, batch in _batches(paths, ["document", "tokens", "signature"]):
            out.writelines(batch["signature"].to_pylist())
            tokens.append(batch["tokens"].to_numpy())
            keys.append(stable_ids(batch["document"].to_pylist()))
    if not file.stat().st_size:
        return {}
    signatures = np.memmap(file, np.uint32, "r").reshape(-1, HASHES)
    found = originals(signatures, np.concatenate(tokens), np.concatenate(keys))
    wanted, first = set(found.tolist()), 0
    names: dict[int, str] = {}
    for _, batch in _batches(paths, ["document"]):
        names |= {n: name for n, name in enumerate(batch[0].to_pylist(), first) if n in wanted}
        first += len(batch)
    return {row: names[found[row]] for row in np.flatnonzero(found >= 0).tolist()}


def write_catalogue(
    paths: Sequence[StrPath], parts: list[tuple[str, str]], path: StrPath, copy_list: StrPath
) -> None:
    """`parts` has the source and the part of each of `paths`. `copy_list` names the copies."""
    with scratch_beside(path) as scratch, parquet_writer(path, _OF_CORPUS) as writer:
        copies, first = _copies(paths, scratch), 0
        for number, batch in _batches(paths, _OF_PART.names[:-1]):
            rows = range(first, first := first + len(batch))
            added = [*([name] * len(rows) for name in parts[number]), list(map(copies.get, rows))]
            writer.write_table(pa.table([*batch.columns, *added], schema=_OF_CORPUS))
    write_text(copy_list, "".join(f"{copy['document']}\n" for copy in copies_in(path)))


def copies_in(catalogue: StrPath) -> list[dict]:
    return pq.read_table(catalogue, filters=pc.field("copy_of").is_valid()).to_pylist()


def count_copy(drops: Drops, copy: dict) -> None:
    drops.add("copy", 1, copy["sentences"], copy["tokens"])
    drops.add("kept", -1, -copy["sentences"], -copy["tokens"])
    drops.example("copy", f"{copy['document']} is like {copy['copy_of']}: {copy['start']}")
