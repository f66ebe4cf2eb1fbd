"""The token table on disk: one Parquet row a token, in row groups of whole sentences."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa

from dmhr.core.files import StrPath
from dmhr.core.parquet import opened_table, parquet_writer
from dmhr.core.progress import Progress

TEXT = pa.dictionary(pa.int32(), pa.string())
SCHEMA = pa.schema(
    [
        ("document", pa.uint64()),  # 0: the input marks no documents
        ("paragraph", pa.uint64()),  # likewise
        ("position", pa.int32()),  # 1 starts a sentence
        ("form", TEXT),
        ("word", TEXT),  # the papers' word: the lower-cased lemma, as in `most_N`
        ("headword", TEXT),  # as a dictionary prints it: `Most_N`, `bojati se_V`
        ("tag", TEXT),
        ("head", pa.int32()),  # a position; 0 for a root, -1 without syntax
        ("label", TEXT),
        ("glued", pa.bool_()),  # no space follows
    ]
)


def read_batches(parquet_path: StrPath, columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
    """The row groups, each column in one chunk. Every batch has dictionaries of its own."""
    with opened_table(parquet_path) as file:
        for group in range(file.num_row_groups):
            yield file.read_row_group(group, columns, use_threads=False).combine_chunks()


def read_whole(parquet_path: StrPath, columns: Sequence[str] | None = None) -> pa.Table:
    """What `write_whole` wrote, each column in one chunk."""
    with opened_table(parquet_path) as file:
        return file.read(columns, use_threads=False).combine_chunks()


def write_whole(table: pa.Table, parquet_path: StrPath) -> None:
    with parquet_writer(parquet_path, table.schema) as writer:
        writer.write_table(table, row_group_size=max(len(table), 1))


def token_count(parquet_path: StrPath) -> int:
    with opened_table(parquet_path, verify=False) as file:
        return file.metadata.num_rows


def batches_of(
    tables: Sequence[StrPath], columns: list[str], task: str = "Reading"
) -> Iterator[pa.Table]:
    """The batches of several token tables that are not empty, with progress reported."""
    progress = Progress(task, "tokens", sum(map(token_count, tables)))
    for table in tables:
        for batch in filter(len, read_batches(table, columns)):
            yield batch
            progress.advance(len(batch))


def pair_counts(counts: pa.Table, first: str, second: str) -> pa.Table:
    """The column `count`, summed for each pair of values of two dictionary columns."""
    firsts, first_code = coded(counts, first)
    seconds, second_code = coded(counts, second)
    # One integer for each pair, so that one hash table finds them.
    pairs = pa.array(first_code.astype(np.int64) * len(seconds) + second_code).dictionary_encode()
    sums = np.bincount(pairs.indices.to_numpy(), counts["count"].to_numpy()).astype(np.int64)
    first_of_pair, second_of_pair = np.divmod(pairs.dictionary.to_numpy(), len(seconds))
    return pa.table(
        {first: firsts.take(first_of_pair), second: seconds.take(second_of_pair), "count": sums}
    )


def coded(batch: pa.Table, column: str) -> tuple[pa.Array, np.ndarray]:
    """A dictionary column as its distinct strings and each token's index into them."""
    array = batch[column].combine_chunks()
    return array.dictionary.cast(pa.string()), array.indices.to_numpy()


def with_only_used_values(batch: pa.Table) -> pa.Table:
    """A filtered table's dictionaries still have the strings of the rows that were taken away."""
    for number, field in enumerate(batch.schema):
        if field.type == TEXT:
            values, codes = coded(batch, field.name)
            codes = codes.astype(np.intp)
            is_used = np.zeros(len(values), bool)
            is_used[codes] = True
            new_codes = (np.cumsum(is_used, dtype=np.int32) - 1).take(codes)
            column = pa.DictionaryArray.from_arrays(new_codes, values.filter(is_used), safe=False)
            batch = batch.set_column(number, field, column)
    return batch


def joined(tables: list[pa.Table]) -> pa.Table:
    return pa.concat_tables(tables).unify_dictionaries().combine_chunks()
