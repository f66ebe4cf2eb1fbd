"""Hits as lines of text, in one of several orders."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from dmhr.core.arrays import expanded_ranges, first_rows, offsets
from dmhr.core.hashing import generator, mix
from dmhr.errors import InputError
from dmhr.index.layout import FLAG_BITS, OPENS
from dmhr.index.parts import Subcorpus
from dmhr.index.phrase import PhraseHead
from dmhr.index.query.hits import Hits, ListedHits
from dmhr.index.query.limits import require_room
from dmhr.index.query.spans import NONE, Spans
from dmhr.index.reader import Index
from dmhr.index.sketch import counted_arcs
from dmhr.index.wording import written

SORTS = ("corpus", "left", "right", "random", "good")
MOST_CONTEXT = 10  # sentences on each side
_SORTED_WORDS = 3  # of the context, in a sort to the left or the right
_LINES_AT_ONCE = 10_000

Rows = np.ndarray | slice


class Line(NamedTuple):
    """Joined, `left`, `match` and `right` are the text as it was written."""

    left: str
    match: str
    right: str
    sentence: str  # an id that stays the same while its document does
    fields: dict[str, str]  # of its document


class Page(NamedTuple):
    spans: Spans
    total: int  # the hits of all pages


def page_of(hits: Hits, sort: str, size: int | None, number: int, seed: int) -> Page:
    """Pages are numbered from 1. Without a size, the one page has every hit."""
    if sort not in SORTS:
        raise InputError(f"lines are sorted by {', '.join(SORTS)}, and not by {sort}")
    if size is None:
        size = hits.count()
    wanted = size * number
    if sort == "corpus":
        spans, total = hits.first(wanted)
    else:
        spans, total = _first_in_order(hits, sort, wanted, seed)
    return Page(spans[wanted - size :], total)


def sample_of(hits: Hits, size: int, seed: int) -> tuple[Hits, int]:
    """So many of the hits at random, and the number of all. A larger sample holds a smaller one."""
    spans, total = page_of(hits, "random", size, 1, seed)
    return ListedHits(hits.index, spans, hits.part), total


def _first_in_order(hits: Hits, sort: str, wanted: int, seed: int) -> Page:
    held, size, total = [NONE], 0, 0

    def best() -> Spans:
        spans = Spans.joined(held)
        return spans[first_rows(_sort_keys(hits.index, spans, sort, seed), max(wanted, 1))]

    for spans in hits.blocks():
        held.append(spans)
        size += len(spans)
        total += len(spans)
        require_room(min(size, wanted))
        if size > 2 * wanted:
            held = [best()]
            size = len(held[0])
    return Page(best(), total)


def _sort_keys(
    index: Index, spans: Spans, sort: str, seed: int
) -> list[Callable[[Rows], np.ndarray]]:
    """Each gives the values of any rows. Lines that tie keep the order of the corpus."""

    def in_corpus(rows: Rows) -> np.ndarray:
        return spans[rows].keys()

    def at_random(rows: Rows) -> np.ndarray:
        salt = generator(seed, "lines").integers(2**63)
        return mix((in_corpus(rows) ^ salt).view(np.uint64))

    def as_example(rows: Rows) -> np.ndarray:
        chosen = spans[rows]
        penalty = index.arrays["penalty"][index.sentence_of(chosen.start)]
        return penalty + chosen.end - chosen.start

    if sort in ("left", "right"):
        distances = range(1, _SORTED_WORDS + 1)
        return [*(partial(_context_ranks, index, spans, sort, n) for n in distances), in_corpus]
    return [at_random if sort == "random" else as_example, in_corpus]


def _context_ranks(index: Index, spans: Spans, side: str, distance: int, rows: Rows) -> np.ndarray:
    """The alphabetical rank of the word so far to one side of each hit; 0 beyond its sentence."""
    leftmost = spans.start[rows] - distance if side == "left" else spans.end[rows] - 1
    # From the word to the hit, or from the hit to the word, no later token opens a sentence.
    same_sentence = np.ones(len(leftmost), bool)
    for step in range(1, distance + 1):
        token = index.token.take(leftmost + step, mode="wrap")
        same_sentence &= (token & OPENS) == 0
    if side == "left":
        token = index.token.take(leftmost, mode="wrap")
    return np.where(same_sentence, index.arrays["type_rank"].take(token >> FLAG_BITS), 0)


def lines_of(index: Index, spans: Spans, context: int = 0) -> Iterator[Line]:
    """Each hit in its sentence, with up to `context` more of its document on each side."""
    if not 0 <= context <= MOST_CONTEXT:
        raise InputError(f"a line may have up to {MOST_CONTEXT} more sentences on each side")
    for first in range(0, len(spans), _LINES_AT_ONCE):
        yield from _lines(index, spans[first : first + _LINES_AT_ONCE], context)


def _lines(index: Index, spans: Spans, context: int) -> Iterator[Line]:
    sentence, document = index.sentence_of(spans.start), index.document_of(spans.start)
    opening, after_last = index.document_sentences[document], index.document_sentences[document + 1]
    starts = index.sentence_starts[np.maximum(sentence - context, opening)]
    ends = index.sentence_starts[np.minimum(sentence + context + 1, after_last)]
    text, token_offsets = written(index, index.token[expanded_ranges(starts, ends)])
    # For each line, the offsets in `text` of its start, of its hit's start and end, and of its end.
    line_starts = offsets(ends - starts)[:-1]
    edges = np.array([starts, spans.start, spans.end, ends]) - starts + line_starts
    numbers = index.sentence_numbers(spans.start).tolist()
    origins = index.origins(document)
    for cuts, number, origin in zip(token_offsets[edges].T.tolist(), numbers, origins, strict=True):
        start, hit_start, hit_end, end = cuts
        if text[hit_end - 1] == ord(" "):
            hit_end -= 1
        yield Line(
            left=text[start:hit_start].decode(),
            match=text[hit_start:hit_end].decode(),
            right=text[hit_end:end].decode().rstrip(),
            sentence=f"{origin.name}:{number}",
            fields=origin.fields,
        )


def collocation_hits(
    index: Index,
    word: str,
    relation: str | None,
    other: str,
    part: Subcorpus | None,
    phrase: PhraseHead | None = None,
) -> Hits:
    """The spans that hold both words and their preposition, in one relation or in any."""
    number = index.number(word)
    collocations = index.collocations(number)
    rows = np.flatnonzero(collocations.collocate == index.number(other))
    if relation is not None:
        is_named = np.array([label.name == relation for label in index.relations], bool)
        rows = rows[is_named[collocations.relation[rows]]]
    arc_starts = offsets(collocations.frequency)
    arcs = index.arcs(number).select(expanded_ranges(arc_starts[rows], arc_starts[rows + 1]))
    place = arcs.place.astype(np.int64)
    to_first = np.minimum(arcs.to_collocate, arcs.to_preposition).clip(max=0)
    to_last = np.maximum(arcs.to_collocate, arcs.to_preposition).clip(min=0)
    spans = Spans(place + to_first, place + to_last + 1)
    counted = counted_arcs(arcs, part, phrase)
    return ListedHits(index, spans if counted is None else spans.where(counted), part)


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
