"""Bringing CoNLL with old Mac line ends or declared columns into the usual form."""

import re
from collections.abc import Iterator
from itertools import chain

_USUAL_COLUMNS = b"ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC".split()
_DECLARATION = re.compile(rb"(?:\xef\xbb\xbf)?# *global\.columns *= *([^\r\n]*)")


def declared_columns(file_start: bytes) -> list[bytes] | None:
    """The columns of a CoNLL-U Plus file, unless they are the usual ten."""
    declaration = _DECLARATION.match(file_start)
    if not declaration:
        return None
    columns = declaration[1].split()
    return None if columns == _USUAL_COLUMNS else columns


def with_usual_ends(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """A text whose first chunk has no line feed inside it ends its lines with carriage returns."""
    first = next(chunks, b"")
    all_chunks = chain([first], chunks)
    if b"\n" in first[:-1]:
        return all_chunks
    return (chunk.replace(b"\r", b"\n") for chunk in all_chunks)


def with_usual_columns(batches: Iterator[bytes]) -> Iterator[bytes]:
    columns = None
    for number, batch in enumerate(batches):
        if number == 0:
            columns = declared_columns(batch)
        if columns:
            batch = b"\n".join(_rearranged(line, columns) for line in batch.split(b"\n"))
        yield batch


def _rearranged(line: bytes, columns: list[bytes]) -> bytes:
    cells = line.rstrip(b"\r").split(b"\t")
    if len(cells) != len(columns):
        return line
    cell_of = dict(zip(columns, cells, strict=True))
    return b"\t".join(cell_of.get(column, b"_") for column in _USUAL_COLUMNS)
