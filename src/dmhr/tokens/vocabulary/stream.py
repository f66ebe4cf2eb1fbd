"""The corpus as vocabulary rows, without punctuation, in chunks of whole documents."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dmhr.core.arrays import offsets, run_starts
from dmhr.core.columns import Columns, write_columns
from dmhr.core.files import StrPath

CHUNK_WORDS = 2_000_000


class Chunk(NamedTuple):
    words: np.ndarray  # -1 for a word below the threshold, which still takes a window slot
    # One entry a sentence. An id of 0 means that the source has no such boundary.
    lengths: np.ndarray
    documents: np.ndarray
    paragraphs: np.ndarray

    def sentences(self, start: int, end: int) -> "Chunk":
        bounds = offsets(self.lengths[:end])
        return Chunk(self.words[bounds[start] : bounds[-1]], *(a[start:end] for a in self[1:]))

    def count_by(self, unit: str, size: int) -> tuple[np.ndarray, ...]:
        """Word counts of each document or paragraph: ids, row lengths, words, counts."""
        ids = getattr(self, unit)
        starts = run_starts(ids)
        numbers = np.repeat(np.arange(len(starts)), np.add.reduceat(self.lengths, starts))
        keys, counts = np.unique((numbers * size + self.words)[self.words >= 0], return_counts=True)
        numbers, words = np.divmod(keys, size)
        return ids[starts], np.bincount(numbers, minlength=len(starts)), words, counts


def join(chunks: list[Chunk]) -> Chunk:
    return Chunk(*(np.concatenate(arrays) for arrays in zip(*chunks, strict=True)))


def rechunk(chunks: Iterable[Chunk], size: int = CHUNK_WORDS) -> Iterator[Chunk]:
    """Cut at the first boundary past `size` words, wherever the chunks were cut."""
    waiting: list[Chunk] = []
    for given in chunks:
        waiting.append(given)
        while sum(len(chunk.words) for chunk in waiting) > size:
            whole = join(waiting)
            cut = _first_cut(whole, size)
            if cut is None:
                waiting = [whole]
                break
            yield whole.sentences(0, cut)
            waiting = [whole.sentences(cut, len(whole.lengths))]
    if any(len(chunk.lengths) for chunk in waiting):
        yield join(waiting)


def _first_cut(chunk: Chunk, size: int) -> int | None:
    allowed = np.cumsum(chunk.lengths[:-1]) >= size
    for ids in (chunk.documents, chunk.paragraphs):
        allowed &= (ids[1:] != ids[:-1]) | (ids[1:] == 0)
    return int(allowed.argmax()) + 1 if allowed.any() else None


def write_chunk(folder: Path, number: int, chunk: Chunk) -> None:
    sentences = chunk._asdict()
    write_columns(folder / f"{number:06}.words", word=sentences.pop("words"))
    write_columns(folder / f"{number:06}.sentences", **sentences)


def read_chunks(folder: StrPath) -> Iterator[Chunk]:
    for file in sorted(Path(folder).glob("*.words")):
        yield Chunk(*Columns(file).read(), *Columns(file.with_suffix(".sentences")).read())
