"""Telling names from ordinary words, by their capitals and their tags."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.text import is_name
from dmhr.tokens.table import coded
from dmhr.tokens.vocabulary.words import Vocabulary

# A name has these shares of its tokens capitalised, and capitalised inside a sentence. Words
# such as `Vlada` are mostly capitalised too, but not always.
_CAPITALISED_SHARE = 0.97
_CAPITALISED_INSIDE_SHARE = 0.25
# Or else more than this share of its tokens is capitalised and tagged as a proper noun.
_TAGGED_SHARE = 0.5


class CapitalisedNames:
    """Headwords show their capitals, so no token needs to be read."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.columns: list[str] = []
        self._vocabulary = vocabulary

    def add(self, batch: pa.Table) -> None:
        pass

    def names(self) -> frozenset[str]:
        return frozenset(filter(is_name, self._vocabulary.words))


class NameCounter:
    """The papers' words are in lower case, so a word counts as a name if it mostly is one."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.columns = ["form", "tag"]
        self._vocabulary = vocabulary
        # Counts of tokens, for each word of the vocabulary.
        self._capitalised = np.zeros(len(vocabulary), np.int64)
        self._capitalised_inside = np.zeros(len(vocabulary), np.int64)
        self._tagged_as_name = np.zeros(len(vocabulary), np.int64)

    def add(self, batch: pa.Table) -> None:
        words, word_of_token = coded(batch, "word")
        forms, form_of_token = coded(batch, "form")
        tags, tag_of_token = coded(batch, "tag")
        rows = self._vocabulary.rows(words)[word_of_token]
        has_capital = _flags(pc.match_substring_regex(forms, r"^\p{Lu}"))[form_of_token]
        capitalised = has_capital & (rows >= 0)
        # After punctuation, a capital may only open a quotation.
        is_punctuation = _flags(pc.ends_with(words, "_Z"))[word_of_token]
        follows_word = ~np.roll(is_punctuation, 1) & (batch["position"].to_numpy() > 1)
        has_name_tag = _flags(pc.starts_with(tags, "Np"))[tag_of_token]

        size = len(self._vocabulary)
        self._capitalised += np.bincount(rows[capitalised], minlength=size)
        self._capitalised_inside += np.bincount(rows[capitalised & follows_word], minlength=size)
        self._tagged_as_name += np.bincount(rows[capitalised & has_name_tag], minlength=size)

    def names(self) -> frozenset[str]:
        counts = self._vocabulary.counts
        always_capitalised = self._capitalised >= _CAPITALISED_SHARE * counts
        often_inside = self._capitalised_inside >= _CAPITALISED_INSIDE_SHARE * counts
        mostly_tagged = self._tagged_as_name > _TAGGED_SHARE * counts
        rows = np.flatnonzero((always_capitalised & often_inside) | mostly_tagged)
        return frozenset(self._vocabulary.words[row] for row in rows)


def _flags(mask: pa.Array) -> np.ndarray:
    return mask.to_numpy(zero_copy_only=False)
