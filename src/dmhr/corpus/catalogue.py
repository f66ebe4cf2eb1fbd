"""The documents of a part, and of the corpus: where each is from, and whether it is a copy."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from dmhr.core.files import StrPath, scratch_beside, write_text
from dmhr.core.hashing import stable_ids
from dmhr.core.parquet import parquet_writer
from dmhr.corpus.copies import HASHES, NO_ORIGINAL, originals
from dmhr.corpus.documents import Fields
from dmhr.corpus.drops import Drops

_PART_SCHEMA = pa.schema(
    {
        "document": pa.string(),
        "file": pa.string(),
        "url": pa.string(),
        "fields": pa.map_(pa.string(), pa.string()),
        "start": pa.string(),
        "sentences": pa.int64(),
        "tokens": pa.int64(),
        "search_only_sentences": pa.int64(),
        "search_only_tokens": pa.int64(),
        "signature": pa.binary(),
    }
)
_SHARED_FIELDS = [field for field in _PART_SCHEMA if field.name != "signature"]
_ADDED_FIELDS = [pa.field(name, pa.string()) for name in ("source", "part", "copy_of")]
_CORPUS_SCHEMA = pa.schema(_SHARED_FIELDS + _ADDED_FIELDS)
_BATCH_ROWS = 20_000
# Two people may well write the same greeting, so a shorter search-only document is no copy.
_FEWEST_TOKENS_OF_A_COPY = 20
_LONGER_THAN_ANY_DOCUMENT = 2**40


class ListedDocument(NamedTuple):
    """What is searchable of a passage, or of a whole document."""

    document: str
    file: str
    url: str
    fields: Fields
    start: str  # its first words
    sentences: int  # kept for the models
    tokens: int  # likewise
    search_only_sentences: int
    search_only_tokens: int
    signature: bytes  # empty if copies are not sought


def _joined(earlier: ListedDocument, later: ListedDocument) -> ListedDocument:
    # A document is described by its passages that have kept text, if there are any.
    telling = [passage for passage in (earlier, later) if passage.tokens] or [earlier, later]
    signatures = [np.frombuffer(passage.signature, np.uint32) for passage in telling]
    return telling[0]._replace(
        sentences=earlier.sentences + later.sentences,
        tokens=earlier.tokens + later.tokens,
        search_only_sentences=earlier.search_only_sentences + later.search_only_sentences,
        search_only_tokens=earlier.search_only_tokens + later.search_only_tokens,
        signature=np.min(signatures, axis=0).tobytes(),
    )


class PartCatalogue:
    def __init__(self, writer: pq.ParquetWriter) -> None:
        self._writer = writer
        self._held: list[ListedDocument] = []

    def add(self, listed: ListedDocument) -> None:
        """The passages of a long document become one row."""
        if self._held and self._held[-1].document == listed.document:
            self._held[-1] = _joined(self._held[-1], listed)
            return
        if len(self._held) >= _BATCH_ROWS:
            self.flush()
        self._held.append(listed)

    def flush(self) -> None:
        rows, self._held = [listed._asdict() for listed in self._held], []
        self._writer.write_table(pa.Table.from_pylist(rows, _PART_SCHEMA))


@contextmanager
def part_catalogue(path: StrPath) -> Iterator[PartCatalogue]:
    with parquet_writer(path, _PART_SCHEMA) as writer:
        catalogue = PartCatalogue(writer)
        yield catalogue
        catalogue.flush()


def _batches(paths: Sequence[StrPath], columns: list[str]) -> Iterator[pa.RecordBatch]:
    for path in paths:
        yield from pq.ParquetFile(path).iter_batches(_BATCH_ROWS, columns=columns)


def _copies(paths: Sequence[StrPath], scratch: Path) -> dict[int, str]:
    """The row of each copy, and its original's name."""
    signature_file = scratch / "signatures"
    sizes, keys = [], []
    with signature_file.open("wb") as file:
        for batch in _batches(paths, ["document", "tokens", "search_only_tokens", "signature"]):
            file.writelines(batch["signature"].to_pylist())
            sizes.append(batch.select(["tokens", "search_only_tokens"]))
            keys.append(stable_ids(batch["document"].to_pylist()))
    if not signature_file.stat().st_size:
        return {}
    signatures = np.memmap(signature_file, np.uint32, "r").reshape(-1, HASHES)
    kept, search_only = (column.to_numpy() for column in pa.Table.from_batches(sizes).columns)
    # A document without kept text ranks below all others, so it never displaces one of them.
    lengths = np.where(kept > 0, kept, search_only - _LONGER_THAN_ANY_DOCUMENT)
    original_of = originals(signatures, lengths, np.concatenate(keys))
    original_of[(kept == 0) & (search_only < _FEWEST_TOKENS_OF_A_COPY)] = NO_ORIGINAL
    names = _names(paths, set(original_of.tolist()))
    copies = np.flatnonzero(original_of != NO_ORIGINAL).tolist()
    return {row: names[original_of[row]] for row in copies}


def _names(paths: Sequence[StrPath], rows: set[int]) -> dict[int, str]:
    """The names of the documents in these rows."""
    batches = (batch["document"].to_pylist() for batch in _batches(paths, ["document"]))
    return {row: name for row, name in enumerate(chain.from_iterable(batches)) if row in rows}


def write_catalogue(
    paths: Sequence[StrPath], parts: list[tuple[str, str]], path: StrPath, copy_list: StrPath
) -> None:
    """`parts` has the source and the part of each of `paths`. `copy_list` names the copies."""
    with scratch_beside(path) as scratch, parquet_writer(path, _CORPUS_SCHEMA) as writer:
        copies = _copies(paths, scratch)
        first_row = 0
        for part_path, (source, part) in zip(paths, parts, strict=True):
            for batch in _batches([part_path], [field.name for field in _SHARED_FIELDS]):
                size = len(batch)
                copy_of = [copies.get(row) for row in range(first_row, first_row + size)]
                added = [[source] * size, [part] * size, copy_of]
                writer.write_table(pa.table(batch.columns + added, schema=_CORPUS_SCHEMA))
                first_row += size
    write_text(copy_list, "".join(f"{copy['document']}\n" for copy in copies_in(path)))


def copies_in(catalogue: StrPath) -> list[dict]:
    return pq.read_table(catalogue, filters=pc.field("copy_of").is_valid()).to_pylist()


def count_copy(drops: Drops, copy: dict) -> None:
    """Count a row of `copies_in` as left out, and move it from the kept to the dropped."""
    sentences = copy["sentences"] + copy["search_only_sentences"]
    drops.leave_out("copy", 1, sentences, copy["tokens"] + copy["search_only_tokens"])
    if not copy["tokens"]:
        return  # another filter has dropped it already
    drops.add("copy", 1, copy["sentences"], copy["tokens"])
    drops.add("kept", -1, -copy["sentences"], -copy["tokens"])
    drops.example("copy", f"{copy['document']} is like {copy['copy_of']}: {copy['start']}")
