"""The places of a form, a word, a phrase or a collocation, as lines of text."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from dmhr.core.hashing import mix
from dmhr.errors import InputError
from dmhr.workbench.index import Index

SORTS = ("corpus", "left", "right", "random", "good")
_LETTERS = str.maketrans({"č": "c\x7b", "ć": "c\x7c", "đ": "d\x7c", "š": "s\x7b", "ž": "z\x7b"})
_SORTED_WORDS = 3


class Term(NamedTuple):
    """One token of a query: any of these words, or this form in any capitals."""

    words: list[str]
    form: str | None = None


class Hits(NamedTuple):
    start: np.ndarray
    end: np.ndarray


def find(index: Index, terms: list[Term], selection: np.ndarray | None) -> Hits:
    tests: list[tuple[list[int], np.ndarray]] = []
    for term in terms:
        numbers = [number for number in map(index.number, term.words) if number >= 0]
        spelled = pc.equal(index.lower_forms, term.form or "").to_numpy(zero_copy_only=False)
        tests.append((numbers, np.flatnonzero(spelled) if term.form else np.zeros(0, int)))
    # A word's places are indexed, and a form's are found by reading through the corpus.
    sizes = [np.inf if len(forms) else index.counts[numbers].sum() for numbers, forms in tests]
    anchor = int(np.argmin(sizes))
    numbers, forms = tests[anchor]
    found = [np.zeros(0, int), *map(index.places, numbers)]
    found += [np.flatnonzero(index.form == form) for form in forms]
    places = index.within(np.unique(np.concatenate(found)), selection)
    start, sentence = places - anchor, index.sentence_of(places)
    bounds = index.sentence_starts
    start = start[(start >= bounds[sentence]) & (start + len(terms) <= bounds[sentence + 1])]
    for place, (numbers, forms) in enumerate(tests):
        at = start + place
        start = start[np.isin(index.word[at], numbers) | np.isin(index.form[at], forms)]
    return Hits(start, start + len(terms))


def find_collocation(
    index: Index, word: str, relation: str | None, other: str, selection: np.ndarray | None
) -> Hits:
    own, end, via, kind = index.arcs(index.within(index.places(index.number(word)), selection))
    wanted = [n for n, (name, _) in enumerate(index.relations) if relation in (None, name)]
    chosen = np.isin(kind, wanted) & (index.word[end] == index.number(other))
    involved = np.stack([own, end, via])[:, chosen]
    return Hits(involved.min(axis=0), involved.max(axis=0) + 1)


def lines(index: Index, hits: Hits, sort: str, top: int, page: int, seed: int) -> pd.DataFrame:
    """`attrs["total"]` counts the hits of all pages."""
    chosen = _order(index, hits, sort, seed)[(page - 1) * top : page * top]
    rows = [
        index.around(start, end)
        for start, end in zip(hits.start[chosen], hits.end[chosen], strict=True)
    ]
    table = pd.DataFrame(rows, columns=["left", "match", "right"], dtype=object)
    origin = index.documents.iloc[index.document_of(hits.start[chosen]), 1:].reset_index(drop=True)
    table = table.join(origin)
    table.attrs["total"] = len(hits.start)
    return table


def _order(index: Index, hits: Hits, sort: str, seed: int) -> np.ndarray:
    if sort not in SORTS:
        raise InputError(f"lines are sorted by {', '.join(SORTS)}, and not by {sort}")
    if sort == "corpus":
        return np.arange(len(hits.start))
    if sort == "random":
        return np.argsort(mix(hits.start.astype(np.uint64), seed), kind="stable")
    sentence = index.sentence_of(hits.start)
    if sort == "good":
        return np.argsort(index.penalty[sentence] + hits.end - hits.start, kind="stable")
    steps = np.arange(_SORTED_WORDS)[:, None]
    places = hits.start - 1 - steps if sort == "left" else hits.end + steps
    inside = (places >= index.sentence_starts[sentence]) & (
        places < index.sentence_starts[sentence + 1]
    )
    forms, which = np.unique(index.form[places * inside], return_inverse=True)
    keys = [form.lower().translate(_LETTERS) for form in index.forms.take(forms).to_pylist()]
    ranks = np.unique(np.array(keys, object), return_inverse=True)[1][which.reshape(places.shape)]
    return np.lexsort(np.where(inside, ranks, -1)[::-1])


def forms_of(index: Index, word: str, selection: np.ndarray | None) -> list[tuple[str, int]]:
    """In lower case, the commonest first."""
    places = index.within(index.places(index.number(word)), selection)
    numbers, counts = np.unique(index.form[places], return_counts=True)
    found: Counter[str] = Counter()
    for form, count in zip(
        index.lower_forms.take(numbers).to_pylist(), counts.tolist(), strict=True
    ):
        found[form] += count
    return sorted(found.items(), key=lambda item: (-item[1], item[0]))
