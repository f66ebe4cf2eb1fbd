"""The files of the corpus index. Each array is raw little-endian numbers, in `<name>.bin`.

A type is one form of one word, and a verb with `se` is a word of its own. Words are numbered in
sorted order, and types by word and form. A place is a token's number in the corpus.
"""

from pathlib import Path

import numpy as np

from dmhr.core.spill import mapped

KIND = "corpus index"
ARRAYS = {
    "token": "<u4",  # for each place, its type above the two flags
    # For each sentence
    "sentence_starts": "<i8",
    "penalty": "u1",
    # For each type
    "type_word": "<i4",
    "type_starts": "<i8",  # of its places
    "type_spelling": "<i4",  # the word's type in lower case, unless it is never written so
    "type_rank": "<i4",  # of its form, in the Croatian alphabet
    "types_by_form": "<i4",  # in the order of their lower-cased forms
    # The places of each type in turn, and the penalties of their sentences
    "places": "<u4",
    "place_penalty": "u1",
    # For each word: the start of its types, and the span of its collocations and of their arcs
    "word_types": "<i8",
    "word_spans": "<i8",
    # For each collocation, sorted by relation and collocate within a word
    "relation": "<i4",
    "collocate": "<i4",
    "count": "<u4",
    # The arcs of each collocation in turn; the other end and the preposition count from the place
    "arc_place": "<u4",
    "arc_other": "<i2",
    "arc_via": "<i2",
    # The word counts of each offered part in turn
    "part_word": "<i4",
    "part_count": "<u4",
}
GLUED, OPENS, FLAG_BITS = 1, 2, 2  # no space follows; it begins a sentence
MOST_TOKENS = 2**32


def read_array(folder: Path, name: str) -> np.ndarray:
    with (folder / f"{name}.bin").open("rb") as file:
        return mapped(file, ARRAYS[name])
