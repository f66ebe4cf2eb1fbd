"""The filter stage from files to files, and its preview for one file."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from dmhr.config.formats import format_of
from dmhr.config.sources import FilterSettings, ReadOptions
from dmhr.core.files import StrPath
from dmhr.core.progress import Progress, Tell, log, tracked_files
from dmhr.corpus.blocks import SEARCH_ONLY, read_blocks, write_blocks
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
    filters: FilterSettings,
    drops: Drops,
    conllu_path: StrPath,
    index_path: StrPath,
    catalogue_path: StrPath,
    threads: int = 1,
) -> None:
    progress = Progress("Filtering", "tokens")

    def blocks() -> Iterator[tuple[str, int]]:
        kept = filtered_blocks(passages, Filters(filters), drops, threads, catalogue.add)
        for text, tokens in kept:
            progress.advance(tokens)
            yield text, tokens

    with part_catalogue(catalogue_path) as catalogue:
        write_blocks(blocks(), conllu_path, index_path)
    progress.report()
    log.info("\n%s", drops)


def kept_sentences(
    path: StrPath, filters: FilterSettings, drops: Drops, reading: ReadOptions = ReadOptions()
) -> Iterator[str]:
    """Yield a file's kept sentences, tokens joined by spaces; `drops` is complete afterwards."""
    with TemporaryDirectory() as folder:
        text, index, copies = Path(folder, "text"), Path(folder, "index"), Path(folder, "copies")
        documents, catalogue = Path(folder, "documents"), Path(folder, "catalogue")
        write_filtered(file_passages(path, drops, reading), filters, drops, text, index, documents)
        write_catalogue([documents], [("", "")], catalogue, copies)
        for copy in copies_in(catalogue):
            count_copy(drops, copy)
        for block in read_blocks(text, index, copies=copies):
            for sentence in block.split("\n\n")[:-1]:
                if f"\n{SEARCH_ONLY}" not in sentence:
                    yield _forms_joined(sentence)


def _forms_joined(conllu_sentence: str) -> str:
    rows = [line.split("\t") for line in conllu_sentence.split("\n") if not line.startswith("#")]
    return " ".join(row[1] for row in rows)


def file_passages(path: StrPath, drops: Drops, reading: ReadOptions) -> Iterator[Passage]:
    """One file's passages, as a run would filter them."""
    name = Path(path).name
    passages = read_passages(path, name, reading, drops)
    return _regrouped(passages) if format_of(name, reading.format) == "vertical" else passages


def _regrouped(passages: Iterable[Passage]) -> Iterator[Passage]:
    with TemporaryDirectory() as folder:
        data, index = Path(folder, "data"), Path(folder, "index")
        scatter(passages, _PREVIEW_BUCKETS, data, index)
        for bucket in range(_PREVIEW_BUCKETS):
            yield from gather([(data, index)], bucket, source="")
