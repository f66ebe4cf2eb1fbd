"""Words within a window, inside one sentence, as contexts.

The corpus is counted a slice at a time. Each slice's counts go to disk, and are then summed a
range of contexts at a time, so memory does not grow with the given.
"""

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numba import njit

from dmhr.core.arrays import offsets, row_ranges
from dmhr.core.hashing import stable_ids
from dmhr.core.progress import Progress, tracked
from dmhr.models.contexts.counts import BATCH_ENTRIES, CountBatch
from dmhr.models.contexts.inputs import ContextInputs
from dmhr.tokens import AUXILIARIES
from dmhr.tokens.vocabulary.stream import Chunk, read_chunks, rechunk
from dmhr.tokens.vocabulary.words import Vocabulary

SLICE_WORDS = 24_000_000


def count(
    given: ContextInputs, size: int, most_frequent: int | None = None
) -> Iterator[CountBatch]:
    vocabulary = given.vocabulary
    contexts = context_words(vocabulary, most_frequent)
    ids = stable_ids(vocabulary.words[row] for row in contexts)
    given.scratch.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".spill", dir=given.scratch) as spill:
        progress = Progress("Counting windows", "words", vocabulary.totals["words"])
        slices = rechunk(read_chunks(given.stream), SLICE_WORDS)
        indptrs = list(_count_slices(slices, contexts, len(vocabulary), size, spill, progress))
        parts = row_ranges(np.sum(indptrs, axis=0), 4 * BATCH_ENTRIES)
        for first, last in tracked(parts, "Merging windows", "parts"):
            ranges = np.array([indptr[first : last + 1] for indptr in indptrs])
            yield CountBatch(ids[first:last], *_merge(ranges, Path(spill), len(vocabulary)))


def context_words(vocabulary: Vocabulary, most_frequent: int | None) -> np.ndarray:
    """All words, or the most frequent nouns, adjectives and verbs other than auxiliaries."""
    if most_frequent is None:
        return np.arange(len(vocabulary))
    eligible = np.isin(vocabulary.pos, list("NAV"))
    auxiliaries = vocabulary.rows(sorted(AUXILIARIES))
    eligible[auxiliaries[auxiliaries >= 0]] = False
    ranked = np.argsort(-vocabulary.counts, kind="stable")
    return np.sort(ranked[eligible[ranked]][:most_frequent])


def _count_slices(
    slices: Iterable[Chunk],
    contexts: np.ndarray,
    words: int,
    size: int,
    spill: str,
    progress: Progress,
) -> Iterator[np.ndarray]:
    for number, chunk in enumerate(slices):
        padded = _pad(chunk.words, chunk.lengths, size)
        starts, places = _places_by_word(padded, words)
        # An upper bound on each context's entries, which sizes the buffers.
        bounds = offsets(np.minimum(np.diff(starts)[contexts] * 2 * size, words))
        lengths = [np.zeros(0, np.int64)]
        with Path(spill, str(number)).open("wb") as file:
            for first, last in row_ranges(bounds, BATCH_ENTRIES):
                entries = np.empty((bounds[last] - bounds[first] + 1, 2), np.int32)
                found = _neighbours(padded, starts, places, contexts[first:last], size, entries)
                file.write(entries[: found.sum()].data)
                lengths.append(found)
        yield offsets(np.concatenate(lengths))
        progress.advance(len(chunk.words))


def _merge(ranges: np.ndarray, spill: Path, words: int) -> tuple[np.ndarray, ...]:
    pieces = [
        np.fromfile(spill / str(number), np.int32, 2 * (row[-1] - row[0]), offset=8 * row[0])
        for number, row in enumerate(ranges)
    ]
    if len(pieces) == 1:
        return ranges[0] - ranges[0, 0], pieces[0][::2].copy(), pieces[0][1::2].copy()
    bases = offsets(ranges[:, -1] - ranges[:, 0])[:-1] - ranges[:, 0]
    return _sum_rows(np.concatenate(pieces).reshape(-1, 2), ranges + bases[:, None], words)


@njit(cache=True, nogil=True)
def _pad(words: np.ndarray, lengths: np.ndarray, size: int) -> np.ndarray:
    """Rows plus one, with `size` zeros around each sentence so that no window leaves it."""
    padded = np.zeros(len(words) + size * (len(lengths) + 1), np.int32)
    read, write = 0, size
    for length in lengths:
        for step in range(length):
            padded[write + step] = words[read + step] + 1
        read += length
        write += length + size
    return padded


@njit(cache=True, nogil=True)
def _places_by_word(padded: np.ndarray, words: int) -> tuple[np.ndarray, np.ndarray]:
    starts = np.zeros(words + 1, np.int64)
    for word in padded:
        starts[word] += 1
    starts[0] = 0
    starts = np.cumsum(starts)
    places, free = np.empty(starts[-1], np.uint32), starts.copy()
    for place, word in enumerate(padded):
        if word:
            places[free[word - 1]] = place
            free[word - 1] += 1
    return starts, places


@njit(cache=True, nogil=True)
def _neighbours(
    padded: np.ndarray,
    starts: np.ndarray,
    places: np.ndarray,
    contexts: np.ndarray,
    size: int,
    entries: np.ndarray,
) -> np.ndarray:
    """Fill `entries` with (word, count) rows, and return how many each context has."""
    tally = np.zeros(len(starts), np.uint32)
    seen = np.empty(len(starts) + 1, np.uint32)
    lengths = np.zeros(len(contexts), np.int64)
    window = np.empty((64, 2 * size), np.uint32)
    written = 0
    for number, context in enumerate(contexts):
        distinct = np.uint64(0)
        tally[0] = 1  # padding is never new
        for batch in range(starts[context], starts[context + 1], 64):
            batch_size = min(64, starts[context + 1] - batch)
            # Copying the windows first lets their cache misses overlap.
            for row in range(batch_size):
                place = np.int64(places[batch + row])
                for step in range(size):
                    window[row, step] = padded[np.uint64(place - size + step)]
                    window[row, size + step] = padded[np.uint64(place + 1 + step)]
            for word in window[:batch_size].ravel():
                seen[distinct] = word
                distinct += np.uint64(tally[word] == 0)
                tally[word] += 1
        for word in seen[:distinct]:
            entries[written, 0], entries[written, 1] = word - 1, tally[word]
            tally[word] = 0
            written += 1
        lengths[number] = distinct
    return lengths


@njit(cache=True, nogil=True)
def _sum_rows(entries: np.ndarray, ranges: np.ndarray, words: int) -> tuple[np.ndarray, ...]:
    tally = np.zeros(words, np.int64)
    indptr = np.zeros(ranges.shape[1], np.int64)
    columns, sums = np.empty(len(entries) + 1, np.int32), np.empty(len(entries), np.int64)
    written = 0
    for row in range(ranges.shape[1] - 1):
        for piece in range(len(ranges)):
            for entry in range(ranges[piece, row], ranges[piece, row + 1]):
                word = entries[entry, 0]
                columns[written] = word
                written += tally[word] == 0
                tally[word] += entries[entry, 1]
        for entry in range(indptr[row], written):
            sums[entry] = tally[columns[entry]]
            tally[columns[entry]] = 0
        indptr[row + 1] = written
    return indptr, columns[:written], sums[:written]
