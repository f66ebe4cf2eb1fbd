"""The two files beside a token table that complete it to the whole searchable text.

The table itself has only the sentences that the models learn from. Only the index reads the rest.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from dmhr.core.files import StrPath
from dmhr.tokens.table import SCHEMA, read_batches, read_whole, token_count

SEARCH_ONLY_ENDING = "search-only.pq"
OUTLINE_ENDING = "outline.pq"
# `kept_before` is how many tokens of the token table come before this one in the text.
SEARCH_ONLY_SCHEMA = SCHEMA.append(pa.field("kept_before", pa.int64()))
# A row for each sentence that opens a file or a document, or at which sentences are missing.
OUTLINE_SCHEMA = pa.schema(
    {
        "place": pa.int64(),  # the searchable tokens of the shard before it
        "file": pa.string(),  # its source, its label, and the member of an archive
        "document": pa.string(),  # the id of the document that it opens, which may be empty
        "is_filtered": pa.bool_(),  # we named the document, and repeat its name when it goes on
        "left_out": pa.int64(),  # the missing sentences
    }
)


def search_only_path(table: StrPath) -> Path:
    return Path(table).with_suffix(f".{SEARCH_ONLY_ENDING}")


def outline_path(table: StrPath) -> Path:
    return Path(table).with_suffix(f".{OUTLINE_ENDING}")


def read_outline(table: StrPath) -> pa.Table:
    return read_whole(outline_path(table))


def searchable_token_count(table: StrPath) -> int:
    return token_count(table) + token_count(search_only_path(table))


def searchable_batches(table: StrPath, columns: Sequence[str]) -> Iterator[pa.Table]:
    """Whole sentences of both kinds, in their order. The added column `search_only` tells which."""
    kept_batches = filter(len, read_batches(table, columns))
    other_batches = filter(len, read_batches(search_only_path(table), [*columns, "kept_before"]))
    kept = other = None
    kept_done = 0
    while True:
        kept = kept or next(kept_batches, None)
        other = other or next(other_batches, None)
        if kept and other:
            # Merge as far as both batches reach. That uses up at least one of them.
            kept_before = other["kept_before"].to_numpy() - kept_done
            kept_rows = min(len(kept), int(kept_before[-1]))
            other_rows = int(np.searchsorted(kept_before, kept_rows, "right"))
            others = other[:other_rows].select(columns)
            yield _merged(kept[:kept_rows], others, kept_before[:other_rows])
            kept, other = kept[kept_rows:], other[other_rows:]
            kept_done += kept_rows
        elif kept:
            yield _flagged(kept, search_only=False)
            kept = None
        elif other:
            yield _flagged(other.select(columns), search_only=True)
            other = None
        else:
            return


def _merged(kept: pa.Table, others: pa.Table, kept_before: np.ndarray) -> pa.Table:
    both = pa.concat_tables([_flagged(kept, search_only=False), _flagged(others, search_only=True)])
    order = np.insert(np.arange(len(kept)), kept_before, np.arange(len(kept), len(both)))
    return both.unify_dictionaries().combine_chunks().take(order)


def _flagged(batch: pa.Table, search_only: bool) -> pa.Table:
    return batch.append_column("search_only", [np.full(len(batch), search_only)])
