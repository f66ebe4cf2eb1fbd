"""From CoNLL files to a token table."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from dmhr.config.sources import ReadOptions
from dmhr.core.files import StrPath
from dmhr.core.parquet import parquet_writer
from dmhr.core.progress import tracked_files
from dmhr.tokens.conll.pieces import pieces_of_shard
from dmhr.tokens.conll.reader import Reader
from dmhr.tokens.conll.sentences import Rewrite
from dmhr.tokens.conll.spans import Span, spans_of_shard
from dmhr.tokens.headwords.decide import with_headwords
from dmhr.tokens.summary import ShardSummary
from dmhr.tokens.table import SCHEMA

ROW_GROUP_TOKENS = 1_000_000


def encode(
    conll_paths: Sequence[StrPath],
    parquet_path: StrPath,
    reading: ReadOptions = ReadOptions(),
    *,
    shard: int = 0,
    shards: int = 1,
    source: str = "",
    labels: Sequence[str] = (),
    unique_ids: bool = False,
    rewrites: Sequence[Rewrite] = (),
    respellings: Sequence[Rewrite] = (),
    divided: StrPath | None = None,
) -> ShardSummary:
    """Write one shard of CoNLL-U or CoNLL-X files as a token table, and return a summary.

    The shards' tables, joined in order, are the table of the unsharded input.

    - `source` and the files' `labels` tell apart the documents that have no ids.
    - With `unique_ids`, an id that recurs, even in another file, continues its document or
      paragraph. Without, it opens a new one, unless the opening sentence is the same too.
    - `rewrites` change lemmas and tags, in turn, before the words are made.
    - `respellings` then change the lemmas again, for the headwords alone.
    - `divided` is a folder that holds the files cut into pieces.
    """
    reader = Reader(reading, source, unique_ids, rewrites, respellings)
    paths = [Path(path) for path in conll_paths]
    if divided:
        spans = pieces_of_shard(divided, shard)
    else:
        labels = labels or [str(path) for path in paths]
        spans = spans_of_shard(paths, labels, reading.codec, shard, shards)
    sizes = [span.size for span in spans]
    tables = tracked_files("Encoding", sizes, lambda number, tell: reader.read(spans[number], tell))
    with parquet_writer(parquet_path, SCHEMA) as writer:
        for group in _row_groups(tables):
            writer.write_table(with_headwords(group), row_group_size=len(group))
    return reader.summary


def read_conll(path: StrPath, encoding: str = "utf-8") -> tuple[pa.Table, ShardSummary]:
    """A small file's token table in memory, and its summary.

    An extra column, `sentence`, numbers the file's sentences from 0, skipped ones included.
    No headwords are decided: that column repeats the papers' words.
    """
    reader = Reader(ReadOptions(encoding=encoding))
    tables = list(reader.read(Span(Path(path), str(path))))
    empty = SCHEMA.append(pa.field("sentence", pa.int64())).empty_table()
    return _joined(tables or [empty]), reader.summary


def _row_groups(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """The tables, joined until each has `ROW_GROUP_TOKENS` rows or more."""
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
