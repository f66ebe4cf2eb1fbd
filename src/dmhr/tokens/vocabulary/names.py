"""Telling names from ordinary words, by their capitals and their tags."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.text import is_name
from dmhr.tokens.table import coded, with_only_used_values
from dmhr.tokens.vocabulary.words import Vocabulary

# A name has these shares of its tokens capitalised, and capitalised inside a sentence. Words
# such as `Vlada` are mostly capitalised too, but not always.
_CAPITALISED_SHARE = 0.97
_CAPITALISED_INSIDE_SHARE = 0.25
# Or else more than this share of its tokens is capitalised and tagged as a proper noun.
_TAGGED_SHARE = 0.5
COLUMNS = ["form", "word", "tag", "count", "after_word"]


def names_of(vocabulary: Vocabulary, counts: Iterable[pa.Table]) -> frozenset[str]:
    """`counts` are those of `counts.py`. Headwords show their capitals, and need none."""
    if vocabulary.column == "headword":
        return frozenset(filter(is_name, vocabulary.words))
    counter = _NameCounter(vocabulary)
    for table in counts:
        counter.add(table)
    return counter.names()


class _NameCounter:
    """The papers' words are in lower case, so a word counts as a name if it mostly is one."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        # Counts of tokens, for each word of the vocabulary.
        self._capitalised = np.zeros(len(vocabulary), np.int64)
        self._capitalised_inside = np.zeros(len(vocabulary), np.int64)
        self._tagged_as_name = np.zeros(len(vocabulary), np.int64)

    def add(self, counts: pa.Table) -> None:
        forms, form_code = coded(counts, "form")
        has_capital = _flags(pc.match_substring_regex(forms, r"^\p{Lu}"))[form_code]
        capitalised = with_only_used_values(counts.filter(has_capital))
        words, word_code = coded(capitalised, "word")
        tags, tag_code = coded(capitalised, "tag")
        rows = self._vocabulary.rows(words)[word_code]
        tokens = capitalised["count"].to_numpy()

        def add_to(totals: np.ndarray, added: np.ndarray) -> None:
            np.add.at(totals, rows[rows >= 0], added[rows >= 0].astype(np.int64))

        add_to(self._capitalised, tokens)
        # After punctuation, a capital may only open a quotation.
        add_to(self._capitalised_inside, capitalised["after_word"].to_numpy())
        add_to(self._tagged_as_name, tokens * _flags(pc.starts_with(tags, "Np"))[tag_code])

    def names(self) -> frozenset[str]:
        counts = self._vocabulary.counts
        always_capitalised = self._capitalised >= _CAPITALISED_SHARE * counts
        often_inside = self._capitalised_inside >= _CAPITALISED_INSIDE_SHARE * counts
        mostly_tagged = self._tagged_as_name > _TAGGED_SHARE * counts
        rows = np.flatnonzero((always_capitalised & often_inside) | mostly_tagged)
        return frozenset(self._vocabulary.words[row] for row in rows)


def _flags(mask: pa.Array) -> np.ndarray:
    return mask.to_numpy(zero_copy_only=False)
