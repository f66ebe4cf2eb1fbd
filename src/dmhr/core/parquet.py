"""Parquet files that carry a checksum of all their bytes, and that any program can still read."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa
import pyarrow.parquet as pq
import xxhash

from dmhr.core.files import StrPath, atomic
from dmhr.errors import InputError

# Written into the footer's metadata. The checksum is of every byte but its own sixteen.
_MARK = b"dmhr xxh3_64 of this file: "
_DIGITS = 16
# A Parquet file ends with its footer, the footer's length, and four magic bytes.
_LENGTH_BYTES = 4
_TAIL_BYTES = _LENGTH_BYTES + len(b"PAR1")
_BLOCK_BYTES = 2**19


@contextmanager
def parquet_writer(path: StrPath, schema: pa.Schema) -> Iterator[pq.ParquetWriter]:
    with atomic(path) as partial:
        with pq.ParquetWriter(
            partial,
            schema,
            compression="zstd",
            use_dictionary=[field.name for field in schema if pa.types.is_dictionary(field.type)],
            # Past this limit Parquet would spell out every string.
            dictionary_pagesize_limit=1 << 30,
            write_statistics=False,
        ) as writer:
            yield writer
            writer.add_key_value_metadata({"checksum": _MARK + b"0" * _DIGITS})
        place, _ = _stored_checksum(partial)
        with partial.open("r+b") as file:
            file.seek(place)
            file.write(_checksum(partial, place))


@contextmanager
def opened_table(path: StrPath, verify: bool = True) -> Iterator[pq.ParquetFile]:
    """Tables of the first release have no checksum, and are read as they are."""
    with naming_damage(path):
        if verify:
            place, stored = _stored_checksum(path)
            if stored and stored != _checksum(path, place):
                raise ValueError("its checksum is wrong")
        with pq.ParquetFile(path) as file:
            yield file


@contextmanager
def naming_damage(path: StrPath) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{path} is damaged ({error}): delete it and run again") from None


def verify_table(path: StrPath) -> None:
    with opened_table(path):
        pass


def _stored_checksum(path: StrPath) -> tuple[int, bytes]:
    """Its place in the file and its digits, which are empty if there is none."""
    with open(path, "rb") as file:
        file.seek(-_TAIL_BYTES, os.SEEK_END)
        footer_bytes = int.from_bytes(file.read(_LENGTH_BYTES), "little")
        footer_start = file.seek(-_TAIL_BYTES - footer_bytes, os.SEEK_END)
        before, mark, after = file.read().rpartition(_MARK)
    digits = after[:_DIGITS] if mark else b""
    return footer_start + len(before + mark), digits


def _checksum(path: StrPath, place: int) -> bytes:
    state = xxhash.xxh3_64()
    with open(path, "rb") as file:
        while data := file.read(min(_BLOCK_BYTES, place - file.tell())):
            state.update(data)
        file.seek(_DIGITS, os.SEEK_CUR)
        state.update(file.read())
    return state.hexdigest().encode()
