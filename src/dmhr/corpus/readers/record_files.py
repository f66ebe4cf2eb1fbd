"""The records of JSON, JSON Lines, CSV, xlsx and Parquet files, each with its number."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, groupby, islice
from typing import Any

from dmhr.core.delimiters import declared_delimiter, find_delimiter
from dmhr.core.packages import MOST_MB, as_format, workbook_rows
from dmhr.core.streams import MAX_LINE_CHARACTERS, Member, lines, whole, whole_text
from dmhr.corpus.drops import Drops
from dmhr.corpus.readers.malformed import Malformed
from dmhr.errors import InputError

Records = Iterator[tuple[int, Any]]
_MOST_GROUP_MB = 1000
_PARQUET_BATCH_ROWS = 64
_TITLE_ROWS = 12  # the header is sought among so many
_SAMPLE_LINES = 200
_NO_DELIMITER = "\x1f"  # a character that no text has, so that a line stays one cell
_MOST_TITLE_WORDS = 6
_NOT_SPACE = re.compile(r"\S")


def records_of(member: Member, kind: str, encoding: str, drops: Drops) -> Records:
    text = lines(member, encoding, partial(drops.skip_line, "long_line"))
    match kind:
        case "jsonl":
            return _json_lines(text, member.where, drops)
        case "json":
            return enumerate(_json(whole_text(member, encoding, MOST_MB), member.where), 1)
        case "csv":
            return enumerate(_titled(_csv_rows(text, member.where)), 1)
        case "xlsx":
            return enumerate(_workbook(member), 1)
    return enumerate(_parquet(member), 1)


def _workbook(member: Member) -> Iterator[dict[str, str]]:
    """Each sheet has a header of its own."""
    for _, rows in groupby(workbook_rows(member), key=lambda row: row[0]):
        yield from _titled(cells for _, _, cells in rows)


def _json_lines(text: Iterable[str], where: str, drops: Drops) -> Records:
    malformed = Malformed(where, "JSON objects. Check the source's `format`", drops)
    good = 0
    for number, line in enumerate(text, 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line, strict=False)
        except (ValueError, RecursionError):
            if not line.endswith("\n") and good:
                raise InputError(f"{where} is cut short in line {number}") from None
            malformed.add(where, number, line)
            continue
        good += 1
        yield number, record
    malformed.check(good)


def _json(text: str, where: str) -> Iterator[Any]:
    """A list of records, one record, or several one after another."""
    decoder, place = json.JSONDecoder(strict=False), 0
    while start := _NOT_SPACE.search(text, place):
        with as_format(where, "JSON"):
            value, place = decoder.raw_decode(text, start.start())
        yield from value if isinstance(value, list) else [value]


def _csv_rows(text: Iterator[str], where: str) -> Iterator[list[str]]:
    head = list(islice(text, _SAMPLE_LINES))
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    with as_format(where, "CSV"):
        mark = find_delimiter(head, prose=True) or _NO_DELIMITER
        if head and declared_delimiter(head[0]):
            del head[0]
        # Scripts write tabs without quoting, so there a quotation mark may be only a character.
        quoted = mark != "\t" or not any(
            re.search(r'(^|\t)"[^"\t]*"[^"\t\n]', line) for line in head
        )
        quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        rows = chain(head, text)
        yield from csv.reader(
            rows, delimiter=mark, quoting=quoting, skipinitialspace=True, strict=True
        )


def _titled(rows: Iterable[list[str]]) -> Iterator[dict[str, str]]:
    """The header is the first full row. If that holds prose, columns go by their numbers."""
    rows = (row for row in rows if any(map(str.strip, row)))
    head = list(islice(rows, _TITLE_ROWS))
    if not head:
        return
    top = _first_full_row(head)
    titles = [cell.strip() for cell in head[top]]
    if any(title.count(" ") >= _MOST_TITLE_WORDS for title in titles):
        titles, body = [], head[top:]
    else:
        body = head[top + 1 :]
    title_of = dict(enumerate(titles, 1))
    for row in chain(body, rows):
        if [cell.strip() for cell in row] != titles:  # joined files repeat their header
            yield {title_of.get(column) or str(column): cell for column, cell in enumerate(row, 1)}


def _first_full_row(rows: list[list[str]]) -> int:
    """A caption above a table fills at most half as many cells as the widest row."""
    filled = [sum(1 for cell in row if cell.strip()) for row in rows]
    widest = max(filled)
    return next(place for place, cells in enumerate(filled) if 2 * cells > widest)


def _parquet(member: Member) -> Iterator[Any]:
    import pyarrow.parquet as pq

    with as_format(member.where, "Parquet"):
        on_disk = isinstance(member.stream, io.BufferedReader) and not member.name
        file = pq.ParquetFile(member.stream if on_disk else io.BytesIO(whole(member, MOST_MB)))
        for group in range(file.num_row_groups):
            if file.metadata.row_group(group).total_byte_size > _MOST_GROUP_MB * 2**20:
                raise InputError(
                    f"{member.where}: a row group is over the limit of {_MOST_GROUP_MB:,} MB"
                )
        for batch in file.iter_batches(_PARQUET_BATCH_ROWS):
            yield from batch.to_pylist()
