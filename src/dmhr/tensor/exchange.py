"""Tensors as `word link word weight` tables, for and from other programs."""

import math
import re
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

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
_WORD = re.compile(r"(?P<lemma>.+)[_-](?P<pos>[A-Za-z])")
_ROWS_AT_ONCE = 1_000_000
_LINES_AT_ONCE = 500_000
_QUOTED_CHARACTERS = 80  # of a faulty line


class _WeightedTuple(NamedTuple):
    word: str
    link: str
    other: str
    weight: float


def export_tensor(tensor: Tensor, path: StrPath) -> None:
    """Parquet if the name says so; else tab-separated lines, compressed as the name says."""
    with atomic(path) as partial:
        if partial.suffix == ".parquet":
            _write_parquet(tensor, partial)
        else:
            _write_lines(tensor, partial)


def _write_parquet(tensor: Tensor, path: Path) -> None:
    with pq.ParquetWriter(path, _SCHEMA, compression="zstd") as parquet:
        for table in _tables(tensor, tensor.words, tensor.links):
            parquet.write_table(table)


def _write_lines(tensor: Tensor, path: Path) -> None:
    words = [as_text(word) for word in tensor.words]
    links = [as_text(link) for link in tensor.links]
    with xopen(path, "wt", encoding="utf-8", newline="\n") as out:
        for table in _tables(tensor, words, links):
            fields = [column.cast(pa.string()) for column in table.columns]
            lines = pc.binary_join_element_wise(*fields, "\t").to_pylist()
            out.writelines(f"{line}\n" for line in lines)


def _tables(tensor: Tensor, word_names: list, link_names: list) -> Iterator[pa.Table]:
    words, links = pa.array(word_names), pa.array(link_names)
    for span, word in tensor.slices(_ROWS_AT_ONCE, "Exporting"):
        columns = {
            "word": words.take(word),
            "link": links.take(tensor.link[span]),
            "other": words.take(tensor.other[span]),
            "weight": tensor.score[span],
        }
        yield pa.table(columns, schema=_SCHEMA)


def import_tensor(
    path: StrPath, scratch: StrPath, encoding: str = "utf-8", threads: int = 1
) -> Tensor:
    """Read a tensor with or without its inverses. Words that differ only in case are summed."""
    with tempfile.TemporaryDirectory(prefix=".spill", dir=scratch) as spill:
        options: Any = {
            "memory_limit": "4000MB",
            "threads": threads,
            "temp_directory": spill,
            "preserve_insertion_order": False,
        }
        with duckdb.connect(config=options) as connection:
            rows = _read_tuples(connection, path, encoding)
            batches = pa.RecordBatchReader.from_stream(connection.table("tuples"))
            tables = (pa.Table.from_batches([batch]) for batch in batches)
            return Tensor.with_inverses(sum_tuples(tables, rows, "f4", scratch), scratch)


def _read_tuples(connection: duckdb.DuckDBPyConnection, path: StrPath, encoding: str) -> int:
    """Make the table `tuples`, and return its size."""
    connection.execute("CREATE TABLE raw (word TEXT, link TEXT, other TEXT, weight DOUBLE)")
    is_parquet = Path(path).suffix == ".parquet"
    tables = _read_parquet(path) if is_parquet else _read_lines(path, encoding)
    try:
        for table in tables:
            connection.from_arrow(_canonical(table, path)).insert_into("raw")
    except UnicodeError as error:
        raise InputError(f"{path} is not {encoding} text: set the model's `encoding`") from error
    except (EOFError, OSError, pa.ArrowInvalid) as error:
        raise InputError(f"{path} cannot be read: {error}") from error
    # A tuple and its inverse say the same, so each is read head first and counted once.
    # `link[:-3]` ends at the third character from the end, which drops the inverse's mark.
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
    for batch in file.iter_batches(_ROWS_AT_ONCE):
        yield pa.table(batch.columns, names=_SCHEMA.names).cast(_SCHEMA)


def _read_lines(path: StrPath, encoding: str) -> Iterator[pa.Table]:
    with xopen(path, "rt", encoding=encoding) as stream:
        numbered = enumerate(stream, 1)
        while lines := list(islice(numbered, _LINES_AT_ONCE)):
            rows = [_parse(line, f"{path}:{number}") for number, line in lines if line.strip()]
            if rows:
                columns = [list(column) for column in zip(*rows, strict=True)]
                yield pa.table(columns, schema=_SCHEMA)


def _parse(line: str, place: str) -> _WeightedTuple:
    try:
        word, link, other, weight = line.strip().split("\t" if "\t" in line else None)
        value = float(weight.replace(",", "."))
    except ValueError:
        value = float("nan")
    if not math.isfinite(value):
        quoted = line.strip()[:_QUOTED_CHARACTERS]
        raise InputError(f"{place}: expected `word link word weight`, found {quoted!r}")
    return _WeightedTuple(word, link, other, value)


def _canonical(table: pa.Table, path: StrPath) -> pa.Table:
    """The table with its words and links spelled as in our own tensors."""

    def word(text: str) -> str:
        match = _WORD.fullmatch(unguard(normalise(text)))
        if not match:
            raise InputError(f"{path}: expected words such as `kuća_N`, found {text!r}")
        pos = match["pos"].upper()
        return make_word(match["lemma"], "A" if pos == "J" else pos)  # English tags have J

    def link(text: str) -> str:
        return unguard(normalise(text))

    for position, convert in enumerate((word, link, word)):
        column = table.column(position).combine_chunks().dictionary_encode()
        names = pa.array([convert(text) for text in column.dictionary.to_pylist()], pa.string())
        table = table.set_column(position, _SCHEMA.field(position), names.take(column.indices))
    return table
