"""Find and count the word-link-word tuples of a token table."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from dmhr.config.sources import ReadOptions
from dmhr.core.files import StrPath
from dmhr.core.parquet import parquet_writer
from dmhr.core.progress import Progress
from dmhr.errors import InputError
from dmhr.tensor.links.patterns import find_links
from dmhr.tensor.links.tree import COLUMNS, Trees
from dmhr.tokens.schemes import label_counts, likeliest_scheme
from dmhr.tokens.summary import ShardSummary
from dmhr.tokens.table import TEXT, encode, read_batches, token_count

if TYPE_CHECKING:
    import pandas as pd

_NAMES = [(name, TEXT) for name in ("head", "link", "dependent", "kind")]
OCCURRENCES = pa.schema([*_NAMES, ("head_row", pa.int64()), ("dependent_row", pa.int64())])
COUNTS = pa.schema([*_NAMES, ("count", pa.int64())])


def tuple_occurrences(batch: pa.Table) -> pa.Table:
    """A row for each tuple in whole sentences of a token table, with its words' rows there."""
    scheme = likeliest_scheme(label_counts(batch))
    if scheme is None:
        return OCCURRENCES.empty_table()
    t = Trees(batch)
    groups = find_links(t, scheme)
    head = np.concatenate([group.head for group in groups])
    dependent = np.concatenate([group.dependent for group in groups])
    kinds = list(dict.fromkeys(group.kind for group in groups))
    kind = np.repeat([kinds.index(g.kind) for g in groups], [len(g.head) for g in groups])

    # A link's name is its kind, or the lemma of the word that it goes through.
    names = pa.concat_arrays([pa.array(kinds), pc.utf8_slice_codeunits(t.words, 0, -2)])
    name = kind.copy()
    name[np.repeat([g.via is not None for g in groups], [len(g.head) for g in groups])] = (
        len(kinds) + t.word_code[np.concatenate([g.via for g in groups if g.via is not None])]
    )
    names, name = _used(names, name)
    links = names.dictionary_encode()
    columns = [
        _texts(*_used(t.words, t.word_code[head])),
        _texts(links.dictionary, links.indices.to_numpy()[name]),
        _texts(*_used(t.words, t.word_code[dependent])),
        _texts(pa.array(kinds), kind),
    ]
    return pa.table([*columns, head, dependent], schema=OCCURRENCES)


def count_tuples(parquet_path: StrPath, out_parquet_path: StrPath) -> None:
    """Write the tuples of each row group with their counts. A tuple may recur across groups."""
    progress = Progress("Counting tuples", "tokens", token_count(parquet_path))
    with parquet_writer(out_parquet_path, COUNTS) as writer:
        for batch in read_batches(parquet_path, COLUMNS):
            occurrences = tuple_occurrences(batch)
            if len(occurrences):
                writer.write_table(_counted(occurrences), row_group_size=len(occurrences))
            progress.advance(len(batch))


def tuples_of_file(path: StrPath, encoding: str = "utf-8") -> tuple["pd.DataFrame", ShardSummary]:
    """A parsed file's `head link dependent count`, most frequent first, and its summary."""
    with tempfile.TemporaryDirectory() as folder:
        tokens, counts = Path(folder, "tokens.parquet"), Path(folder, "tuples.parquet")
        summary = encode([path], tokens, ReadOptions(encoding=encoding))
        if summary.tokens and not summary.scheme:
            raise InputError(f"{path}: has no dependency labels, and tuples need a parsed file")
        count_tuples(tokens, counts)
        table = pq.read_table(counts).unify_dictionaries()
    keys = ["head", "link", "dependent"]
    summed = table.group_by(keys).aggregate([("count", "sum")])
    columns = {key: summed[key].cast(pa.string()) for key in keys} | {"count": summed["count_sum"]}
    order = [("count", "descending"), *((key, "ascending") for key in keys)]
    return pa.table(columns).sort_by(order).to_pandas(), summary


def _counted(occurrences: pa.Table) -> pa.Table:
    head, link, dependent, kind = (occurrences[name].combine_chunks() for name, _ in _NAMES)
    # The kind is part of the key: a lemma can be both a preposition and a verb.
    shape = len(kind.dictionary), len(link.dictionary)
    pair = np.ravel_multi_index((kind.indices.to_numpy(), link.indices.to_numpy()), shape)
    pairs, pair = _used(pa.array(np.arange(shape[0] * shape[1])), pair)
    sizes = len(head.dictionary), len(pairs), len(dependent.dictionary)
    keys = np.ravel_multi_index(
        (head.indices.to_numpy(), pair, dependent.indices.to_numpy()), sizes
    )
    keys, counts = np.unique(keys, return_counts=True)
    heads, pair, dependents = np.unravel_index(keys, sizes)
    kinds, links = np.unravel_index(pairs.to_numpy()[pair], shape)
    coded = zip((head, link, dependent, kind), (heads, links, dependents, kinds), strict=True)
    columns = [_texts(column.dictionary, codes) for column, codes in coded]
    return pa.table([*columns, counts], schema=COUNTS)


def _used(values: pa.Array, codes: np.ndarray) -> tuple[pa.Array, np.ndarray]:
    """The values that the codes refer to, and the codes renumbered to match."""
    used = np.zeros(len(values), bool)
    used[codes] = True
    return values.filter(used), (np.cumsum(used) - 1)[codes]


def _texts(values: pa.Array, codes: np.ndarray) -> pa.DictionaryArray:
    return pa.DictionaryArray.from_arrays(codes.astype(np.int32), values, safe=False)
