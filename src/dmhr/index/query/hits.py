"""The hits of a query: every distinct span that matches it, within one sentence."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np

from dmhr.core.spill import release_pages
from dmhr.index.layout import RELEASE_TOKENS
from dmhr.index.parts import Subcorpus
from dmhr.index.query import matchers, syntax
from dmhr.index.query.conditions import any_of, compile_condition
from dmhr.index.query.limits import Deadline, require_room
from dmhr.index.query.matchers import Block, Matcher, TokenMatcher
from dmhr.index.query.spans import Spans
from dmhr.index.query.syntax import Pattern
from dmhr.index.query.values import documents_accepted
from dmhr.index.reader import Index

# Of one block, in tokens scanned: its arrays then stay in the processor's cache.
BLOCK_WORK = 2**18


class Hits(ABC):
    """What concordances, frequencies and collocates are made from."""

    def __init__(self, index: Index, part: Subcorpus | None) -> None:
        self.index, self.part = index, part

    @abstractmethod
    def blocks(self) -> Iterator[Spans]:
        """All hits, in the order of the corpus."""

    def count(self) -> int:
        return self.first(0)[1]

    def first(self, wanted: int) -> tuple[Spans, int]:
        """The first hits in the order of the corpus, and how many there are in all."""
        pieces, total = [], 0
        for spans in self.blocks():
            if total < wanted:
                pieces.append(spans[: wanted - total])
            total += len(spans)
            require_room(min(total, wanted))
        return Spans.joined(pieces), total


class ListedHits(Hits):
    """Hits that are known already, such as a sample. They may be given in any order."""

    def __init__(self, index: Index, spans: Spans, part: Subcorpus | None) -> None:
        super().__init__(index, part)
        self._spans = spans[np.argsort(spans.keys())]

    def blocks(self) -> Iterator[Spans]:
        for first in range(0, len(self._spans), BLOCK_WORK):
            yield self._spans[first : first + BLOCK_WORK]


class QueryHits(Hits):
    """Found block by block and never held, so a query may have any number of them."""

    def __init__(self, index: Index, pattern: Pattern, part: Subcorpus | None = None) -> None:
        super().__init__(index, part)
        self._deadline = Deadline()
        self._matcher = _Compiler(index, self._deadline).compile(pattern)

    def blocks(self) -> Iterator[Spans]:
        """What the caller does between two blocks counts towards the time limit."""
        self._deadline.restart()
        return _search(self.index, self._matcher, self.part, self._deadline)

    def first(self, wanted: int) -> tuple[Spans, int]:
        total = self._known_count()
        if total is None:
            return super().first(wanted)
        pieces, missing = [], min(wanted, total)
        require_room(missing)
        blocks = self._leading_blocks(missing, total)
        while missing:
            pieces.append(next(blocks)[:missing])
            missing -= len(pieces[-1])
        return Spans.joined(pieces), total

    def _known_count(self) -> int | None:
        """The index has the count of most conditions on a single token."""
        matcher = self._matcher
        if self.part is None and isinstance(matcher, TokenMatcher) and matcher.condition.is_counted:
            return matcher.condition.most
        return None

    def _leading_blocks(self, wanted: int, count: int) -> Iterator[Spans]:
        """A common word's first hits come sooner from the first tokens than from all its places."""
        tokens = len(self.index.token)
        likely_end = min(2 * (wanted + 1) * tokens // max(count, 1), BLOCK_WORK)
        if likely_end > self._matcher.work:
            yield from self.blocks()
            return
        self._deadline.restart()
        head = slice(0, _sentence_edge(self.index, likely_end))
        yield self._matcher.find(Block(self.index, head, self._deadline, scans=True))
        yield from _search(self.index, self._matcher, None, self._deadline, head.stop)


def _search(
    index: Index, matcher: Matcher, part: Subcorpus | None, deadline: Deadline, start: int = 0
) -> Iterator[Spans]:
    tokens = len(index.token)
    size = max(BLOCK_WORK, BLOCK_WORK * tokens // max(matcher.work, 1))
    while (start := part.first_from(start, otherwise=tokens) if part else start) < tokens:
        deadline.check()
        end = _sentence_edge(index, start + size)
        spans = matcher.find(Block(index, slice(start, end), deadline))
        if part:
            spans = spans.where(part.holds(spans.start))
        if len(spans):
            yield spans
        if start // RELEASE_TOKENS != end // RELEASE_TOKENS:
            release_pages()
        start = end


def _sentence_edge(index: Index, place: int) -> int:
    """The first edge of a sentence at or after the place."""
    if place >= len(index.token):
        return len(index.token)
    return int(index.sentence_starts[index.sentence_starts.searchsorted(place)])


class _Compiler:
    def __init__(self, index: Index, deadline: Deadline) -> None:
        self._index, self._deadline, self._tokens = index, deadline, len(index.token)

    def compile(self, pattern: Pattern) -> Matcher:
        match pattern:
            case syntax.OneToken(condition):
                compiled = compile_condition(self._index, condition, self._deadline)
                return TokenMatcher(compiled, self._tokens)
            case syntax.Edge():
                return self._edge(pattern)
            case syntax.WholeSentence():
                return matchers.SentenceMatcher(len(self._index.sentence_starts) - 1)
            case syntax.Sequence(parts):
                return matchers.SequenceMatcher([self.compile(part) for part in parts])
            case syntax.Alternatives(options):
                return self._alternatives([self.compile(option) for option in options])
            case syntax.Repeat(repeated, least, most):
                return matchers.RepeatMatcher(self.compile(repeated), least, most)
            case syntax.Within() if syntax.is_documents(pattern.other):
                return self._within_documents(pattern)
            case syntax.Within() | syntax.Containing() | syntax.Near():
                return self._restricted(pattern)
        raise ValueError("whole documents are never hits")

    def _edge(self, edge: syntax.Edge) -> Matcher:
        if edge.unit == "s":
            return matchers.EdgeMatcher(edge.opens)
        starts = self._index.document_starts
        places = starts if edge.opens else np.append(starts[1:], self._tokens)
        chosen = documents_accepted(self._index, edge.condition, self._deadline)
        return matchers.EdgeMatcher(edge.opens, places[chosen])

    def _alternatives(self, options: list[Matcher]) -> Matcher:
        conditions = [option.condition for option in options if isinstance(option, TokenMatcher)]
        if len(conditions) == len(options):
            return TokenMatcher(any_of(self._index, conditions), self._tokens)
        return matchers.AlternativesMatcher(options)

    def _restricted(self, pattern: syntax.Restricted) -> Matcher:
        other = self.compile(pattern.other)

        def passes(spans: Spans, block: Block) -> np.ndarray:
            others = other.find(block)
            if isinstance(pattern, syntax.Near):
                return _near(spans, others, pattern, block) != pattern.negated
            if isinstance(pattern, syntax.Within):
                return spans.inside(others) != pattern.negated
            return spans.around(others) != pattern.negated

        return matchers.RestrictedMatcher(self.compile(pattern.pattern), passes, other.work)

    def _within_documents(self, pattern: syntax.Within) -> Matcher:
        chosen = self._documents(pattern.other) != pattern.negated

        def passes(spans: Spans, block: Block) -> np.ndarray:
            return chosen[self._index.document_of(spans.start)]

        return matchers.RestrictedMatcher(self.compile(pattern.pattern), passes)

    def _documents(self, pattern: Pattern) -> np.ndarray:
        """For each document, whether it is a match of a pattern such as `<doc/> containing "a"`."""
        if isinstance(pattern, syntax.WholeDocument):
            return documents_accepted(self._index, pattern.condition, self._deadline)
        assert isinstance(pattern, syntax.Containing)
        contains = np.zeros(len(self._index.document_starts), bool)
        for spans in _search(self._index, self.compile(pattern.other), None, self._deadline):
            contains[self._index.document_of(spans.start)] = True
        return self._documents(pattern.pattern) & (contains != pattern.negated)


def _near(spans: Spans, others: Spans, near: syntax.Near, block: Block) -> np.ndarray:
    starts, sentence = block.index.sentence_starts, block.index.sentence_of(spans.start)
    first = np.maximum(spans.start - near.left, starts[sentence])
    last = np.minimum(spans.end + near.right, starts[sentence + 1])
    return others.overlapping(first, spans.start) | others.overlapping(spans.end, last)
