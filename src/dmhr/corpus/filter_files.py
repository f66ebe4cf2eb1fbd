"""The filter stage from files to files, and its preview for one file."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from dmhr.config.formats import format_of
from dmhr.config.sources import ReadOptions
from dmhr.core.files import StrPath
from dmhr.core.progress import Progress, Tell, log, tracked_files
from dmhr.corpus.blocks import read_blocks, write_blocks
from dmhr.corpus.catalogue import copies_in, count_copy, part_catalogue, write_catalogue
from dmhr.corpus.documents import Passage
from dmhr.corpus.drops import Drops
from dmhr.corpus.filtering import filtered_blocks
from dmhr.corpus.filters import Filters
from dmhr.corpus.readers.dispatch import read_passages
from dmhr.corpus.regroup import gather, scatter

_PREVIEW_BUCKETS = 64


def read_files(
    paths: Sequence[StrPath],
    labels: Sequence[str],
    source: str,
    reading: ReadOptions,
    drops: Drops,
) -> Iterator[Passage]:
    def read(number: int, tell: Tell) -> Iterator[Passage]:
        return read_passages(paths[number], f"{source}/{labels[number]}", reading, drops, tell)

    return tracked_files("Reading", [os.path.getsize(path) for path in paths], read)


def write_filtered(
    passages: Iterable[Passage],
    filters: dict[str, Any],
    drops: Drops,
    conllu_path: StrPath,
    index_path: StrPath,
    catalogue_path: StrPath,
    threads: int = 1,
) -> None:
    progress = Progress("Filtering", "tokens kept")

    def blocks() -> Iterator[tuple[str, int]]:
        for block in filtered_blocks(passages, Filters(**filters), drops, threads, catalogue.add):
            progress.advance(block[1])
            yield block

    with part_catalogue(catalogue_path) as catalogue:
        write_blocks(blocks(), conllu_path, index_path)
    progress.report()
    log.info("\n%s", drops)


def kept_sentences(
    path: StrPath, filters: dict[str, Any], drops: Drops, reading: ReadOptions = ReadOptions()
) -> Iterator[str]:
    """Yield a file's kept sentences, tokens joined by spaces; `drops` is complete afterwards."""
    with TemporaryDirectory() as folder:
        text, index, own, whole, copies = (Path(folder, name) for name in "abcde")
        write_filtered(file_passages(path, drops, reading), filters, drops, text, index, own)
        write_catalogue([own], [("", "")], whole, copies)
        for copy in copies_in(whole):
            count_copy(drops, copy)
        for block in read_blocks(text, index, copies=copies):
            for sentence in block.split("\n\n")[:-1]:
                yield " ".join(row.split("\t")[1] for row in sentence.split("\n") if row[0] != "#")


def file_passages(path: StrPath, drops: Drops, reading: ReadOptions) -> Iterator[Passage]:
    name = Path(path).name
    found = read_passages(path, name, reading, drops)
    return _regrouped(found) if format_of(name, reading.format) == "vertical" else found


def _regrouped(found: Iterable[Passage]) -> Iterator[Passage]:
    with TemporaryDirectory() as folder:
        files = (Path(folder, "data"), Path(folder, "index"))
        scatter(found, _PREVIEW_BUCKETS, *files)
        for bucket in range(_PREVIEW_BUCKETS):
            yield from gather([files], bucket, "")
