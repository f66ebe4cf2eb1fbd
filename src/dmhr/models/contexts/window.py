"""Words within a window, inside one sentence, as contexts.

The corpus is counted a slice at a time. Each slice's counts go to disk, and are then summed a
range of contexts at a time, so memory does not grow with the corpus.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from dmhr.core.arrays import offsets, row_ranges
from dmhr.core.hashing import stable_ids
from dmhr.core.progress import Progress, tracked
from dmhr.kernels.windows import (
    CountRows,
    count_neighbours,
    pad_sentences,
    places_by_word,
    sum_slices,
)
from dmhr.models.contexts.counts import BATCH_ENTRIES, CountBatch, Counts
from dmhr.models.contexts.inputs import ContextInputs
from dmhr.tokens import AUXILIARIES
from dmhr.tokens.vocabulary.stream import Chunk, read_chunks, rechunk
from dmhr.tokens.vocabulary.words import Vocabulary

SLICE_WORDS = 24_000_000
# On disk, an entry is a word and its count.
_ENTRY = np.dtype((np.int32, 2))
# Entries of the slices repeat each other, so this many batches of them are merged at once.
_BATCHES_MERGED = 2


def count(
    inputs: ContextInputs, size: int, most_frequent: int | None = None
) -> Iterator[CountBatch]:
    vocabulary = inputs.vocabulary
    contexts = context_words(vocabulary, most_frequent)
    ids = stable_ids(vocabulary.words[row] for row in contexts)
    if hasattr(inputs, "contexts"):  # the same window, counted for all words
        return _cut_from(Counts(inputs.contexts[0]), ids)
    return _count_stream(inputs, size, contexts, ids)


def _cut_from(whole: Counts, ids: np.ndarray) -> Iterator[CountBatch]:
    for batch in whole.batches():
        wanted = np.isin(batch.ids, ids)
        entries = batch.spread(wanted)
        indptr = offsets(np.diff(batch.indptr)[wanted])
        yield CountBatch(batch.ids[wanted], indptr, batch.words[entries], batch.values[entries])


def _count_stream(
    inputs: ContextInputs, size: int, contexts: np.ndarray, ids: np.ndarray
) -> Iterator[CountBatch]:
    vocabulary = inputs.vocabulary
    inputs.scratch.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".spill", dir=inputs.scratch) as spill:
        progress = Progress("Counting windows", "words", vocabulary.totals["words"])
        files, indptrs = [], []
        for number, chunk in enumerate(rechunk(read_chunks(inputs.stream), SLICE_WORDS)):
            files.append(Path(spill, str(number)))
            indptrs.append(_count_slice(chunk, contexts, len(vocabulary), size, files[-1]))
            progress.advance(len(chunk.words))
        parts = row_ranges(np.sum(indptrs, axis=0), _BATCHES_MERGED * BATCH_ENTRIES)
        for first, last in tracked(parts, "Merging windows", "parts"):
            part_indptrs = np.array([indptr[first : last + 1] for indptr in indptrs])
            rows = _merge(files, part_indptrs, len(vocabulary))
            yield CountBatch(ids[first:last], rows.indptr, rows.words, rows.counts)


def context_words(vocabulary: Vocabulary, most_frequent: int | None) -> np.ndarray:
    """All words, or the most frequent nouns, adjectives and verbs other than auxiliaries."""
    if most_frequent is None:
        return np.arange(len(vocabulary))
    eligible = np.isin(vocabulary.pos, list("NAV"))
    auxiliaries = vocabulary.rows(sorted(AUXILIARIES))
    eligible[auxiliaries[auxiliaries >= 0]] = False
    ranked = np.argsort(-vocabulary.counts, kind="stable")
    return np.sort(ranked[eligible[ranked]][:most_frequent])


def _count_slice(
    chunk: Chunk, contexts: np.ndarray, vocabulary_size: int, size: int, path: Path
) -> np.ndarray:
    """Write each context's entries to `path`, and return where each context's begin."""
    padded = pad_sentences(chunk.words, chunk.lengths, size)
    by_word = places_by_word(padded, vocabulary_size)
    occurrences = np.diff(by_word.starts)[contexts]
    # An upper bound on each context's entries, which sizes the buffers.
    bounds = offsets(np.minimum(occurrences * 2 * size, vocabulary_size))
    lengths = np.zeros(len(contexts), np.int64)
    with path.open("wb") as file:
        for first, last in row_ranges(bounds, BATCH_ENTRIES):
            entries = np.empty(bounds[last] - bounds[first] + 1, _ENTRY)
            batch = slice(first, last)
            lengths[batch] = count_neighbours(padded, by_word, contexts[batch], size, entries)
            file.write(entries[: lengths[batch].sum()].data)
    return offsets(lengths)


def _merge(files: list[Path], indptrs: np.ndarray, vocabulary_size: int) -> CountRows:
    """Sum a range of contexts. `indptrs` has a row for each slice, which finds them in its file."""
    starts = indptrs[:, 0]
    sizes = indptrs[:, -1] - starts
    bounds = offsets(sizes)
    entries = np.empty(bounds[-1], _ENTRY)
    for path, start, piece in zip(files, starts, np.split(entries, bounds[1:-1]), strict=True):
        with path.open("rb") as file:
            file.seek(start * _ENTRY.itemsize)
            if len(piece) and file.readinto(piece.data) < piece.nbytes:
                raise OSError(f"{path} is shorter than it was written")
    if len(files) == 1:
        words, counts = entries.T
        return CountRows(indptrs[0] - starts[0], words.copy(), counts.copy())
    shifts = bounds[:-1] - starts
    return sum_slices(entries, indptrs + shifts[:, None], vocabulary_size)
