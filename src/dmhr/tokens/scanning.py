"""From CoNLL files to a scan, which `scans.py` describes."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from dmhr.config.sources import ReadOptions
from dmhr.core.arrays import offsets
from dmhr.core.files import StrPath, atomic, write_json
from dmhr.core.progress import Tell, tracked_files
from dmhr.tokens import scans
from dmhr.tokens.conll.pieces import pieces_of_shard
from dmhr.tokens.conll.reader import Reader, TextBatch
from dmhr.tokens.conll.spans import Span, spans_of_shard
from dmhr.tokens.table import joined, write_whole
from dmhr.tokens.whole_text import OUTLINE_SCHEMA

ROW_GROUP_TOKENS = 1_000_000
# A section is held in memory while it is scanned. It ends at either limit, of which the second
# counts the entries of its batches before they are merged.
SECTION_TOKENS = 8_000_000
SECTION_ENTRY_BYTES = 128 << 20


class Shard(NamedTuple):
    """A share of some CoNLL files, which can be read once."""

    reader: Reader
    spans: list[Span]

    def batches(self) -> Iterator[TextBatch]:
        def read_span(number: int, tell: Tell) -> Iterator[TextBatch]:
            return self.reader.read(self.spans[number], tell)

        return tracked_files("Scanning", [span.size for span in self.spans], read_span)


def open_shard(
    conll_paths: Sequence[StrPath],
    reading: ReadOptions = ReadOptions(),
    *,
    shard: int = 0,
    shards: int = 1,
    source: str = "",
    labels: Sequence[str] = (),
    unique_ids: bool = False,
    divided: StrPath | None = None,
) -> Shard:
    """One shard of CoNLL-U or CoNLL-X files.

    The shards' tables, joined in order, are the table of the unsharded input.

    - `source` and the files' `labels` tell apart the documents that have no ids.
    - With `unique_ids`, an id that recurs, even in another file, continues its document or
      paragraph. Without, it opens a new one, unless the opening sentence is the same too.
    - `divided` is a folder that holds the files cut into pieces.
    """
    paths = [Path(path) for path in conll_paths]
    if divided:
        spans = pieces_of_shard(divided, shard)
    else:
        labels = labels or [str(path) for path in paths]
        spans = spans_of_shard(paths, labels, reading.codec, shard, shards)
    return Shard(Reader(reading, source, unique_ids), spans)


def write_scan(shard: Shard, scan: StrPath, more_columns: Sequence[str] = ()) -> None:
    """`more_columns` are those of the reader's to keep beside the usual ones."""
    columns = [*scans.SCANNED_SCHEMA.names, *more_columns]
    outlines = [OUTLINE_SCHEMA.empty_table()]
    with atomic(scan) as folder:
        folder.mkdir()
        for number, batches in enumerate(_sections(shard.batches(), columns)):
            _write_section(batches, folder / f"{number:06}")
            outlines += [batch.outline for batch in batches]
            batches.clear()
        write_whole(joined(outlines), folder / scans.OUTLINE_FILE)
        write_json(folder / scans.JUDGED_FILE, shard.reader.judged_files())
        shard.reader.summary.save(folder / scans.SUMMARY_FILE)


def _sections(batches: Iterable[TextBatch], columns: list[str]) -> Iterator[list[TextBatch]]:
    section: list[TextBatch] = []
    tokens = entry_bytes = 0
    for batch in batches:
        kept, others = (
            batch.kept.select(columns),
            batch.search_only.select([*columns, "kept_before"]),
        )
        section.append(batch._replace(kept=kept, search_only=others))
        tokens += len(kept) + len(others)
        entry_bytes += batch.entries.nbytes
        if tokens >= SECTION_TOKENS or entry_bytes >= SECTION_ENTRY_BYTES:
            yield section
            section, tokens, entry_bytes = [], 0, 0
    if section:
        yield section


def _write_section(batches: list[TextBatch], folder: Path) -> None:
    entries, new_numbers = _merged_entries([batch.entries for batch in batches])
    write_whole(entries, folder / scans.ENTRIES_FILE)
    sides = {
        scans.KEPT: [batch.kept for batch in batches],
        scans.SEARCH_ONLY: [batch.search_only for batch in batches],
    }
    for side, tables in sides.items():
        for number, group in enumerate(_row_groups(map(_renumbered, tables, new_numbers))):
            write_whole(group, folder / f"{side}.{number:06}.parquet")


def _merged_entries(tables: list[pa.Table]) -> tuple[pa.Table, list[np.ndarray]]:
    """Each entry once, with its counts summed, and the new rows of each table's entries."""
    counted = pa.concat_tables(tables)
    coded = counted["entry"].dictionary_encode().combine_chunks()
    rows = coded.indices.to_numpy()
    columns = {"entry": coded.dictionary}
    for side in ("kept", "search_only"):
        columns[side] = np.bincount(rows, counted[side].to_numpy()).astype(np.int64)
    bounds = offsets(np.array([len(table) for table in tables]))
    return pa.table(columns), np.split(rows, bounds[1:-1])


def _renumbered(tokens: pa.Table, new_numbers: np.ndarray) -> pa.Table:
    entry = new_numbers.take(tokens["entry"].to_numpy())
    return tokens.set_column(tokens.schema.get_field_index("entry"), "entry", [entry])


def _row_groups(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """Joins tables until they have `ROW_GROUP_TOKENS` rows or more."""
    waiting: list[pa.Table] = []
    rows = 0
    for table in filter(len, tables):
        waiting.append(table)
        rows += len(table)
        if rows >= ROW_GROUP_TOKENS:
            yield joined(waiting)
            waiting, rows = [], 0
    if waiting:
        yield joined(waiting)
