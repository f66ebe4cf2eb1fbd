"""The places of a form, a word, a phrase or a collocation, as lines of text."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from dmhr.core.arrays import first_rows, offsets
from dmhr.core.hashing import generator
from dmhr.errors import InputError
from dmhr.index.layout import FLAG_BITS, OPENS
from dmhr.index.parts import Subcorpus
from dmhr.index.reader import Index

SORTS = ("corpus", "left", "right", "random", "good")
_SORTED_WORDS = 3
_CACHED_HITS = 2048  # whose tokens are still in the cache when their neighbours are read


class Term(NamedTuple):
    """One token of a query: any of these words, or this form in any capitals."""

    words: list[str]
    form: str | None = None


class Hits(NamedTuple):
    """In no useful order. For one word these are the index's own arrays, uncopied."""

    start: np.ndarray
    length: np.ndarray
    penalty: np.ndarray

    def select(self, wanted: np.ndarray) -> "Hits":
        return Hits(*(column[wanted] for column in self))

    def within(self, part: Subcorpus | None) -> "Hits":
        return self.select(part.holds(self.start)) if part else self


def find(index: Index, terms: list[Term], part: Subcorpus | None) -> Hits:
    types = [
        [range(kind, kind + 1) for kind in index.types_spelled(term.form)]
        if term.form
        else [index.types_of(index.number(word)) for word in term.words]
        for term in terms
    ]
    spans = [list(map(index.span, own)) or [slice(0, 0)] for own in types]
    anchor = int(np.argmin([sum(span.stop - span.start for span in own) for own in spans]))
    pieces = (
        [index.arrays[name][span] for span in spans[anchor]] for name in ("places", "place_penalty")
    )
    places, penalty = (own[0] if len(own) == 1 else np.concatenate(own) for own in pieces)
    hits = Hits(places, np.broadcast_to(np.int16(len(terms)), len(places)), penalty).within(part)
    if len(terms) == 1:
        return hits
    hits = hits._replace(start=hits.start.astype(np.int64) - anchor)
    hits = hits.select((hits.start >= 0) & (hits.start + len(terms) <= len(index.token)))
    # The anchor fits every hit, so it is tried last, when few are left.
    for place in sorted(range(len(terms)), key=lambda place: place == anchor):
        token, allowed = index.token[hits.start + place], np.zeros(len(index.forms), bool)
        for own in types[place]:
            allowed[own.start : own.stop] = True
        hits = hits.select(
            np.flatnonzero(allowed[token >> FLAG_BITS] & (token & OPENS * (place > 0) == 0))
        )
    return hits


def find_collocation(
    index: Index, word: str, relation: str | None, other: str, part: Subcorpus | None
) -> Hits:
    (kind, collocate, count), arcs = index.collocations(index.number(word))
    wanted = [
        row
        for row in np.flatnonzero(collocate == index.number(other))
        if relation in (None, index.relations[kind[row]][0])
    ]
    starts = offsets(count)
    chosen = np.concatenate([np.arange(0), *(np.arange(*starts[row : row + 2]) for row in wanted)])
    own, end, via = (column[chosen] for column in arcs)
    first, last = np.minimum(end, via).clip(max=0), np.maximum(end, via).clip(min=0)
    penalty = index.arrays["penalty"][index.sentence_of(own)]
    return Hits(own.astype(np.int64) + first, last - first + 1, penalty).within(part)


def lines(index: Index, hits: Hits, sort: str, top: int, page: int, seed: int) -> pd.DataFrame:
    """`attrs["total"]` counts the hits of all pages."""
    shown = hits.select(_first(index, hits, sort, page * top, seed)[(page - 1) * top :])
    spans = zip(shown.start.tolist(), shown.length.tolist(), strict=True)
    rows = [index.around(start, start + length) for start, length in spans]
    table = pd.DataFrame(rows, columns=["left", "match", "right"], dtype=object)
    # One row at a time, since taking several would join all of a column's pieces.
    documents, origin = index.document_of(shown.start).tolist(), {}
    for name in index.documents.columns[1:]:
        origin[name] = list(map(index.documents[name].array.__getitem__, documents))
    table = table.join(pd.DataFrame(origin, dtype=object))
    table.attrs["total"] = len(hits.start)
    return table


def _first(index: Index, hits: Hits, sort: str, wanted: int, seed: int) -> np.ndarray:
    if sort not in SORTS:
        raise InputError(f"lines are sorted by {', '.join(SORTS)}, and not by {sort}")
    if sort == "random":
        return _drawn(len(hits.start), wanted, seed)
    keys: list[Callable[[Any], np.ndarray]] = []
    if sort == "good":
        keys = [lambda rows: hits.penalty[rows] + hits.length[rows]]
    elif sort != "corpus":
        keys = [partial(_rank, index, hits, sort == "left", n) for n in range(_SORTED_WORDS)]
    return first_rows([*keys, hits.start.__getitem__], wanted)


def _drawn(size: int, wanted: int, seed: int) -> np.ndarray:
    """The start of one random order, however much of it is asked for."""
    random, drawn, batch = generator(seed, "lines"), np.zeros(0, np.int64), 256
    while len(drawn) < min(wanted, size):
        drawn = pd.unique(np.concatenate([drawn, random.integers(size, size=batch)]))
        batch *= 2
    return drawn[:wanted]


def _rank(index: Index, hits: Hits, left: bool, skipped: int, rows: Any) -> np.ndarray:
    """In the alphabet, of a word beside each hit; 0 beyond its sentence."""
    starts, lengths = hits.start[rows], hits.length[rows]
    ranks = np.empty(len(starts), np.int32)
    for first in range(0, len(starts), _CACHED_HITS):
        own = slice(first, first + _CACHED_HITS)
        edge = starts[own].astype(np.int64) + (0 if left else lengths[own])
        inside = np.ones(len(edge), bool)
        for step in range(skipped + 1):
            # Going either way, a sentence is left across a token that opens one.
            crossed = index.token.take(edge - step if left else edge + step, mode="wrap")
            inside &= crossed & OPENS == 0
        token = index.token.take(edge - skipped - 1, mode="wrap") if left else crossed
        ranks[own] = index.arrays["type_rank"].take(token >> FLAG_BITS) * inside
    return ranks


def forms_of(index: Index, word: str, part: Subcorpus | None) -> list[tuple[str, int]]:
    """In lower case, the commonest first."""
    types, found = index.types_of(index.number(word)), Counter[str]()
    forms = pc.utf8_lower(index.forms[types.start : types.stop]).to_pylist()
    for kind, form in zip(types, forms, strict=True):
        places = index.arrays["places"][index.span(range(kind, kind + 1))]
        found[form] += int(np.count_nonzero(part.holds(places))) if part else len(places)
    return sorted((+found).items(), key=lambda item: (-item[1], item[0]))
