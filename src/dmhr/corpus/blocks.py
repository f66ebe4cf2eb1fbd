"""Filtered text is stored in blocks: zstd frames that a shard can read on their own."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import zstandard

from dmhr.core.files import StrPath, atomic, write_text
from dmhr.errors import InputError

NEW_DOCUMENT = "# newdoc id = "
# Comments of our own, each followed by its value.
FROM_FILE = "# file = "  # the file that the text comes from, quoted as in a web address
SEARCH_ONLY = "# search_only = "  # the filter that keeps this sentence from the models
LEFT_OUT_BEFORE = "# left_out_before = "  # how many sentences are missing just before this one


class BlockEntry(NamedTuple):
    """A row of the index: where a block's frame lies in the file, in bytes."""

    offset: int
    length: int
    tokens: int


def write_blocks(
    blocks: Iterable[tuple[str, int]], conllu_path: StrPath, index_path: StrPath
) -> None:
    """Store each (CoNLL-U text, token count) as a frame, and index the frames."""
    compressor = zstandard.ZstdCompressor(write_checksum=True)
    rows = ["\t".join(BlockEntry._fields)]
    with atomic(conllu_path) as partial, partial.open("wb") as file:
        for text, tokens in blocks:
            frame = compressor.compress(text.encode())
            rows.append(f"{file.tell()}\t{len(frame)}\t{tokens}")
            file.write(frame)
        if not file.tell():
            file.write(compressor.compress(b""))  # zero bytes are not a valid zstd file
    write_text(index_path, "\n".join(rows) + "\n")


def _blocks_of_shard(index_path: StrPath, shard: int, shards: int) -> list[BlockEntry]:
    if not 0 <= shard < shards:
        raise ValueError(f"there is no shard {shard} of {shards}")
    rows = Path(index_path).read_text(encoding="utf-8").splitlines()[1:]
    blocks = [BlockEntry(*map(int, row.split("\t"))) for row in rows]
    total = sum(block.tokens for block in blocks)
    chosen, before = [], 0
    for block in blocks:
        # A block goes to the shard that holds its middle token.
        if (2 * before + block.tokens) * shards // (2 * total) == shard:
            chosen.append(block)
        before += block.tokens
    return chosen


def shard_tokens(index_path: StrPath, shard: int, shards: int) -> int:
    return sum(block.tokens for block in _blocks_of_shard(index_path, shard, shards))


def read_blocks(
    conllu_path: StrPath,
    index_path: StrPath,
    shard: int = 0,
    shards: int = 1,
    copies: StrPath | None = None,
) -> Iterator[str]:
    """Yield the CoNLL-U text of a contiguous, possibly empty, share of the blocks.

    `copies` is a file that names documents to leave out, one on each line.
    """
    unwanted = set(Path(copies).read_text(encoding="utf-8").splitlines()) if copies else set()
    decompressor = zstandard.ZstdDecompressor()
    with open(conllu_path, "rb") as file:
        for block in _blocks_of_shard(index_path, shard, shards):
            file.seek(block.offset)
            try:
                data = decompressor.decompress(file.read(block.length))
            except zstandard.ZstdError as error:
                raise InputError(
                    f"{conllu_path} is damaged ({error}): delete it and run again"
                ) from error
            if text := _without(unwanted, data.decode()):
                yield text


def _without(documents: set[str], block: str) -> str:
    if not documents:
        return block
    kept = []
    for text in re.split(f"(?m)^(?={NEW_DOCUMENT})", block):
        first_line = text.partition("\n")[0]
        if first_line.removeprefix(NEW_DOCUMENT) not in documents:
            kept.append(text)
    return "".join(kept)
