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
# Text outside any document sorts first, so that it never seems to continue one.
_LOOSE = "-"
_KEY_LENGTH = 21


def scatter(
    found: Iterable[Passage], buckets: int, data_path: StrPath, index_path: StrPath
) -> None:
    """Write zstd frames of `key<TAB>JSON` lines, and an index of each bucket's frames."""
    held: list[list[bytes]] = [[] for _ in range(buckets)]
    index: list[list[tuple[int, int]]] = [[] for _ in range(buckets)]
    size = 0
    with atomic(data_path) as partial, partial.open("wb") as file:
        for number, passage in enumerate(found):
            name = passage.document or f"{passage.file}/{number}"
            key = blake2b(name.encode(), digest_size=_KEY_LENGTH // 2)
            prefix = f"{'d' if passage.document else _LOOSE}{key.hexdigest()}\t"
            for paragraph in passage.paragraphs:
                record = (prefix + json.dumps(paragraph[1:5], ensure_ascii=False)).encode()
                held[int.from_bytes(key.digest()) % buckets].append(record)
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
        with Path(data_path).open("rb") as file:
            for offset, length in read_json(index_path)[bucket]:
                file.seek(offset)
                try:
                    records += io.BytesIO(zstandard.decompress(file.read(length)))
                except zstandard.ZstdError as error:
                    raise InputError(f"{data_path} is damaged: delete it and run again") from error
    records.sort(key=lambda record: record[:_KEY_LENGTH])
    for key, group in groupby(records, lambda record: record[:_KEY_LENGTH].decode()):
        name, loose = f"{quote(source)}/{key[1:]}", key[0] == _LOOSE
        paragraphs = (
            Paragraph(None if loose else name, *json.loads(record[_KEY_LENGTH:]))
            for record in group
        )
        yield from passages(paragraphs, name if loose else source, "vertical")
