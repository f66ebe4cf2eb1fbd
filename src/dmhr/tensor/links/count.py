"""Find and count the word-link-word tuples of a token table."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from dmhr.config.sources import ReadOptions
from dmhr.core import spill
from dmhr.core.arrays import run_starts
from dmhr.core.files import StrPath
from dmhr.core.parquet import parquet_writer
from dmhr.core.progress import Progress
from dmhr.errors import InputError
from dmhr.tensor.links.patterns import find_links
from dmhr.tensor.links.tree import Arcs
from dmhr.tokens.encoding import encode
from dmhr.tokens.schemes import label_counts, likeliest_scheme
from dmhr.tokens.summary import ShardSummary
from dmhr.tokens.table import TEXT, coded, read_batches, token_count
from dmhr.tokens.trees import COLUMNS, Trees

if TYPE_CHECKING:
    import pandas as pd

_KEY_BITS = 64
_NAMES = [(name, TEXT) for name in ("head", "link", "dependent", "kind")]
OCCURRENCES = pa.schema([*_NAMES, ("head_row", pa.int64()), ("dependent_row", pa.int64())])
COUNTS = pa.schema([*_NAMES, ("count", pa.int64())])


def tuple_occurrences(batch: pa.Table, column: str = "word") -> pa.Table:
    """A row for each tuple in whole sentences of a token table, with its words' rows there."""
    scheme = likeliest_scheme(label_counts(batch))
    groups = find_links(Trees(batch), scheme) if scheme else []
    if not groups:
        return OCCURRENCES.empty_table()
    words, word_code = coded(batch, column)
    head_rows = np.concatenate([group.head for group in groups])
    dependent_rows = np.concatenate([group.dependent for group in groups])
    kinds = list(dict.fromkeys(group.kind for group in groups))
    kind_codes = np.concatenate(
        [np.full(len(group.head), kinds.index(group.kind)) for group in groups]
    )
    columns = {
        "head": _texts(*_used(words, word_code[head_rows])),
        "link": _link_names(words, word_code, groups, kinds),
        "dependent": _texts(*_used(words, word_code[dependent_rows])),
        "kind": _texts(pa.array(kinds), kind_codes),
        "head_row": head_rows,
        "dependent_row": dependent_rows,
    }
    return pa.table(columns, schema=OCCURRENCES)


def _link_names(
    words: pa.Array, word_code: np.ndarray, groups: list[Arcs], kinds: list[str]
) -> pa.DictionaryArray:
    """A link's name is its kind, or the lemma of the word that it goes through."""
    lemmas = pc.utf8_slice_codeunits(words, 0, -len("_N"))
    names = pa.concat_arrays([pa.array(kinds), lemmas])
    codes_by_group = []
    for group in groups:
        if group.via is None:
            codes_by_group.append(np.full(len(group.head), kinds.index(group.kind)))
        else:
            codes_by_group.append(len(kinds) + word_code[group.via])
    names, codes = _used(names, np.concatenate(codes_by_group))
    distinct = names.dictionary_encode()  # two words may have one lemma
    return _texts(distinct.dictionary, distinct.indices.to_numpy()[codes])


def count_tuples(parquet_path: StrPath, output: StrPath, column: str = "word") -> None:
    """Write the tuples with their counts, in row groups across which a tuple may recur."""
    progress = Progress("Counting tuples", "tokens", token_count(parquet_path))
    waiting: list[pa.Table] = []
    with parquet_writer(output, COUNTS) as writer:

        def write_waiting() -> None:
            counts = _counted(pa.concat_tables(waiting).unify_dictionaries())
            writer.write_table(counts, row_group_size=len(counts))
            waiting.clear()

        for batch in read_batches(parquet_path, list(dict.fromkeys([*COLUMNS, column]))):
            if len(occurrences := tuple_occurrences(batch, column)):
                waiting.append(occurrences.drop_columns(["head_row", "dependent_row"]))
            # Each row group spells out its words, so larger ones are quicker to merge.
            if sum(map(len, waiting)) >= spill.STEP:
                write_waiting()
            progress.advance(len(batch))
        if waiting:
            write_waiting()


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
    columns = {key: summed[key].cast(pa.string()) for key in keys}
    columns["count"] = summed["count_sum"]
    order = [("count", "descending")] + [(key, "ascending") for key in keys]
    return pa.table(columns).sort_by(order).to_pandas(), summary


def _counted(occurrences: pa.Table) -> pa.Table:
    """Each distinct tuple with its count, found by packing its codes into one number."""
    head, link, dependent, kind = (occurrences[name].combine_chunks() for name, _ in _NAMES)
    # The kind is part of the key, since a lemma can be both a preposition and a verb. Few pairs
    # of a kind and a link occur, so they are numbered first to keep the key small.
    link_count = len(link.dictionary)
    pair_keys = kind.indices.to_numpy() * np.int32(link_count) + link.indices.to_numpy()
    pairs, pair_codes = _used(pa.array(np.arange(len(kind.dictionary) * link_count)), pair_keys)

    pair_bits, dependent_bits = len(pairs).bit_length(), len(dependent.dictionary).bit_length()
    if len(head.dictionary).bit_length() + pair_bits + dependent_bits >= _KEY_BITS:
        raise OverflowError("too many distinct words and links to count at once")
    keys = head.indices.to_numpy().astype(np.int64)
    keys <<= pair_bits
    keys |= pair_codes
    keys <<= dependent_bits
    keys |= dependent.indices.to_numpy()
    keys.sort()
    starts = run_starts(keys)
    counts = np.diff(starts, append=len(keys))

    keys = keys.take(starts)
    dependent_codes = _popped_bits(keys, dependent_bits)
    pair_codes = _popped_bits(keys, pair_bits)
    kind_of_pair, link_of_pair = np.divmod(pairs.to_numpy().astype(np.int32), link_count)
    columns = {
        "head": _texts(head.dictionary, keys),
        "link": _texts(link.dictionary, link_of_pair[pair_codes]),
        "dependent": _texts(dependent.dictionary, dependent_codes),
        "kind": _texts(kind.dictionary, kind_of_pair[pair_codes]),
        "count": counts,
    }
    return pa.table(columns, schema=COUNTS)


def _popped_bits(keys: np.ndarray, bits: int) -> np.ndarray:
    """The keys' lowest bits, which are shifted out of them."""
    lowest = keys.astype(np.int32)
    lowest &= (1 << bits) - 1
    keys >>= bits
    return lowest


def _used(values: pa.Array, codes: np.ndarray) -> tuple[pa.Array, np.ndarray]:
    """The values that the codes refer to, and the codes renumbered to match."""
    used = np.zeros(len(values), bool)
    used[codes] = True
    return values.filter(used), (np.cumsum(used, dtype=np.int32) - 1).take(codes)


def _texts(values: pa.Array, codes: np.ndarray) -> pa.DictionaryArray:
    return pa.DictionaryArray.from_arrays(codes.astype(np.int32, copy=False), values, safe=False)
