"""The files of the corpus index. Each array is raw little-endian numbers, in `<name>.bin`.

A word is a headword here, and a type is one form of one word. Words are numbered in
sorted order, and types by word and form. A place is a token's number in the corpus. A collocation
is a word with a relation and a collocate, and an arc is one occurrence of a collocation.
"""

from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import DTypeLike

from dmhr.core.spill import mapped

KIND = "corpus index"
ARRAYS = {
    "token": "<u4",  # for each place, its type above the two flags
    "head": "<i2",  # for each place, the distance to its head; 0 for a root, or without syntax
    # For each sentence
    "sentence_starts": "<i8",
    "penalty": "u1",  # how poor an example it makes
    # For each type
    "type_word": "<i4",
    "type_starts": "<u4",  # of its places
    "type_spelling": "<i4",  # the word's type in lower case, unless it is a name or never so
    "type_rank": "<i4",  # of its form, in the Croatian alphabet
    "types_by_form": "<i4",  # in the order of their lower-cased forms
    "places": "<u4",  # those of each type in turn
    # For each word: the start of its types, of its collocations and of their arcs
    "word_types": "<i8",
    "word_collocations": "<i8",
    "word_arcs": "<i8",
    "words_by_lemma": "<i4",  # the words in the order of their bare lemmas
    # For each collocation, sorted by relation and collocate within a word. The file
    # `relation.bin` goes with these, in as few bytes as the number of relations allows.
    "collocate": "<i4",
    "count": "<u4",
    # The arcs of each collocation in turn. The file `arc_shape.bin` goes with this, and has the
    # row of each arc's shape, in as few bytes as the number of shapes allows.
    "arc_place": "<u4",  # of the word
    # For each shape: the distances from the word to the collocate, and to the preposition or else 0
    "shapes": "<i2",
    # The word counts of each offered part in turn
    "part_word": "<i4",
    "part_count": "<u4",
}
# These have a code for each place, in as few bytes as their values allow. The manifest has the
# values and their counts. Each is made from the column of the token table that is named here.
CODED = {"tag": "tag", "deprel": "label"}
# The flags in a token's lowest bits
GLUED = 0b01  # no space follows it
OPENS = 0b10  # it begins a sentence
FLAG_BITS = 2
NAME = r"\p{Lu}.*_.$"  # matches a word whose lemma has a capital
MOST_TOKENS = 2**32
RELEASE_TOKENS = 2**27  # read between two releases of the corpus's pages
_HALF_BITS = 32


def read_array(folder: Path, name: str, dtype: DTypeLike | None = None) -> np.ndarray:
    with (folder / f"{name}.bin").open("rb") as file:
        return mapped(file, dtype or ARRAYS[name])


def code_type(values: int) -> np.dtype:
    """That of a coded column with so many distinct values."""
    return np.min_scalar_type(values).newbyteorder("<")


def pair_keys(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """One number for each pair of numbers. The keys sort as the pairs do."""
    return first.astype(np.int64, copy=False) << _HALF_BITS | second


def factorized(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each key's code, and the distinct keys in the order in which they came."""
    coded = pa.array(keys).dictionary_encode()
    return coded.indices.to_numpy(), coded.dictionary.to_numpy()


def split_keys(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The pairs that `pair_keys` joined."""
    return keys >> _HALF_BITS, keys & (2**_HALF_BITS - 1)
