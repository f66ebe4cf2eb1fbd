"""The whole terms of a text, ranked by how typical of it they are."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np

from dmhr.core.text import pos_of
from dmhr.errors import InputError
from dmhr.index.parts import Subcorpus
from dmhr.index.reader import Index
from dmhr.index.terms.candidates import PhraseCounts, count_phrases
from dmhr.index.terms.citation import dictionary_form
from dmhr.index.terms.phrases import Phrases

MOST_TERMS = 2000
_SMOOTHING = 10  # occurrences in a million, added to both sides as for keywords
_LEAST_COUNT = 2
# A phrase is only a piece of a term if more of its occurrences than this go on beyond it.
_MOST_UNFINISHED = 0.6
# A true genitive also follows its head in the other cases.
_MOST_DOUBTFUL = 0.9
_LEAST_TELLING = 5  # occurrences, for what follows them to say anything
_SPARE = 50  # more candidates than are asked for are recounted, since their order may change


Rate = TypeVar("Rate", float, np.ndarray)


class TermRow(NamedTuple):
    term: str
    frequency: int
    score: float


class Searched:
    """A corpus, or a part of it, and how to count the lines of a phrase there."""

    def __init__(
        self, corpus: Index, part: Subcorpus | None, count_lines: Callable[[str], int]
    ) -> None:
        self.corpus, self.part, self.count_lines = corpus, part, cache(count_lines)

    @cached_property
    def phrases(self) -> PhraseCounts:
        return count_phrases(self.corpus, self.part)

    @property
    def tokens(self) -> int:
        return self.part.tokens if self.part else len(self.corpus.token)


def rank_terms(focus: Searched, reference: Searched | None, top: int | None) -> list[TermRow]:
    """Without a reference, a term's score is its frequency in a million tokens.

    Phrases are counted to choose the candidates. A term's published count is that of its lines.
    """
    top = MOST_TERMS if top is None else top
    if top > MOST_TERMS:
        raise InputError(f"up to {MOST_TERMS:,} terms can be listed")
    if focus.corpus.column("tag").is_empty:
        raise InputError("terms need MULTEXT-East tags, and this corpus has none")
    candidates = focus.phrases
    estimates = 1e6 * candidates.counts / candidates.tokens
    if reference:
        others = reference.phrases
        estimates = _keyness(estimates, 1e6 * others.counts_of(candidates.keys) / others.tokens)
    finished = _finished(focus.corpus, candidates, estimates)
    by_spelling: dict[str, str] = {}
    for phrase in islice(finished, top + _SPARE):
        term = dictionary_form(focus.corpus, phrase)
        by_spelling.setdefault(term.lower(), term)
    terms = by_spelling.values()
    scored = (_scored(term, focus, reference) for term in terms)
    found = [row for row in scored if row.frequency >= _LEAST_COUNT]
    return sorted(found, key=lambda row: (-row.score, row.term))[:top]


def commonest_terms(index: Index, is_listed: Callable[[str], object]) -> dict[str, int]:
    """With how often each is a noun phrase. A corpus without tags has none.

    A term that is mostly plural is cited in the singular if that `is_listed` in a dictionary.
    """
    if index.column("tag").is_empty:
        return {}
    candidates = count_phrases(index, None)
    counts: dict[str, int] = {}
    for phrase in islice(_finished(index, candidates, candidates.counts), MOST_TERMS):
        singular = dictionary_form(index, phrase, singular=True)
        term = singular if is_listed(singular) else dictionary_form(index, phrase)
        counts.setdefault(term, len(phrase.start))
    return counts


def _finished(index: Index, candidates: PhraseCounts, estimates: np.ndarray) -> Iterator[Phrases]:
    """The occurrences of each whole term, the highest estimate first."""
    rows = np.flatnonzero((candidates.counts >= _LEAST_COUNT) & _is_whole(candidates))
    ranked = map(candidates.occurrences, rows[np.argsort(-estimates[rows], kind="stable")])
    return (phrase for phrase in ranked if not _awaits_preposition(index, phrase))


def _is_whole(candidates: PhraseCounts) -> np.ndarray:
    phrases = candidates.phrases
    unfinished = candidates.share(phrases.lacks_adjective | phrases.lacks_complement)
    doubtful = candidates.share(phrases.may_be_apposition)
    return (unfinished <= _MOST_UNFINISHED) & (doubtful <= _MOST_DOUBTFUL)


def _awaits_preposition(index: Index, occurrences: Phrases) -> bool:
    """As `Hrvatski zavod` nearly always goes on with `za`."""
    following = index.word_at(occurrences.end % len(index.token))
    words, counts = np.unique(following, return_counts=True)
    is_preposition = pos_of(index.words[words[counts.argmax()]].as_py()) == "S"
    return is_preposition and counts.max() > max(_MOST_DOUBTFUL * len(following), _LEAST_TELLING)


def _keyness(rate: Rate, reference_rate: Rate) -> Rate:
    return (rate + _SMOOTHING) / (reference_rate + _SMOOTHING)


def _scored(term: str, focus: Searched, reference: Searched | None) -> TermRow:
    count = focus.count_lines(term)
    score = 1e6 * count / focus.tokens
    if reference:
        score = _keyness(score, 1e6 * reference.count_lines(term) / reference.tokens)
    return TermRow(term, count, score)
