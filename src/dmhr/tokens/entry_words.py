"""The form, word, headword and tag of each distinct entry, and so of each token."""

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.tokens.words import describe

# Changes entries, each a form, lemma, universal tag and MSD with tabs between them.
Rewrite = Callable[[pa.Array], pa.Array]
TEXT_COLUMNS = ("form", "word", "headword", "tag")


def words_of_entries(
    entries: pa.Array, rewrites: Sequence[Rewrite] = (), respellings: Sequence[Rewrite] = ()
) -> pa.Table:
    """A row for each entry, with the `TEXT_COLUMNS`, and `annotated` as `describe` has it.

    - `rewrites` change lemmas and tags, in turn, before the words are made.
    - `respellings` then change the lemmas again, for the headwords alone. These have no `se` and
      no capitals yet.
    """
    for rewrite in rewrites:
        entries = rewrite(entries)
    described = describe(entries)
    form, word, tag = (described[name].combine_chunks() for name in ("form", "word", "tag"))
    headword = _respelled_words(entries, word, respellings)
    columns = [column.dictionary_encode() for column in (form, word, headword, tag)]
    return pa.table([*columns, described["annotated"]], [*TEXT_COLUMNS, "annotated"])


def _respelled_words(
    entries: pa.Array, words: pa.Array, respellings: Sequence[Rewrite]
) -> pa.Array:
    """Each entry's word in the dictionary's spelling. Few differ, and only those are made anew."""
    respelled = entries
    for respell in respellings:
        respelled = respell(respelled)
    differs = pc.not_equal(entries, respelled)
    if not differs.true_count:
        return words
    new_words = describe(respelled.filter(differs))["word"].combine_chunks()
    return pc.replace_with_mask(words, differs, new_words)


def with_words(tokens: pa.Table, words: pa.Table) -> pa.Table:
    """Adds the `TEXT_COLUMNS` by the tokens' `entry`. Their dictionaries are those of `words`."""
    entry = tokens["entry"].to_numpy().astype(np.intp)
    for name in TEXT_COLUMNS:
        of_entry = words[name].chunk(0)
        codes = of_entry.indices.to_numpy().take(entry)
        column = pa.DictionaryArray.from_arrays(codes, of_entry.dictionary, safe=False)
        tokens = tokens.append_column(name, column)
    return tokens
