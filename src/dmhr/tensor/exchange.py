"""Tensors as `word link word weight` tables, for and from other programs."""

import math
import re
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from xopen import xopen

from dmhr.core.cells import as_text, unguard
from dmhr.core.files import StrPath, atomic
from dmhr.core.text import make_word, normalise
from dmhr.errors import InputError
from dmhr.tensor.counts import sum_tuples
from dmhr.tensor.tensor import INVERSE, Tensor

_SCHEMA = pa.schema(
    [("word", pa.string()), ("link", pa.string()), ("other", pa.string()), ("weight", pa.float32())]
)
_WORD = re.compile(r"(.+)[_-]([A-Za-z])")


def export_tensor(tensor: Tensor, path: StrPath) -> None:
    """Parquet if the name says so; else tab-separated lines, compressed as the name says."""
    with atomic(path) as partial:
        if partial.suffix == ".parquet":
            with pq.ParquetWriter(partial, _SCHEMA, compression="zstd") as parquet:
                for table in _tables(tensor, tensor.words, tensor.links):
                    parquet.write_table(table)
            return
        words, links = (list(map(as_text, names)) for names in (tensor.words, tensor.links))
        with xopen(partial, "wt", encoding="utf-8", newline="\n") as out:
            for table in _tables(tensor, words, links):
                fields = (column.cast(pa.string()) for column in table.columns)
                lines = pc.binary_join_element_wise(*fields, "\t").to_pylist()
                out.writelines(f"{line}\n" for line in lines)


def _tables(tensor: Tensor, word_names: list, link_names: list) -> Iterator[pa.Table]:
    words, links = pa.array(word_names), pa.array(link_names)
    for span, own in tensor.slices(1_000_000, "Exporting"):
        columns = words.take(own), links.take(tensor.link[span]), words.take(tensor.other[span])
        yield pa.table([*columns, tensor.score[span]], schema=_SCHEMA)


def import_tensor(
    path: StrPath, scratch: StrPath, encoding: str = "utf-8", threads: int = 1
) -> Tensor:
    """Read a tensor with or without its inverses. Words that differ only in case are summed."""
    with tempfile.TemporaryDirectory(prefix=".spill", dir=scratch) as spill:
        options: Any = {"memory_limit": "4000MB", "threads": threads, "temp_directory": spill}
        with duckdb.connect(config=options | {"preserve_insertion_order": False}) as connection:
            rows = _read_tuples(connection, path, encoding)
            batches = pa.RecordBatchReader.from_stream(connection.table("tuples"))
            tables = (pa.Table.from_batches([batch]) for batch in batches)
            return Tensor.with_inverses(sum_tuples(tables, rows, "f4", scratch), scratch)


def _read_tuples(connection: duckdb.DuckDBPyConnection, path: StrPath, encoding: str) -> int:
    """Make the table `tuples`, and return its size."""
    connection.execute("CREATE TABLE raw (word TEXT, link TEXT, other TEXT, weight DOUBLE)")
    parquet = Path(path).suffix == ".parquet"
    try:
        for table in _read_parquet(path) if parquet else _read_lines(path, encoding):
            connection.from_arrow(_canonical(table, path)).insert_into("raw")
    except UnicodeError as error:
        raise InputError(f"{path} is not {encoding} text: set the model's `encoding`") from error
    except (EOFError, OSError, pa.ArrowInvalid) as error:
        raise InputError(f"{path} cannot be read: {error}") from error
    # A tuple and its inverse say the same, so each is read head first and counted once.
    connection.execute(f"""
        CREATE TABLE tuples AS
        SELECT head, link, dependent, '' AS kind, max(weight) AS count FROM (
            SELECT if(back, other, word) AS head, if(back, link[:-3], link) AS link,
                if(back, word, other) AS dependent, back, sum(weight) AS weight
            FROM (SELECT *, ends_with(link, '{INVERSE}') AS back FROM raw WHERE weight > 0)
            GROUP BY ALL
        ) GROUP BY ALL;
        DROP TABLE raw;
    """)
    ((rows,),) = connection.execute("SELECT count(*) FROM tuples").fetchall()
    if not rows:
        raise InputError(f"{path} holds no tuple with a positive weight")
    return rows


def _read_parquet(path: StrPath) -> Iterator[pa.Table]:
    file = pq.ParquetFile(path)
    if len(file.schema_arrow) != len(_SCHEMA):
        raise InputError(f"{path}: expected the four columns word, link, word and weight")
    for batch in file.iter_batches(1_000_000):
        yield pa.table(batch.columns, names=_SCHEMA.names).cast(_SCHEMA)


def _read_lines(path: StrPath, encoding: str) -> Iterator[pa.Table]:
    with xopen(path, "rt", encoding=encoding) as stream:
        numbered = enumerate(stream, 1)
        while lines := list(islice(numbered, 500_000)):
            rows = [_fields(line, f"{path}:{number}") for number, line in lines if line.strip()]
            if rows:
                yield pa.table(list(map(list, zip(*rows, strict=True))), schema=_SCHEMA)


def _fields(line: str, place: str) -> tuple[str, str, str, float]:
    try:
        word, link, other, weight = line.strip().split("\t" if "\t" in line else None)
        value = float(weight.replace(",", "."))
    except ValueError:
        value = float("nan")
    if not math.isfinite(value):
        raise InputError(f"{place}: expected `word link word weight`, found {line.strip()[:80]!r}")
    return word, link, other, value


def _canonical(table: pa.Table, path: StrPath) -> pa.Table:
    def word(text: str) -> str:
        match = _WORD.fullmatch(unguard(normalise(text)))
        if not match:
            raise InputError(f"{path}: expected words such as `kuća_N`, found {text!r}")
        return make_word(match[1], match[2].upper().replace("J", "A"))

    def link(text: str) -> str:
        return unguard(normalise(text))

    for position, convert in enumerate((word, link, word)):
        column = table.column(position).combine_chunks().dictionary_encode()
        names = pa.array([convert(text) for text in column.dictionary.to_pylist()], pa.string())
        table = table.set_column(position, _SCHEMA.field(position), names.take(column.indices))
    return table
