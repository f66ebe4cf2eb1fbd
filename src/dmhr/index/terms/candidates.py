"""Counting a text's phrases, so that all inflections of one phrase count together."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.arrays import expanded_ranges, offsets, run_starts
from dmhr.core.hashing import mix, stable_ids
from dmhr.core.spill import release_pages
from dmhr.index.parts import Subcorpus
from dmhr.index.reader import Index
from dmhr.index.terms.endings import INFLECTED_ADJECTIVE
from dmhr.index.terms.phrases import Grammar, Phrases, Stretch

# Of a larger text, evenly spaced blocks of this many tokens in all are read.
MOST_TOKENS_READ = 10_000_000
_BLOCK_TOKENS = 250_000


class PhraseCounts(NamedTuple):
    phrases: Phrases  # sorted by their keys
    keys: np.ndarray  # the distinct ones, which mean the same in any corpus
    bounds: np.ndarray  # of each key's rows in `phrases`
    tokens: int  # how many were read

    @property
    def counts(self) -> np.ndarray:
        return np.diff(self.bounds)

    def counts_of(self, keys: np.ndarray) -> np.ndarray:
        rows = np.searchsorted(self.keys, keys)
        is_known = np.append(self.keys, np.uint64(0))[rows] == keys
        return np.where(is_known, np.append(self.counts, 0)[rows], 0)

    def share(self, flags: np.ndarray) -> np.ndarray:
        """For each key, the share of its occurrences that have the flag."""
        return np.diff(offsets(flags)[self.bounds]) / self.counts

    def occurrences(self, row: int) -> Phrases:
        return Phrases(
            *(column[self.bounds[row] : self.bounds[row + 1]] for column in self.phrases)
        )


def count_phrases(index: Index, part: Subcorpus | None) -> PhraseCounts:
    grammar, pieces, tokens = Grammar(index), [], 0
    for block in _blocks(index, part):
        phrases = Stretch(index, grammar, block).phrases()
        inside = part.holds(phrases.start) if part else slice(None)
        pieces.append([column[inside] for column in phrases])
        tokens += _tokens_in(block, part)
    release_pages()
    phrases = Phrases(*map(np.concatenate, zip(*pieces, strict=True)))
    keys = _keys(index, phrases)
    order = np.argsort(keys, kind="stable")
    starts = run_starts(keys[order])
    in_order = Phrases(*(column[order] for column in phrases))
    return PhraseCounts(in_order, keys[order][starts], np.append(starts, len(keys)), tokens)


def _tokens_in(block: slice, part: Subcorpus | None) -> int:
    if part is None:
        return block.stop - block.start
    bounds = part.bounds.clip(block.start, block.stop)
    return int(bounds[1::2].sum() - bounds[::2].sum())


def _blocks(index: Index, part: Subcorpus | None) -> Iterator[slice]:
    wanted = np.append(np.arange(0, len(index.token), _BLOCK_TOKENS), len(index.token))
    edges = np.unique(
        index.sentence_starts[np.searchsorted(index.sentence_starts, wanted)]
    ).tolist()
    blocks = [block for block in map(slice, edges, edges[1:]) if _tokens_in(block, part)]
    size = sum(_tokens_in(block, part) for block in blocks)
    yield from blocks[:: -(-size // MOST_TOKENS_READ)]


def _keys(index: Index, phrases: Phrases) -> np.ndarray:
    """Adjectives count by their stem and the head by its lemma. Genitives count as written."""
    places = expanded_ranges(phrases.start, phrases.end)
    lengths = phrases.end - phrases.start
    from_head = places - np.repeat(phrases.head, lengths)
    codes, types = pd.factorize(index.type_at(places))
    forms = pc.utf8_lower(index.forms.take(types))
    stems = pc.replace_substring_regex(forms, INFLECTED_ADJECTIVE, r"\1")
    lemmas = index.lemma_strings.array.take(index.arrays["type_word"][types])
    ids = np.select(
        [from_head < 0, from_head == 0],
        [_ids(stems)[codes], _ids(lemmas)[codes]],
        _ids(forms)[codes],
    )
    # Mixing in each token's distance from the head makes the sum depend on the order.
    mixed = mix(ids + mix(from_head.view(np.uint64)))
    return np.add.reduceat(mixed, offsets(lengths)[:-1])


def _ids(texts: pa.Array) -> np.ndarray:
    return stable_ids(texts.to_pylist())
