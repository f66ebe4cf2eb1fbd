"""The corpus as vocabulary rows, without punctuation, in chunks of whole documents."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dmhr.core.arrays import offsets, run_starts
from dmhr.core.columns import Columns, write_columns
from dmhr.core.files import StrPath

CHUNK_WORDS = 2_000_000


class UnitWordCounts(NamedTuple):
    """A sparse matrix with a row for each document or paragraph, and a column for each word."""

    # One entry a row.
    ids: np.ndarray
    row_lengths: np.ndarray
    # One entry a cell, row after row.
    words: np.ndarray
    counts: np.ndarray


class Chunk(NamedTuple):
    words: np.ndarray  # -1 for a word below the threshold, which still takes a window slot
    # One entry a sentence. An id of 0 means that the source has no such boundary.
    lengths: np.ndarray
    documents: np.ndarray
    paragraphs: np.ndarray

    def sentences(self, start: int, end: int) -> "Chunk":
        """The chunk of the sentences from `start` up to `end`."""
        first_word = offsets(self.lengths[:end])
        return Chunk(
            words=self.words[first_word[start] : first_word[-1]],
            lengths=self.lengths[start:end],
            documents=self.documents[start:end],
            paragraphs=self.paragraphs[start:end],
        )

    def count_by(self, unit: str, vocabulary_size: int) -> UnitWordCounts:
        """Count the words of each `unit`, which is "documents" or "paragraphs"."""
        ids = getattr(self, unit)
        first_sentences = run_starts(ids)
        unit_count = len(first_sentences)
        unit_lengths = np.add.reduceat(self.lengths, first_sentences)
        row_of_word = np.repeat(np.arange(unit_count), unit_lengths)
        cell_of_word = row_of_word * vocabulary_size + self.words
        cells, counts = np.unique(cell_of_word[self.words >= 0], return_counts=True)
        rows, words = np.divmod(cells, vocabulary_size)
        row_lengths = np.bincount(rows, minlength=unit_count)
        return UnitWordCounts(ids[first_sentences], row_lengths, words, counts)


def join(chunks: list[Chunk]) -> Chunk:
    return Chunk(
        words=np.concatenate([chunk.words for chunk in chunks]),
        lengths=np.concatenate([chunk.lengths for chunk in chunks]),
        documents=np.concatenate([chunk.documents for chunk in chunks]),
        paragraphs=np.concatenate([chunk.paragraphs for chunk in chunks]),
    )


def rechunk(chunks: Iterable[Chunk], size: int = CHUNK_WORDS) -> Iterator[Chunk]:
    """Cut at the first boundary past `size` words, wherever the chunks were cut."""
    waiting: list[Chunk] = []
    for incoming in chunks:
        waiting.append(incoming)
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
    """The first sentence past `size` words that is inside no document and no paragraph."""
    allowed = np.cumsum(chunk.lengths[:-1]) >= size
    for ids in (chunk.documents, chunk.paragraphs):
        allowed &= (ids[1:] != ids[:-1]) | (ids[1:] == 0)
    return int(allowed.argmax()) + 1 if allowed.any() else None


def write_chunk(folder: Path, number: int, chunk: Chunk) -> None:
    write_columns(folder / f"{number:06}.words", word=chunk.words)
    write_columns(
        folder / f"{number:06}.sentences",
        lengths=chunk.lengths,
        documents=chunk.documents,
        paragraphs=chunk.paragraphs,
    )


def read_chunks(folder: StrPath) -> Iterator[Chunk]:
    """The chunks of a stored stream, in the corpus's order."""
    for file in sorted(Path(folder).glob("*.words")):
        (words,) = Columns(file).read()
        lengths, documents, paragraphs = Columns(file.with_suffix(".sentences")).read()
        yield Chunk(words, lengths, documents, paragraphs)
