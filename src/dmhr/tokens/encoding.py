"""From CoNLL files to a token table."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from dmhr.config.sources import ReadOptions
from dmhr.core.files import StrPath
from dmhr.core.parquet import parquet_writer
from dmhr.core.progress import Tell, tracked_files
from dmhr.tokens.conll.pieces import pieces_of_shard
from dmhr.tokens.conll.reader import Reader, TextBatch
from dmhr.tokens.conll.sentences import Rewrite
from dmhr.tokens.conll.spans import Span, spans_of_shard
from dmhr.tokens.summary import ShardSummary
from dmhr.tokens.table import SCHEMA
from dmhr.tokens.whole_text import (
    OUTLINE_SCHEMA,
    SEARCH_ONLY_SCHEMA,
    outline_path,
    search_only_path,
)

ROW_GROUP_TOKENS = 1_000_000
# Completes the column `headword` of whole sentences.
Decide = Callable[[pa.Table], pa.Table]


class RowGroup(NamedTuple):
    tokens: pa.Table
    search_only: bool  # a filter dropped these sentences


class Shard(NamedTuple):
    """A share of some CoNLL files, which can be read once."""

    reader: Reader
    spans: list[Span]

    def batches(self, task: str) -> Iterator[TextBatch]:
        def read_span(number: int, tell: Tell) -> Iterator[TextBatch]:
            return self.reader.read_whole(self.spans[number], tell)

        return tracked_files(task, [span.size for span in self.spans], read_span)

    def row_groups(self, task: str) -> Iterator[RowGroup]:
        """Whole sentences, whose headwords have their spelling but no `se` and no capitals."""
        kept, others = _RowGroups(SCHEMA), _RowGroups(SCHEMA)

        def marked(kept: list[pa.Table], others: list[pa.Table]) -> Iterator[RowGroup]:
            yield from (RowGroup(tokens, search_only=False) for tokens in kept)
            yield from (RowGroup(tokens, search_only=True) for tokens in others)

        for batch in self.batches(task):
            yield from marked(kept.add(batch.kept), others.add(batch.search_only))
        yield from marked(kept.rest(), others.rest())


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
    """Writes the token table, and beside it the files of `whole_text.py`."""
    with (
        _group_writer(parquet_path, SCHEMA, decide) as write_kept,
        _group_writer(search_only_path(parquet_path), SEARCH_ONLY_SCHEMA, decide) as write_others,
        _group_writer(outline_path(parquet_path), OUTLINE_SCHEMA) as write_outline,
    ):
        for batch in shard.batches("Encoding"):
            write_kept(batch.kept)
            write_others(batch.search_only)
            write_outline(batch.outline)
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


class _RowGroups:
    """Joins tables until they have `ROW_GROUP_TOKENS` rows or more."""

    def __init__(self, schema: pa.Schema) -> None:
        self._columns = schema.names
        self._waiting: list[pa.Table] = []

    def add(self, table: pa.Table) -> list[pa.Table]:
        """Returns the group that this table completes, if any."""
        if len(table):
            self._waiting.append(table.select(self._columns))
        return self.rest() if sum(map(len, self._waiting)) >= ROW_GROUP_TOKENS else []

    def rest(self) -> list[pa.Table]:
        waiting, self._waiting = self._waiting, []
        return [_joined(waiting)] if waiting else []


@contextmanager
def _group_writer(
    path: StrPath, schema: pa.Schema, decide: Decide | None = None
) -> Iterator[Callable[[pa.Table], None]]:
    def write(finished: list[pa.Table]) -> None:
        for group in finished:
            writer.write_table(decide(group) if decide else group, row_group_size=len(group))

    groups = _RowGroups(schema)
    with parquet_writer(path, schema) as writer:
        yield lambda table: write(groups.add(table))
        write(groups.rest())


def _joined(tables: list[pa.Table]) -> pa.Table:
    return pa.concat_tables(tables).unify_dictionaries().combine_chunks()
