"""Writing the index's lists of words and forms, with the orders in which they are searched."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.arrays import offsets
from dmhr.index.files import IndexFiles
from dmhr.index.layout import NAME

# Spellings that sort as in the Croatian alphabet: `{` and `|` come just after `z`.
_SORTED_AS = {"dž": "d{", "lj": "l{", "nj": "n{"}
_SORTED_AS |= {"č": "c{", "ć": "c|", "đ": "d|", "š": "s{", "ž": "z{"}


def write_lemmas(files: IndexFiles, words: pa.Array) -> None:
    """As a query's `lemma` has them: in lower case, and without a verb's `se`."""
    lemmas = pc.utf8_lower(
        pc.replace_substring_regex(words, r"(?: se_V|_.)$", "", max_replacements=1)
    )
    files.write_strings("lemmas", lemmas)
    files.append(words_by_lemma=pc.sort_indices(lemmas))


def write_types(files: IndexFiles, types: pa.Array) -> tuple[pa.Array, pa.Array]:
    """Returns the words, and each type's form."""
    words, type_word, forms = _split(types)
    lower_forms = pc.utf8_lower(forms)
    is_name = pc.match_substring_regex(words, NAME).to_numpy(zero_copy_only=False)[type_word]
    has_capital = pc.not_equal(forms, lower_forms).to_numpy(zero_copy_only=False)
    lowered = np.flatnonzero(has_capital & ~is_name)
    tab = pa.scalar("\t", pa.large_string())
    texts = pc.binary_join_element_wise(
        words.take(type_word[lowered]), lower_forms.take(lowered), tab
    )
    lower_type = _rows_of(texts, types)
    type_spelling = np.arange(len(types), dtype=np.int32)
    type_spelling[lowered] = np.where(lower_type < 0, lowered, lower_type)
    files.append(
        type_word=type_word,
        type_spelling=type_spelling,
        type_rank=_alphabetical_ranks(lower_forms),
        types_by_form=pc.sort_indices(lower_forms),
        word_types=offsets(np.bincount(type_word)),
    )
    files.write_strings("forms", forms)
    files.write_strings("words", words)
    return words, forms


def _split(types: pa.Array) -> tuple[pa.Array, np.ndarray, pa.Array]:
    """The words, and each type's word and form."""
    halves = pc.split_pattern(types, "\t", max_splits=1)
    words = pc.run_end_encode(pc.list_element(halves, 0))
    type_word = np.repeat(
        np.arange(len(words.values), dtype=np.int32), np.diff(words.run_ends.to_numpy(), prepend=0)
    )
    return words.values, type_word, pc.list_element(halves, 1)


def _rows_of(few: pa.Array, many: pa.Array) -> np.ndarray:
    """The row of each text among the many, or -1. Only the few go into a hash table."""
    wanted = few.dictionary_encode()
    found = pc.index_in(many, wanted.dictionary)
    rows = np.full(len(wanted.dictionary), -1)
    rows[found.drop_null().to_numpy()] = pc.indices_nonzero(found.is_valid()).to_numpy()
    return rows[wanted.indices.to_numpy()]


def _alphabetical_ranks(forms: pa.Array) -> pa.Array:
    """From 1 up, and the same only for the same form. Foreign accents matter only in a tie."""
    keys = forms
    for letter, stand_in in _SORTED_AS.items():
        keys = pc.replace_substring(keys, letter, stand_in)
    accented = pc.invert(pc.string_is_ascii(keys))
    plain = pc.replace_substring_regex(
        pc.utf8_normalize(keys.filter(accented), "NFD"), r"\p{Mn}", ""
    )
    tied = pc.binary_join_element_wise(plain, forms.filter(accented), pa.scalar("\t", forms.type))
    return pc.rank(pc.replace_with_mask(keys, accented, tied), tiebreaker="dense")
