"""The filter stage from files to files, and its preview for one file."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from dmhr.corpus.blocks import write_blocks
from dmhr.corpus.documents import Passage
from dmhr.corpus.drops import Drops
from dmhr.corpus.filters import Filters
from dmhr.corpus.formats import format_of
from dmhr.corpus.pipeline import filter_passage, filtered_blocks
from dmhr.corpus.readers import read_passages
from dmhr.corpus.regroup import gather, scatter
from dmhr.files import StrPath
from dmhr.progress import Progress, log

_PREVIEW_BUCKETS = 64


def read_files(
    paths: Sequence[StrPath],
    labels: Sequence[str],
    source: str,
    reading: dict[str, Any],
    drops: Drops,
) -> Iterator[Passage]:
    """The passages of a source's files, with progress measured in bytes on disk."""
    sizes = [os.path.getsize(path) / 2**20 for path in paths]
    progress = Progress("reading", "MB", sum(sizes))
    before = 0.0
    for path, label, size in zip(paths, labels, sizes, strict=True):
        opened: list[IO[bytes]] = []
        found = read_passages(path, f"{source}/{label}", reading, drops, opened.append)
        for passage in found:
            if not opened[0].closed:
                progress.advance(before + opened[0].tell() / 2**20 - progress.done)
            yield passage
        before += size


def write_filtered(
    passages: Iterable[Passage],
    filters: dict[str, Any],
    drops: Drops,
    conllu_path: StrPath,
    index_path: StrPath,
    threads: int = 1,
) -> None:
    progress = Progress("filtering", "tokens kept")

    def blocks() -> Iterator[tuple[str, int]]:
        for block in filtered_blocks(passages, Filters(**filters), drops, threads):
            progress.advance(block[1])
            yield block

    write_blocks(blocks(), conllu_path, index_path)
    progress.report()
    log.info("\n%s", drops)


def kept_sentences(
    path: StrPath, filters: dict[str, Any], drops: Drops, **reading: Any
) -> Iterator[str]:
    """Yield a file's kept sentences, tokens joined by spaces; `drops` is complete afterwards.

    `reading` takes a source's settings, such as `format` and `encoding`; None means unset.
    """
    reading = {key: value for key, value in reading.items() if value is not None}
    name, checks = Path(path).name, Filters(**filters)
    found = read_passages(path, name, reading, drops)
    if format_of(name, reading.get("format")) == "vertical":
        found = _regrouped(found)
    for passage in found:
        for _, sentence in filter_passage(passage, checks, drops):
            yield " ".join(sentence.forms)


def _regrouped(found: Iterable[Passage]) -> Iterator[Passage]:
    with TemporaryDirectory() as folder:
        files = (Path(folder, "data"), Path(folder, "index"))
        scatter(found, _PREVIEW_BUCKETS, *files)
        for bucket in range(_PREVIEW_BUCKETS):
            yield from gather([files], bucket, "")
