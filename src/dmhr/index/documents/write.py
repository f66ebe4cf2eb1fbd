"""Writing the table of documents, with their fields from the catalogue and their dates read."""

import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from dmhr.core.arrays import offsets, run_starts
from dmhr.core.files import StrPath
from dmhr.core.progress import log
from dmhr.index.documents.dates import read_dates, readings_of
from dmhr.index.documents.field import composed_texts
from dmhr.index.documents.naming import outlined
from dmhr.index.documents.table import DATES_FILE, GAPS_FILE, TABLE_FILE, DateCounts
from dmhr.index.layout import pair_keys, split_keys

# A document's field cannot have one of these names, which a concordance's columns have.
_RESERVED_NAMES = (
    "start",
    "source",
    "file",
    "url",
    "left",
    "match",
    "right",
    "sentence",
    "document",
)
_OPERATOR_SIGNS = re.compile("[=<>]")
_NAME_OF_A_DATE = re.compile(
    r"(?<![a-z])(date|datum|timestamp|published|created|objavljeno|year|godina)|(?-i:[a-z]Date)",
    re.IGNORECASE,
)
_SAMPLE_VALUES = 200
# Under any other name a field has dates only if nearly all its values are dates.
_DATED_SHARE = 0.9


def write_documents(
    folder: Path, outline: pa.Table, tokens: int, catalogue: StrPath, file_names: Mapping[str, str]
) -> dict[str, DateCounts]:
    """Returns how the dates of each field that has any were read."""
    documents, gaps = outlined(outline, tokens, file_names)
    pq.write_table(pa.table(gaps._asdict()), folder / GAPS_FILE)
    records = pq.read_table(catalogue, columns=["document", "url", "fields"])
    records = records.take(pc.index_in(documents["key"], records["document"]))
    documents = documents.drop_columns("key").append_column("url", records["url"].fill_null(""))
    dates, counts = {}, {}
    for name, column in _field_columns(records["fields"]).items():
        documents = documents.append_column(name, column)
        if _has_dates(name, column):
            dates[name], counts[name] = _dates(name, column, documents["file"])
            if note := counts[name].note(name):
                log.warning(note)
    if "date" not in documents.column_names and _are_alternatives(list(dates.values())):
        dates["date"], counts["date"] = _as_one_field(list(dates.values()), list(counts.values()))
    pq.write_table(documents, folder / TABLE_FILE)
    pq.write_table(pa.table(dates), folder / DATES_FILE)
    return counts


def _field_columns(fields: pa.ChunkedArray) -> dict[str, pa.Array]:
    """A column of texts for each field, or of lists if any document has several values in it."""
    pair = pa.struct({"key": pa.string(), "value": pa.large_string()})
    lists = fields.cast(pa.list_(pair)).combine_chunks()
    document = pc.list_parent_indices(lists).to_numpy()
    names, values = lists.flatten().flatten()
    values = pc.utf8_trim_whitespace(composed_texts(values))
    is_filled = pc.not_equal(values, "")
    columns: dict[str, pa.Array] = {}
    for name in names.unique().to_pylist():
        rows = np.flatnonzero(pc.and_(pc.equal(names, name), is_filled))
        lengths = np.bincount(document[rows], minlength=len(lists))
        column = pa.LargeListArray.from_arrays(offsets(lengths), values.take(rows))
        if lengths.max() <= 1:
            column = pc.binary_join(column, pa.scalar("", values.type))
        name = _OPERATOR_SIGNS.sub("_", name).strip()
        while name in _RESERVED_NAMES or name in columns:
            name += "_field"
        columns[name] = column
    return columns


def _has_dates(name: str, column: pa.Array) -> bool:
    if pa.types.is_large_list(column.type):
        return False
    filled = column.filter(pc.not_equal(column, ""))
    sample = filled[:: len(filled) // _SAMPLE_VALUES + 1].to_pylist()
    is_named_so = bool(_NAME_OF_A_DATE.search(name))
    dates = [text for text in sample if any(readings_of(text, numbers_are_dates=is_named_so))]
    if name == "date" or (is_named_so and dates):
        return True
    return len(dates) > _DATED_SHARE * len(sample)


def _dates(name: str, column: pa.Array, files: pa.ChunkedArray) -> tuple[pa.Array, DateCounts]:
    """Each file's distinct values are read together, since they share an order of day and month."""
    coded = column.dictionary_encode()
    file_codes = files.combine_chunks().dictionary_encode().indices.to_numpy()
    pairs, pair_of_document = np.unique(
        pair_keys(file_codes, coded.indices.to_numpy()), return_inverse=True
    )
    file_of_pair, value_of_pair = split_keys(pairs)
    dates: list[str] = []
    is_ambiguous: list[bool] = []
    for values in np.split(value_of_pair, run_starts(file_of_pair)[1:]):
        texts = coded.dictionary.take(values).to_pylist()
        read = read_dates(texts, numbers_are_dates=bool(_NAME_OF_A_DATE.search(name)))
        dates += read.dates
        is_ambiguous += read.is_ambiguous
    by_document = pa.array(dates, pa.string()).take(pair_of_document)
    unreadable = column.filter(pc.and_(pc.equal(by_document, ""), pc.not_equal(column, "")))
    ambiguous = column.filter(np.array(is_ambiguous, bool)[pair_of_document])
    counts = DateCounts(
        unreadable=len(unreadable),
        unreadable_example=unreadable[0].as_py() if len(unreadable) else "",
        ambiguous=len(ambiguous),
        ambiguous_example=ambiguous[0].as_py() if len(ambiguous) else "",
    )
    return by_document, counts


def _are_alternatives(columns: list[pa.Array]) -> bool:
    """Whether no document has two dates, as when each source has its own name for the field."""
    dates_in_document = np.sum([pc.not_equal(column, "") for column in columns], axis=0)
    return len(columns) > 1 and dates_in_document.max() <= 1


def _as_one_field(columns: list[pa.Array], counts: list[DateCounts]) -> tuple[pa.Array, DateCounts]:
    total = DateCounts(
        unreadable=sum(field.unreadable for field in counts),
        unreadable_example=max(field.unreadable_example for field in counts),
        ambiguous=sum(field.ambiguous for field in counts),
        ambiguous_example=max(field.ambiguous_example for field in counts),
    )
    return pc.binary_join_element_wise(*columns, ""), total
