"""The token table on disk: one Parquet row a token, in row groups of whole sentences."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from dmhr.core.files import StrPath, atomic
from dmhr.core.progress import tracked_files
from dmhr.errors import InputError
from dmhr.tokens.conll.reader import Reader
from dmhr.tokens.conll.spans import Span, spans_of_shard

TEXT = pa.dictionary(pa.int32(), pa.string())
SCHEMA = pa.schema(
    [
        ("document", pa.uint64()),  # 0: the input marks no documents
        ("paragraph", pa.uint64()),  # likewise
        ("position", pa.int32()),  # 1 starts a sentence
        ("form", TEXT),
        ("word", TEXT),
        ("tag", TEXT),
        ("head", pa.int32()),  # a position; 0 for a root, -1 without syntax
        ("label", TEXT),
    ]
)
ROW_GROUP_TOKENS = 1_000_000


def encode(
    conll_paths: Sequence[StrPath],
    parquet_path: StrPath,
    *,
    encoding: str = "utf-8",
    shard: int = 0,
    shards: int = 1,
    name: str = "",
    unique_ids: bool = False,
) -> dict[str, Any]:
    """Write one shard of CoNLL-U or CoNLL-X files as a token table, and return a summary.

    The shards' tables, joined in order, are the table of the unsharded input. `name` tells
    apart the documents without ids of sources whose files have the same names. With
    `unique_ids`, an id that recurs, even in another file, continues its document or paragraph;
    without, it opens a new one, unless the opening sentence is the same too.
    """
    reader = Reader(encoding, name, unique_ids)
    spans = spans_of_shard([Path(path) for path in conll_paths], encoding, shard, shards)
    sizes = [span.size for span in spans]
    tables = tracked_files("Encoding", sizes, lambda n, tell: reader.read(spans[n], tell))
    with atomic(parquet_path) as partial, parquet_writer(partial, SCHEMA) as writer:
        for group in _row_groups(tables):
            writer.write_table(group, row_group_size=len(group))
    return reader.summary()


def read_batches(parquet_path: StrPath, columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
    """The row groups, each column in one chunk. Every batch has dictionaries of its own."""
    with _opened(parquet_path) as file:
        for group in range(file.num_row_groups):
            yield file.read_row_group(group, columns, use_threads=False).combine_chunks()


def token_count(parquet_path: StrPath) -> int:
    with _opened(parquet_path) as file:
        return file.metadata.num_rows


@contextmanager
def _opened(parquet_path: StrPath) -> Iterator[pq.ParquetFile]:
    try:
        with pq.ParquetFile(parquet_path) as file:
            yield file
    except pa.ArrowInvalid as error:
        raise InputError(f"{parquet_path}: not a whole token table: {error}") from None


def read_conll(path: StrPath, encoding: str = "utf-8") -> tuple[pa.Table, dict[str, Any]]:
    """A small file's token table in memory, and its summary.

    An extra column, `sentence`, numbers the file's sentences from 0, skipped ones included.
    """
    reader = Reader(encoding)
    tables = list(reader.read(Span(Path(path))))
    empty = SCHEMA.append(pa.field("sentence", pa.int64())).empty_table()
    return _joined(tables or [empty]), reader.summary()


def parquet_writer(path: Path, schema: pa.Schema) -> pq.ParquetWriter:
    texts = [column.name for column in schema if column.type == TEXT]
    return pq.ParquetWriter(
        path,
        schema,
        compression="zstd",
        use_dictionary=texts,
        # Past this limit Parquet would spell out every string.
        dictionary_pagesize_limit=1 << 30,
        write_statistics=False,
    )


def _row_groups(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    waiting: list[pa.Table] = []
    size = 0
    for table in tables:
        if len(table):
            waiting.append(table.select(SCHEMA.names))
            size += len(table)
        if size >= ROW_GROUP_TOKENS:
            yield _joined(waiting)
            waiting, size = [], 0
    if waiting:
        yield _joined(waiting)


def _joined(tables: list[pa.Table]) -> pa.Table:
    return pa.concat_tables(tables).unify_dictionaries().combine_chunks()
