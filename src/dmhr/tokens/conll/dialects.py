"""Bringing CoNLL with old Mac line ends or declared columns into the usual form."""

import re
from collections.abc import Iterator
from itertools import chain

_USUAL = b"ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC".split()
_DECLARED = re.compile(rb"(?:\xef\xbb\xbf)?# *global\.columns *= *([^\r\n]*)")


def declared_columns(start: bytes) -> list[bytes] | None:
    """Those of a CoNLL-U Plus file, unless they are the usual ten."""
    found = _DECLARED.match(start)
    return found[1].split() if found and found[1].split() != _USUAL else None


def with_usual_ends(chunks: Iterator[bytes]) -> Iterator[bytes]:
    first = next(chunks, b"")
    every = chain([first], chunks)
    return every if b"\n" in first[:-1] else (chunk.replace(b"\r", b"\n") for chunk in every)


def with_usual_columns(batches: Iterator[bytes]) -> Iterator[bytes]:
    columns = None
    for number, batch in enumerate(batches):
        columns = columns if number else declared_columns(batch)
        yield b"\n".join(_usual(line, columns) for line in batch.split(b"\n")) if columns else batch


def _usual(line: bytes, columns: list[bytes]) -> bytes:
    cells = line.rstrip(b"\r").split(b"\t")
    if len(cells) != len(columns):
        return line
    named = dict(zip(columns, cells, strict=True))
    return b"\t".join(named.get(name, b"_") for name in _USUAL)
