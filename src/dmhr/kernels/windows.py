"""The inner loops of counting the words within a window.

In a padded text, a word is its row in the vocabulary plus one, and zero is no word.
"""

from typing import NamedTuple

import numpy as np

from dmhr.kernels.compiling import compiled
from dmhr.kernels.simd import prefetch_item

# A word's windows lie far apart, so each is asked for this many windows early.
_WINDOWS_AHEAD = 16
# Reading so many words' tallies in order costs as much as noting whether one word is new.
_TALLIES_PER_NOTE = 2


class WordPlaces(NamedTuple):
    starts: np.ndarray  # where each word's run of `places` begins
    places: np.ndarray  # in the padded text


class CountRows(NamedTuple):
    """A sparse row of counts for each context."""

    indptr: np.ndarray
    words: np.ndarray
    counts: np.ndarray


@compiled()
def pad_sentences(words: np.ndarray, lengths: np.ndarray, size: int) -> np.ndarray:
    """The text with `size` zeros around each sentence, so that no window leaves it."""
    padded = np.zeros(len(words) + size * (len(lengths) + 1), np.int32)
    read, write = 0, size
    for length in lengths:
        for step in range(length):
            padded[write + step] = words[read + step] + 1
        read += length
        write += length + size
    return padded


@compiled()
def places_by_word(padded: np.ndarray, vocabulary_size: int) -> WordPlaces:
    counts = np.zeros(vocabulary_size + 1, np.int64)
    for word in padded:
        counts[word] += 1
    counts[0] = 0
    starts = np.cumsum(counts)
    places = np.empty(starts[-1], np.uint32)
    next_free = starts.copy()
    for place, word in enumerate(padded):
        if word:
            places[next_free[word - 1]] = place
            next_free[word - 1] += 1
    return WordPlaces(starts, places)


@compiled()
def count_neighbours(
    padded: np.ndarray, by_word: WordPlaces, contexts: np.ndarray, size: int, entries: np.ndarray
) -> np.ndarray:
    """Fill `entries` with (word, count) rows, and return how many each context has."""
    starts, places = by_word
    tally = np.zeros(len(starts), np.uint32)
    seen = np.empty(len(starts) + 1, np.uint32)
    lengths = np.zeros(len(contexts), np.int64)
    written, last_place = 0, len(places) - 1
    for number, context in enumerate(contexts):
        first, end = starts[context], starts[context + 1]
        is_frequent = (end - first) * 2 * size * _TALLIES_PER_NOTE > len(tally)
        distinct = np.uint64(0)
        tally[0] = 1  # padding is never new
        for occurrence in range(first, end):
            coming = np.int64(places[np.uint64(min(occurrence + _WINDOWS_AHEAD, last_place))])
            prefetch_item(padded, coming - size)
            prefetch_item(padded, coming + size)
            place = np.int64(places[np.uint64(occurrence)])
            for step in range(1, size + 1):
                # Unsigned, to spare the checks for negative indices.
                left = np.uint32(padded[np.uint64(place - step)])
                right = np.uint32(padded[np.uint64(place + step)])
                if is_frequent:
                    tally[left] += 1
                    tally[right] += 1
                else:
                    for word in (left, right):
                        # Each word is written, and only a new one is kept. A branch would be
                        # mispredicted.
                        seen[distinct] = word
                        distinct += np.uint64(tally[word] == 0)
                        tally[word] += 1
        if is_frequent:
            for row in range(1, len(tally)):
                seen[distinct] = row
                distinct += np.uint64(tally[np.uint64(row)] != 0)
        for word in seen[:distinct]:
            entries[written, 0], entries[written, 1] = word - 1, tally[word]
            tally[word] = 0
            written += 1
        lengths[number] = distinct
    return lengths


@compiled()
def sum_slices(entries: np.ndarray, indptrs: np.ndarray, vocabulary_size: int) -> CountRows:
    """Add up each context's (word, count) entries. `indptrs` finds them in each slice."""
    tally = np.zeros(vocabulary_size, np.int64)
    indptr = np.zeros(indptrs.shape[1], np.int64)
    words = np.empty(len(entries) + 1, np.int32)
    counts = np.empty(len(entries), np.int64)
    written = 0
    for context in range(indptrs.shape[1] - 1):
        for piece in range(len(indptrs)):
            for entry in range(indptrs[piece, context], indptrs[piece, context + 1]):
                word = entries[entry, 0]
                # As in `count_neighbours`, only a new word is kept.
                words[written] = word
                written += tally[word] == 0
                tally[word] += entries[entry, 1]
        for entry in range(indptr[context], written):
            counts[entry] = tally[words[entry]]
            tally[words[entry]] = 0
        indptr[context + 1] = written
    return CountRows(indptr, words[:written], counts[:written])
