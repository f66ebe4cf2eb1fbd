"""Shards of filtered text that came with its own lemmas and tags, and skips the parser."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dmhr.core.files import StrPath, scratch_beside
from dmhr.corpus.blocks import read_blocks


@contextmanager
def copied_blocks(
    conllu: StrPath,
    index: StrPath,
    beside: StrPath,
    shard: int,
    shards: int,
    copies: StrPath | None = None,
) -> Iterator[Path]:
    """A scratch file, next to the path `beside`, with the shard's blocks of `conllu`."""
    with scratch_beside(beside) as folder:
        shard_file = Path(folder, Path(conllu).stem)
        with shard_file.open("w", encoding="utf-8", newline="\n") as out:
            out.writelines(read_blocks(conllu, index, shard, shards, copies))
        yield shard_file
