"""From a scan to a token table, and both steps at once for a few files."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa

from dmhr.config.sources import ReadOptions
from dmhr.core.files import StrPath, atomic, scratch_beside
from dmhr.core.parquet import parquet_writer
from dmhr.tokens.entry_words import Rewrite, with_words
from dmhr.tokens.scanning import open_shard, write_scan
from dmhr.tokens.scans import OUTLINE_FILE, Group, sections_with_words
from dmhr.tokens.summary import ShardSummary
from dmhr.tokens.table import SCHEMA, joined, with_only_used_values
from dmhr.tokens.whole_text import SEARCH_ONLY_SCHEMA, outline_path, search_only_path

# Completes the column `headword` of whole sentences.
Decide = Callable[[pa.Table], pa.Table]


@contextmanager
def table_writer(scan: StrPath, table: StrPath) -> Iterator[Callable[[Group, pa.Table], None]]:
    """Writes the token table, and beside it the files of `whole_text.py`.

    The function takes each of the scan's groups in turn, with its finished tokens.
    """

    def write(group: Group, tokens: pa.Table) -> None:
        writer = others if group.search_only else kept
        tokens = with_only_used_values(tokens.select(writer.schema.names))
        writer.write_table(tokens, row_group_size=len(tokens))

    with (
        parquet_writer(table, SCHEMA) as kept,
        parquet_writer(search_only_path(table), SEARCH_ONLY_SCHEMA) as others,
        atomic(outline_path(table)) as outline,
    ):
        yield write
        shutil.copyfile(Path(scan, OUTLINE_FILE), outline)


def encode(
    conll_paths: Sequence[StrPath],
    parquet_path: StrPath,
    reading: ReadOptions = ReadOptions(),
    *,
    rewrites: Sequence[Rewrite] = (),
    respellings: Sequence[Rewrite] = (),
    decide: Decide = lambda tokens: tokens,
    **options: Any,
) -> ShardSummary:
    """Write the token table of `open_shard` with these options, and return a summary."""
    shard = open_shard(conll_paths, reading, **options)
    with scratch_beside(parquet_path) as scratch:
        scan = scratch / "scan"
        write_scan(shard, scan)
        with table_writer(scan, parquet_path) as write:
            for section, words in sections_with_words(scan, rewrites, respellings):
                for group in section.groups():
                    write(group, decide(with_words(group.tokens(), words)))
    return shard.reader.summary


def read_conll(path: StrPath, encoding: str = "utf-8") -> tuple[pa.Table, ShardSummary]:
    """A small file's token table in memory, and its summary.

    An extra column, `sentence`, numbers the file's sentences from 0, skipped ones included.
    No headwords are decided: that column repeats the papers' words.
    """
    shard = open_shard([path], ReadOptions(encoding=encoding))
    schema = SCHEMA.append(pa.field("sentence", pa.int64()))
    with TemporaryDirectory() as scratch:
        scan = Path(scratch, "scan")
        write_scan(shard, scan, ["sentence"])
        tables = [
            with_words(group.tokens(), words).select(schema.names)
            for section, words in sections_with_words(scan)
            for group in section.groups()
            if not group.search_only
        ]
    return with_only_used_values(joined(tables or [schema.empty_table()])), shard.reader.summary
