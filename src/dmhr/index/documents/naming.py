"""From the shards' outlines to documents that have lasting names.

A name is the source, the file's path, and the document's number or id within the file. Text
outside any document goes by its file's name.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc


class Gaps(NamedTuple):
    """The places at which sentences are missing, so that later ones keep their numbers."""

    place: np.ndarray
    document: np.ndarray
    total: np.ndarray  # the sentences that the document lacks up to there


class Outlined(NamedTuple):
    # The columns `start`, `document`, `source` and `file`, and `key`, its name in the catalogue.
    documents: pa.Table
    gaps: Gaps


def outlined(outline: pa.Table, tokens: int, file_names: Mapping[str, str]) -> Outlined:
    """`outline` is that of the whole corpus, with each row's `source`."""
    opens = _opens_document(outline)
    openings = outline.filter(opens)
    starts = openings["place"].to_numpy()
    has_text = np.diff(starts, append=tokens) > 0
    files = _renamed(openings["file"].combine_chunks(), file_names)
    columns = {
        "start": starts,
        "document": _names(openings, files),
        "source": openings["source"],
        "file": files,
        "key": pc.if_else(openings["is_filtered"], openings["document"], None),
    }
    opening_of_row = np.cumsum(opens) - 1
    has_gap = (outline["left_out"].to_numpy() > 0) & has_text[opening_of_row]
    gaps = outline.filter(has_gap)
    document = (np.cumsum(has_text) - 1)[opening_of_row[has_gap]]
    totals = pd.Series(gaps["left_out"].to_numpy()).groupby(document).cumsum().to_numpy()
    return Outlined(
        pa.table(columns).filter(has_text), Gaps(gaps["place"].to_numpy(), document, totals)
    )


def _opens_document(outline: pa.Table) -> np.ndarray:
    document = outline["document"].combine_chunks()
    is_repeat = pc.and_(outline["is_filtered"], ~_changes(pc.fill_null_forward(document)))
    is_new = pc.and_not(document.is_valid(), is_repeat).to_numpy(zero_copy_only=False)
    return is_new | _changes(outline["file"].combine_chunks())


def _changes(values: pa.Array) -> np.ndarray:
    """For each value, whether it differs from the one before it."""
    changes = np.ones(len(values), bool)
    differs = pc.not_equal(values[1:], values[:-1]).fill_null(True)
    changes[1:] = differs.to_numpy(zero_copy_only=False)
    return changes


def _renamed(files: pa.Array, file_names: Mapping[str, str]) -> pa.Array:
    def renamed(file: str) -> str:
        """The path of an archive's member goes on after the archive's label."""
        label = file
        while label and label not in file_names:
            label = label.rpartition("/")[0]
        return file_names[label] + file.removeprefix(label) if label else file

    coded = files.dictionary_encode()
    distinct = pa.array(map(renamed, coded.dictionary.to_pylist()), pa.large_string())
    return distinct.take(coded.indices)


def _names(openings: pa.Table, files: pa.Array) -> pa.Array:
    ids = pc.utf8_trim_whitespace(openings["document"].combine_chunks()).cast(files.type)
    # Our own ids end in the document's number. The rest of them has the file's label.
    numbers = pc.replace_substring_regex(ids, "^.*/", "")
    ids = pc.if_else(openings["is_filtered"].combine_chunks(), numbers, ids)
    ids = pc.if_else(pc.equal(ids, ""), _occurrence_numbers(files), ids)
    names = _joined(files, ids, "/").fill_null(files)
    # A CoNLL file may give several documents one id. Those after the first become `id~2` and so on.
    while pc.count_distinct(names).as_py() < len(names):
        occurrence = _occurrence_numbers(names)
        names = pc.if_else(pc.equal(occurrence, "1"), names, _joined(names, occurrence, "~"))
    return names


def _occurrence_numbers(values: pa.Array) -> pa.Array:
    """As text, "1" for the first occurrence of each value, "2" for the second, and so on."""
    codes = pd.Series(values.dictionary_encode().indices.to_numpy())
    return pa.array(codes.groupby(codes).cumcount() + 1).cast(values.type)


def _joined(first: pa.Array, second: pa.Array, between: str) -> pa.Array:
    return pc.binary_join_element_wise(first, second, pa.scalar(between, first.type))
