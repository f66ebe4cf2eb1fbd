"""The places of a form, a word, a phrase or a collocation, as lines of text."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from dmhr.core.arrays import first_rows, offsets
from dmhr.core.hashing import generator
from dmhr.errors import InputError
from dmhr.index.layout import FLAG_BITS, OPENS
from dmhr.index.parts import Subcorpus, fields_of
from dmhr.index.reader import Index, KeywordInContext

SORTS = ("corpus", "left", "right", "random", "good")
_SORTED_WORDS = 3  # of the context, in a sort to the left or the right
_HITS_AT_ONCE = 2048  # so few that the tokens around them stay in the processor's cache
_FIRST_DRAW = 256

Rows = np.ndarray | slice


class Term(NamedTuple):
    """One token of a query: any of these words, or this form in any capitals."""

    words: list[str]
    form: str | None = None


class Hits(NamedTuple):
    """Spans, in no useful order. For one word these are the index's own arrays, uncopied."""

    start: np.ndarray
    length: np.ndarray
    penalty: np.ndarray  # of the sentence, as an example

    def select(self, wanted: np.ndarray) -> "Hits":
        return Hits(self.start[wanted], self.length[wanted], self.penalty[wanted])

    def within(self, part: Subcorpus | None) -> "Hits":
        return self.select(part.holds(self.start)) if part else self


def find(index: Index, terms: list[Term], part: Subcorpus | None) -> Hits:
    """The places where the terms follow each other within a sentence."""
    types = [_types_of(index, term) for term in terms]
    # The search starts from the anchor: the term with the fewest places.
    anchor = int(np.argmin([_count_places(index, ranges) for ranges in types]))
    places = _of_types(index, "places", types[anchor])
    lengths = np.broadcast_to(np.int16(len(terms)), len(places))
    hits = Hits(places, lengths, _of_types(index, "place_penalty", types[anchor])).within(part)
    if len(terms) == 1:
        return hits

    hits = hits._replace(start=hits.start.astype(np.int64) - anchor)
    hits = hits.select((hits.start >= 0) & (hits.start + len(terms) <= len(index.token)))
    # The anchor can only fail by opening a sentence, so it is tried last, when few hits are left.
    others = [position for position in range(len(terms)) if position != anchor]
    for position in [*others, anchor]:
        token = index.token[hits.start + position]
        fits = _marked(index, types[position])[token >> FLAG_BITS]
        if position > 0:
            fits &= (token & OPENS) == 0
        hits = hits.select(np.flatnonzero(fits))
    return hits


def _types_of(index: Index, term: Term) -> list[range]:
    if term.form:
        return [range(number, number + 1) for number in index.types_spelled(term.form)]
    return [index.types_of(index.number(word)) for word in term.words]


def _count_places(index: Index, ranges: list[range]) -> int:
    return sum(span.stop - span.start for span in map(index.span, ranges))


def _of_types(index: Index, array: str, ranges: list[range]) -> np.ndarray:
    """The types' stretches of an array that is sorted by type. A single one is not copied."""
    pieces = [index.arrays[array][index.span(types)] for types in ranges or [range(0)]]
    return pieces[0] if len(pieces) == 1 else np.concatenate(pieces)


def _marked(index: Index, ranges: list[range]) -> np.ndarray:
    """For each type, whether it is in one of the ranges."""
    marked = np.zeros(len(index.forms), bool)
    for types in ranges:
        marked[types.start : types.stop] = True
    return marked


def find_collocation(
    index: Index, word: str, relation: str | None, other: str, part: Subcorpus | None
) -> Hits:
    """The spans that hold both words and their preposition, in one relation or in any."""
    number = index.number(word)
    collocations = index.collocations(number)
    arc_starts = offsets(collocations.frequency)
    arc_rows = [np.zeros(0, np.int64)]
    for row in np.flatnonzero(collocations.collocate == index.number(other)):
        if relation is None or relation == index.relations[collocations.relation[row]].name:
            arc_rows.append(np.arange(arc_starts[row], arc_starts[row + 1]))
    arcs = index.arcs(number).select(np.concatenate(arc_rows))
    to_first = np.minimum(arcs.to_collocate, arcs.to_preposition).clip(max=0)
    to_last = np.maximum(arcs.to_collocate, arcs.to_preposition).clip(min=0)
    hits = Hits(
        start=arcs.place.astype(np.int64) + to_first,
        length=to_last - to_first + 1,
        penalty=index.arrays["penalty"][index.sentence_of(arcs.place)],
    )
    return hits.within(part)


def lines(index: Index, hits: Hits, sort: str, top: int, page: int, seed: int) -> pd.DataFrame:
    """One page of `top` lines. `attrs["total"]` counts the hits of all pages."""
    up_to_page = _first_hits(index, hits, sort, page * top, seed)
    shown = hits.select(up_to_page[(page - 1) * top :])
    spans = zip(shown.start.tolist(), shown.length.tolist(), strict=True)
    texts = [index.around(start, start + length) for start, length in spans]
    table = pd.DataFrame(texts, columns=list(KeywordInContext._fields), dtype=object)
    table = table.join(_origins(index, shown.start))
    table.attrs["total"] = len(hits.start)
    return table


def _origins(index: Index, places: np.ndarray) -> pd.DataFrame:
    """The fields of each place's document."""
    documents = index.document_of(places).tolist()
    columns = {}
    for field in fields_of(index.documents):
        values = index.documents[field].array
        # One row at a time, since taking several would join all of a column's pieces.
        columns[field] = [values[document] for document in documents]
    return pd.DataFrame(columns, dtype=object)


def _first_hits(index: Index, hits: Hits, sort: str, wanted: int, seed: int) -> np.ndarray:
    """The rows of the hits that come first in this order."""
    if sort not in SORTS:
        raise InputError(f"lines are sorted by {', '.join(SORTS)}, and not by {sort}")
    if sort == "random":
        return _drawn(len(hits.start), wanted, seed)
    keys: list[Callable[[Rows], np.ndarray]] = []
    if sort == "good":
        keys.append(lambda rows: hits.penalty[rows] + hits.length[rows])
    elif sort in ("left", "right"):
        for distance in range(1, _SORTED_WORDS + 1):
            keys.append(partial(_context_ranks, index, hits, sort, distance))
    keys.append(lambda rows: hits.start[rows])
    return first_rows(keys, wanted)


def _drawn(size: int, wanted: int, seed: int) -> np.ndarray:
    """The start of one random order, which is the same however much of it is asked for."""
    random = generator(seed, "lines")
    drawn = np.zeros(0, np.int64)
    batch = _FIRST_DRAW
    while len(drawn) < min(wanted, size):
        drawn = pd.unique(np.concatenate([drawn, random.integers(size, size=batch)]))
        batch *= 2
    return drawn[:wanted]


def _context_ranks(index: Index, hits: Hits, side: str, distance: int, rows: Rows) -> np.ndarray:
    """The alphabetical rank of the word so far to one side of each hit; 0 beyond its sentence."""
    starts, lengths = hits.start[rows], hits.length[rows]
    ranks = np.empty(len(starts), np.int32)
    for first in range(0, len(starts), _HITS_AT_ONCE):
        batch = slice(first, first + _HITS_AT_ONCE)
        leftmost = starts[batch].astype(np.int64)
        if side == "left":
            leftmost -= distance
        else:
            leftmost += lengths[batch] - 1
        # From the word to the hit, or from the hit to the word, no later token opens a sentence.
        same_sentence = np.ones(len(leftmost), bool)
        for step in range(1, distance + 1):
            token = index.token.take(leftmost + step, mode="wrap")
            same_sentence &= (token & OPENS) == 0
        if side == "left":
            token = index.token.take(leftmost, mode="wrap")
        ranks[batch] = np.where(
            same_sentence, index.arrays["type_rank"].take(token >> FLAG_BITS), 0
        )
    return ranks


def forms_of(index: Index, word: str, part: Subcorpus | None) -> list[tuple[str, int]]:
    """A word's forms in lower case with their counts, the commonest first."""
    types = index.types_of(index.number(word))
    forms = pc.utf8_lower(index.forms[types.start : types.stop]).to_pylist()
    counts = Counter[str]()
    for number, form in zip(types, forms, strict=True):
        places = index.arrays["places"][index.span(range(number, number + 1))]
        counts[form] += int(np.count_nonzero(part.holds(places))) if part else len(places)
    present = [(form, count) for form, count in counts.items() if count]
    return sorted(present, key=lambda item: (-item[1], item[0]))
