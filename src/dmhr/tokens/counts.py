"""The counts beside a token table, which spare the corpus-wide steps a pass over all tokens.

A row stands for `count` tokens that have its form, word, headword and tag. Rows may repeat.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.files import StrPath
from dmhr.core.progress import tracked
from dmhr.tokens.entry_words import TEXT_COLUMNS
from dmhr.tokens.table import TEXT, coded, read_batches, with_only_used_values

COUNTS_ENDING = "counts.pq"
COUNTS_SCHEMA = pa.schema(
    dict.fromkeys(TEXT_COLUMNS, TEXT)
    | {"count": pa.int32(), "after_word": pa.int32()}  # those right after a word of their sentence
)


def counts_path(table: StrPath) -> Path:
    return Path(table).with_suffix(f".{COUNTS_ENDING}")


def read_counts(paths: Sequence[StrPath], columns: list[str]) -> Iterator[pa.Table]:
    for path in tracked(paths, "Counting", "shards"):
        yield from filter(len, read_batches(path, columns))


def is_punctuation(words: pa.Array) -> np.ndarray:
    return pc.ends_with(words, "_Z").to_numpy(zero_copy_only=False)


def counts_of(tokens: pa.Table) -> pa.Table:
    """The counts of a batch of any token table."""
    words, word_code = coded(tokens, "word")
    after_word = _follows_word(tokens, is_punctuation(words)[word_code]).astype(np.int32)
    codes = {name: coded(tokens, name)[1] for name in TEXT_COLUMNS}
    grouped = pa.table(codes | {"after": after_word}).group_by(TEXT_COLUMNS, use_threads=False)
    sums = grouped.aggregate([("after", "count"), ("after", "sum")]).combine_chunks()
    texts = [
        pa.DictionaryArray.from_arrays(sums[name].chunk(0), coded(tokens, name)[0])
        for name in TEXT_COLUMNS
    ]
    counts = pa.table([*texts, sums["after_count"], sums["after_sum"]], COUNTS_SCHEMA.names)
    return with_only_used_values(counts.cast(COUNTS_SCHEMA))


def _follows_word(tokens: pa.Table, token_is_punctuation: np.ndarray) -> np.ndarray:
    return ~np.roll(token_is_punctuation, 1) & (tokens["position"].to_numpy() > 1)


class EntryCounter:
    """Counts the tokens of a section of a scan, which is quicker, since they have entries."""

    def __init__(self, words: pa.Table) -> None:
        self._words = words  # of each entry
        texts, codes = coded(words, "word")
        self._is_punctuation = is_punctuation(texts)[codes]
        # Each entry has two cells: for the tokens that follow no word, and for those that do.
        self._cells = np.zeros(2 * len(words), np.int32)
        # The tokens with another headword than their entry's: their cells, and those headwords.
        self._changed_cells: list[np.ndarray] = []
        self._changed_headwords: list[pa.DictionaryArray] = []

    def add(self, tokens: pa.Table, changed: np.ndarray, headwords: pa.DictionaryArray) -> None:
        """The rows `changed` have these headwords."""
        entry = tokens["entry"].to_numpy().astype(np.intp)
        cells = 2 * entry + _follows_word(tokens, self._is_punctuation.take(entry))
        np.add.at(self._cells, cells, np.int32(1))
        np.subtract.at(self._cells, cells[changed], np.int32(1))
        self._changed_cells.append(cells[changed])
        self._changed_headwords.append(headwords)

    def tables(self) -> Iterator[pa.Table]:
        counts, after_word = self._cells[::2] + self._cells[1::2], self._cells[1::2]
        plain = pa.table([*self._words.columns, counts, after_word], schema=COUNTS_SCHEMA)
        yield with_only_used_values(plain.filter(counts > 0))
        if self._changed_cells:
            yield self._changed_table()

    def _changed_table(self) -> pa.Table:
        headwords = pa.chunked_array(self._changed_headwords).unify_dictionaries().combine_chunks()
        entry, after_word = np.divmod(np.concatenate(self._changed_cells), 2)
        pairs = headwords.indices.to_numpy().astype(np.int64) * len(self._words) + entry
        _, first, row, counts = np.unique(
            pairs, return_index=True, return_inverse=True, return_counts=True
        )
        words = self._words.take(entry[first])
        columns = {name: words[name] for name in TEXT_COLUMNS} | {
            "headword": headwords.take(first),
            "count": counts,
            "after_word": np.bincount(row[after_word > 0], minlength=len(first)),
        }
        return with_only_used_values(pa.table(columns, schema=COUNTS_SCHEMA))
