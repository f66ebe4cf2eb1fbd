"""The noun phrases of a stretch of text, found by its tags and checked against its syntax.

A group is a noun with the adjectives that agree with it. A phrase is a group, or the end of one,
followed by up to two whole groups in the genitive: `središnje tijelo državne uprave`.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from dmhr.index.layout import OPENS
from dmhr.index.reader import Index

MOST_ADJECTIVES, MOST_GENITIVES = 3, 2
# Where a MULTEXT-East tag has its gender, number and case, by its part of speech.
_INFLECTION = {"N": slice(2, 5), "A": slice(3, 6)}
_COMPLEMENT_REACH = 4  # tokens after a phrase, within which its complement's head is sought


def inflection_of(tag: str) -> str:
    """Such as `fsn`; empty for a word that is neither a noun nor an adjective."""
    letters = tag[_INFLECTION[tag[0]]] if tag[:1] in _INFLECTION else ""
    return letters if len(letters) == 3 else ""


class Phrases(NamedTuple):
    """A row for each occurrence."""

    start: np.ndarray
    head: np.ndarray  # the place of the first noun
    end: np.ndarray
    lacks_adjective: np.ndarray  # one more of the head's adjectives stands before it
    lacks_complement: np.ndarray  # what follows it depends on its last noun
    may_be_apposition: np.ndarray  # head and tail are both genitive, as in `Republike Hrvatske`


class Grammar:
    """What each tag and each form can be in a phrase."""

    def __init__(self, index: Index) -> None:
        tags = index.column("tag").values.to_pylist()
        inflections = np.array([inflection_of(tag) for tag in tags])
        pos = np.array([tag[:1] for tag in tags])
        self.inflection = pd.factorize(inflections)[0]
        self.is_noun = (pos == "N") & (inflections != "")
        self.is_adjective = (pos == "A") & (inflections != "")
        self.is_genitive = np.char.endswith(inflections, "g")
        self.parts_phrases = np.isin(pos, ["Z", "C", "V"])
        is_spelled_out = pc.match_substring_regex(index.forms, r"^\pL[\pL-]+\pL$")
        self.is_spelled_out = is_spelled_out.to_numpy(zero_copy_only=False)


class Stretch:
    """A run of whole sentences. Its arrays have a row for each token, and one after the last."""

    def __init__(self, index: Index, grammar: Grammar, places: slice) -> None:
        def by_token(values: np.ndarray, after_last: int) -> np.ndarray:
            return np.append(values, np.array(after_last, values.dtype))

        tag = index.column("tag").codes[places]
        is_word = grammar.is_spelled_out[index.type_at(places)]
        self._first = places.start
        self._opens = by_token(index.token[places] & OPENS != 0, True)
        self._is_adjective = by_token(grammar.is_adjective[tag] & is_word, False)
        self._parts_phrases = by_token(grammar.parts_phrases[tag], True) | self._opens
        self._inflection = grammar.inflection[tag]
        self._is_genitive = grammar.is_genitive[tag]
        self._to_head = by_token(index.arrays["head"][places], 0)
        self._nouns = np.flatnonzero(grammar.is_noun[tag] & is_word)
        self._adjectives = self._count_adjectives()
        self._genitive_after = self._link_genitives(self._nouns[self._is_genitive[self._nouns]])

    def _count_adjectives(self) -> np.ndarray:
        """For each noun, how many that agree with it stand right before it."""
        counts, nouns = np.zeros(len(self._opens), np.int8), self._nouns
        for distance in range(1, MOST_ADJECTIVES + 2):
            nouns = nouns[~self._opens[nouns - distance + 1]]
            before = nouns - distance
            agrees = self._inflection[before] == self._inflection[nouns]
            nouns = nouns[self._is_adjective[before] & agrees]
            counts[nouns] = distance
        return counts

    def _link_genitives(self, genitives: np.ndarray) -> np.ndarray:
        """For each token, the noun of the genitive group that follows and modifies it, or -1."""
        group_start = genitives - self._adjectives[genitives]
        to_head = self._to_head[genitives]
        # Without syntax every step is 0, and the tags alone decide.
        modifies = (genitives + to_head == group_start - 1) | (not self._to_head.any())
        linked = modifies & ~self._opens[group_start]
        following = np.full(len(self._opens), -1)
        following[group_start[linked] - 1] = genitives[linked]
        return following

    def phrases(self) -> Phrases:
        pieces = []
        head = last = self._nouns
        for genitives in range(MOST_GENITIVES + 1):
            for adjectives in range(0 if genitives else 1, MOST_ADJECTIVES + 1):
                rows = np.flatnonzero(self._adjectives[head] >= adjectives)
                pieces.append(self._phrases(head[rows], adjectives, last[rows]))
            following = self._genitive_after[last]
            head, last = head[following >= 0], following[following >= 0]
        return Phrases(*map(np.concatenate, zip(*pieces, strict=True)))

    def _phrases(self, head: np.ndarray, adjectives: int, last: np.ndarray) -> Phrases:
        goes_on = self._genitive_after[last] >= 0
        # A term such as `kazna zatvora` takes any complement, but `dan stupanja` needs its own.
        is_open = (last > head) & ~self._parts_phrases[last + 1]
        for distance in range(1, _COMPLEMENT_REACH + 1):
            goes_on |= is_open & (self._to_head.take(last + distance, mode="clip") == -distance)
        return Phrases(
            start=self._first + head - adjectives,
            head=self._first + head,
            end=self._first + last + 1,
            lacks_adjective=self._adjectives[head] > adjectives,
            lacks_complement=goes_on,
            may_be_apposition=(last > head) & self._is_genitive[head],
        )
