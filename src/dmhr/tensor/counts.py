"""The tuples of all shards, summed and numbered."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import duckdb
import numpy as np

from dmhr.core.files import StrPath
from dmhr.core.parquet import verify_table
from dmhr.core.progress import Progress
from dmhr.core.storage import Stored, writing
from dmhr.errors import Unavailable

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

    def select(self, wanted: np.ndarray) -> "TupleCounts":
        return replace(self, **{name: getattr(self, name)[wanted] for name in _ARRAYS})

    def without(self, kind: str) -> "TupleCounts":
        return self.select((np.array(self.kinds) != kind)[self.link])

    def save(self, path: StrPath) -> None:
        with writing(path, "tuple count") as out:
            for name in ("words", "links", "kinds"):
                out.strings(name, getattr(self, name))
            for name in _ARRAYS:
                out.array(name, getattr(self, name))

    @classmethod
    def load(cls, path: StrPath) -> "TupleCounts":
        stored = Stored(path, "tuple count")
        words, links, kinds = map(stored.strings, ("words", "links", "kinds"))
        return cls(words, links, kinds, *map(stored.array, _ARRAYS))


@contextmanager
def database(scratch: StrPath, memory_mb: int, threads: int) -> Iterator[duckdb.DuckDBPyConnection]:
    """A DuckDB that spills to disk under `scratch` beyond `memory_mb`."""
    Path(scratch).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".spill", dir=scratch) as spill:
        options: Any = {
            "memory_limit": f"{memory_mb}MB",
            "threads": threads,
            "temp_directory": spill,
        }
        with duckdb.connect(config=options | {"preserve_insertion_order": False}) as connection:
            connection.execute("SET enable_progress_bar = true")
            connection.execute("SET enable_progress_bar_print = false")
            yield connection


def _create(connection: duckdb.DuckDBPyConnection, table: str, task: str, query: str) -> None:
    """Store the query's result, and log DuckDB's own estimate of how far it is."""
    progress, finished = Progress(task, "hundredths", 100), threading.Event()

    def watch() -> None:
        while not finished.wait(1):
            progress.advance(max(connection.query_progress() - progress.done, 0))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        connection.execute(f"CREATE TABLE {table} AS {query}")
    finally:
        finished.set()
        watcher.join()


def merge_shards(connection: duckdb.DuckDBPyConnection, shards: list[str]) -> TupleCounts:
    for shard in shards:
        verify_table(shard)
    # DuckDB would read brackets and stars in a path as a pattern.
    paths = ["".join(f"[{c}]" if c in "[*?" else c for c in str(shard)) for shard in shards]
    connection.read_parquet(paths).create_view("tuples")
    return sum_tuples(connection, "BIGINT")


def sum_tuples(connection: duckdb.DuckDBPyConnection, number_type: str) -> TupleCounts:
    """Sum the relation `tuples(head, link, dependent, kind, count)`, in no particular order."""
    number_words = """
        SELECT word, (row_number() OVER (ORDER BY word) - 1)::INTEGER AS id
        FROM (SELECT head AS word FROM tuples UNION SELECT dependent FROM tuples)
    """
    number_links = """
        SELECT link, kind, (row_number() OVER (ORDER BY link) - 1)::INTEGER AS id
        FROM (SELECT link, min(kind) AS kind FROM tuples GROUP BY link)
    """
    add_up = f"""
        SELECT h.id AS head, l.id AS link, d.id AS dependent, sum(t.count)::{number_type} AS value
        FROM tuples t JOIN words h ON t.head = h.word JOIN links l ON t.link = l.link
            JOIN words d ON t.dependent = d.word
        GROUP BY ALL
    """
    _create(connection, "words", "Numbering words", number_words)
    _create(connection, "links", "Numbering links", number_links)
    connection.execute("SET disabled_optimizers = 'join_order,build_side_probe_side'")
    _create(connection, "summed", "Summing tuples", add_up)

    def column(query: str) -> np.ndarray:
        return next(iter(connection.execute(query).fetchnumpy().values()))

    words = column("SELECT word FROM words ORDER BY id").tolist()
    if not words:
        raise Unavailable("the parses hold no tuples")
    links = column("SELECT link FROM links ORDER BY id").tolist()
    kinds = column("SELECT kind FROM links ORDER BY id").tolist()
    # One column at a time halves the peak; a fixed scan order keeps the columns aligned.
    connection.execute("SET preserve_insertion_order = true")
    arrays = (column(f"SELECT {name} FROM summed") for name in _ARRAYS)
    return TupleCounts(words, links, kinds, *arrays)
