"""From CoNLL files to a token table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from dmhr.config.sources import ReadOptions
from dmhr.core.files import StrPath
from dmhr.core.parquet import parquet_writer
from dmhr.core.progress import Tell, tracked_files
from dmhr.tokens.conll.pieces import pieces_of_shard
from dmhr.tokens.conll.reader import Reader
from dmhr.tokens.conll.sentences import Rewrite
from dmhr.tokens.conll.spans import Span, spans_of_shard
from dmhr.tokens.summary import ShardSummary
from dmhr.tokens.table import SCHEMA

ROW_GROUP_TOKENS = 1_000_000
# Completes the column `headword` of whole sentences.
Decide = Callable[[pa.Table], pa.Table]


class Shard(NamedTuple):
    """A share of some CoNLL files, which can be read once."""

    reader: Reader
    spans: list[Span]

    def row_groups(self, task: str) -> Iterator[pa.Table]:
        """Whole sentences, whose headwords have their spelling but no `se` and no capitals."""

        def read_span(number: int, tell: Tell) -> Iterator[pa.Table]:
            return self.reader.read(self.spans[number], tell)

        return _row_groups(tracked_files(task, [span.size for span in self.spans], read_span))


def open_shard(
    conll_paths: Sequence[StrPath],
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
) -> Shard:
    """One shard of CoNLL-U or CoNLL-X files.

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
    return Shard(reader, spans)


def write_shard(shard: Shard, parquet_path: StrPath, decide: Decide | None) -> ShardSummary:
    with parquet_writer(parquet_path, SCHEMA) as writer:
        for group in shard.row_groups("Encoding"):
            writer.write_table(decide(group) if decide else group, row_group_size=len(group))
    return shard.reader.summary


def encode(
    conll_paths: Sequence[StrPath],
    parquet_path: StrPath,
    reading: ReadOptions = ReadOptions(),
    *,
    decide: Decide | None = None,
    **options: Any,
) -> ShardSummary:
    """Write the token table of `open_shard` with these options, and return a summary."""
    return write_shard(open_shard(conll_paths, reading, **options), parquet_path, decide)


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
