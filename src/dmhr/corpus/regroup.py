"""Put shuffled paragraphs back into documents, out of core.

Each file is scattered once into buckets by a hash of the URL. A bucket is then gathered from all
the files and sorted in memory. A document's paragraphs keep the order in which the files list them.
"""

import io
import json
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import groupby
from pathlib import Path
from typing import IO
from urllib.parse import quote

import zstandard

from dmhr.core.files import StrPath, atomic, read_json, write_json
from dmhr.corpus.documents import Paragraph, Passage, passages
from dmhr.errors import InputError

_HELD_BYTES = 128 * 2**20
# A record's key is one of these marks, and a hash in hexadecimal.
# Text outside any document sorts first, so that it never seems to continue one.
_LOOSE, _IN_DOCUMENT = "-", "d"
_HASH_BYTES = 10
_KEY_LENGTH = 1 + 2 * _HASH_BYTES


def scatter(
    shuffled: Iterable[Passage], buckets: int, data_path: StrPath, index_path: StrPath
) -> None:
    """Write zstd frames of `key<TAB>JSON` lines, and an index of each bucket's frames."""
    held: list[list[bytes]] = [[] for _ in range(buckets)]
    index: list[list[tuple[int, int]]] = [[] for _ in range(buckets)]
    size = 0
    with atomic(data_path) as partial, partial.open("wb") as file:
        for number, passage in enumerate(shuffled):
            name = passage.document or f"{passage.file}/{number}"
            digest = blake2b(name.encode(), digest_size=_HASH_BYTES).digest()
            key = (_IN_DOCUMENT if passage.document else _LOOSE) + digest.hex()
            bucket = held[int.from_bytes(digest) % buckets]
            for paragraph in passage.paragraphs:
                stored = [
                    paragraph.url,
                    paragraph.text,
                    paragraph.marked,
                    paragraph.foreign,
                    paragraph.fields,
                ]
                record = f"{key}\t{json.dumps(stored, ensure_ascii=False)}".encode()
                bucket.append(record)
                size += len(record)
            if size > _HELD_BYTES:
                _flush(held, index, file)
                size = 0
        _flush(held, index, file)
    write_json(index_path, index)


def _flush(held: list[list[bytes]], index: list[list[tuple[int, int]]], file: IO[bytes]) -> None:
    compressor = zstandard.ZstdCompressor(level=1, write_checksum=True)
    for records, frames in zip(held, index, strict=True):
        if records:
            frame = compressor.compress(b"\n".join(records) + b"\n")
            frames.append((file.tell(), len(frame)))
            file.write(frame)
            records.clear()


def gather(
    scattered: Iterable[tuple[StrPath, StrPath]], bucket: int, source: str
) -> Iterator[Passage]:
    """The documents of one bucket, from each file's data and index."""
    records: list[bytes] = []
    for data_path, index_path in scattered:
        records += _read_bucket(data_path, index_path, bucket)
    records.sort(key=_key)
    for key, group in groupby(records, _key):
        mark, digest = key[:1].decode(), key[1:].decode()
        name = f"{quote(source)}/{digest}"
        # Each run of loose text counts as a file, so that it gets ids and blocks of its own.
        document, file = (None, name) if mark == _LOOSE else (name, source)
        paragraphs = (_paragraph(document, record) for record in group)
        yield from passages(paragraphs, file, "vertical")


def _paragraph(document: str | None, record: bytes) -> Paragraph:
    url, text, marked, foreign, fields = json.loads(record[_KEY_LENGTH:])
    return Paragraph(document, url, text, marked, foreign, fields=tuple(map(tuple, fields)))


def _key(record: bytes) -> bytes:
    return record[:_KEY_LENGTH]


def _read_bucket(data_path: StrPath, index_path: StrPath, bucket: int) -> Iterator[bytes]:
    with Path(data_path).open("rb") as file:
        for offset, length in read_json(index_path)[bucket]:
            file.seek(offset)
            try:
                yield from io.BytesIO(zstandard.decompress(file.read(length)))
            except zstandard.ZstdError as error:
                raise InputError(f"{data_path} is damaged: delete it and run again") from error
