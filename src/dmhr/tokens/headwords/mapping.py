"""Counting and storing the pairs of a word and a headword, for `word_map.WordMap` to read."""

from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.files import StrPath
from dmhr.core.storage import writing
from dmhr.tokens.headwords.word_map import KIND, PAIRS_FILE
from dmhr.tokens.table import pair_counts
from dmhr.tokens.vocabulary.tally import tally

COLUMNS = ["word", "headword", "count"]


def write_word_map(counts: Iterable[pa.Table], path: StrPath) -> None:
    """From the tables of `counts.py`."""
    tables = (pair_counts(table, "word", "headword") for table in counts)
    pairs = tally(tables, word=pa.string(), headword=pa.string())
    pairs = pairs.sort_by([("word", "ascending"), ("headword", "ascending")]).combine_chunks()
    with writing(path, KIND) as out:
        with pa.ipc.new_file(str(out.folder / PAIRS_FILE), pairs.schema) as file:
            file.write_table(pairs)
        out.array("rows_by_headword", pc.sort_indices(pairs["headword"]).to_numpy().astype("u4"))
