"""Patterns, ready to find their matches in a block of whole sentences.

A sequence first finds its rarest part, and then grows all those matches at once, part by part,
to the right and to the left. So no Python loop runs for each token or for each match.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from dmhr.core.arrays import expanded_ranges
from dmhr.index.layout import OPENS
from dmhr.index.query.conditions import LISTING_COST, TokenCondition
from dmhr.index.query.limits import Deadline, require_room
from dmhr.index.query.spans import NONE, Spans
from dmhr.index.reader import Index


@dataclass(frozen=True)
class Block:
    """A run of whole sentences, with what a search in it needs."""

    index: Index
    places: slice
    deadline: Deadline
    scans: bool = False  # reads every token, even where the index lists the places

    def at_sentence_edge(self, places: np.ndarray) -> np.ndarray:
        # The place after the corpus wraps round to the first token, which opens a sentence too.
        return self.index.token.take(places, mode="wrap") & OPENS != 0

    def sentences(self) -> Spans:
        starts = self.index.sentence_starts
        first, last = starts.searchsorted([self.places.start, self.places.stop])
        return Spans(starts[first:last], starts[first + 1 : last + 1])


class Matcher(ABC):
    shortest: int  # the fewest tokens that a match has
    expected: int  # roughly, how many matches a search starts from
    work: int  # the cost of searching the whole corpus, in tokens scanned

    @abstractmethod
    def find(self, block: Block) -> Spans:
        """The matches that have a token or more."""

    def extend(self, spans: Spans, block: Block, forward: bool) -> Spans:
        """Each span joined with each match that adjoins it on one side, in its sentence."""
        inner = spans.where(~block.at_sentence_edge(spans.end if forward else spans.start))
        matches = self.find(block) if len(inner) else NONE
        if forward:
            return _joined(inner, matches)
        return _joined(matches, inner)


def _joined(left: Spans, right: Spans) -> Spans:
    firsts, ends = (np.searchsorted(right.start, left.end, side) for side in ("left", "right"))
    require_room(int((ends - firsts).sum()))
    starts = np.repeat(left.start, ends - firsts)
    return Spans.distinct(starts, right.end[expanded_ranges(firsts, ends)])


class TokenMatcher(Matcher):
    shortest = 1

    def __init__(self, condition: TokenCondition, tokens: int) -> None:
        self.condition, self.expected = condition, condition.most
        self.work = condition.most * LISTING_COST if condition.is_listed else tokens

    def find(self, block: Block) -> Spans:
        if not self.expected:
            return NONE
        if self.condition.is_listed and not block.scans:
            return Spans.of_tokens(self.condition.listed(block.places))
        return Spans.of_tokens(self.condition.scanned(block.places))

    def extend(self, spans: Spans, block: Block, forward: bool) -> Spans:
        block.deadline.check()
        edges = spans.end if forward else spans.start
        beside = edges if forward else edges - 1
        # A place beyond the corpus is beyond its sentence too, so any token may stand in for it.
        rows = np.flatnonzero(self.condition.holds(beside))
        grown = spans[rows.compress(~block.at_sentence_edge(edges.take(rows)))]
        return Spans(grown.start, grown.end + 1) if forward else Spans(grown.start - 1, grown.end)


class EdgeMatcher(Matcher):
    """The start or the end of a sentence, or of the documents that begin or end at `places`."""

    shortest = expected = work = 0

    def __init__(self, opens: bool, places: np.ndarray | None = None) -> None:
        self._opens, self._places = opens, places

    def find(self, block: Block) -> Spans:
        return NONE

    def extend(self, spans: Spans, block: Block, forward: bool) -> Spans:
        if forward == self._opens:  # a sentence does not begin after one of its tokens
            return NONE
        edges = spans.end if forward else spans.start
        spans = spans.where(block.at_sentence_edge(edges))
        if self._places is None:
            return spans
        return spans.where(np.isin(spans.end if forward else spans.start, self._places))


class SentenceMatcher(Matcher):
    shortest = 1

    def __init__(self, sentences: int) -> None:
        self.expected = self.work = sentences

    def find(self, block: Block) -> Spans:
        return block.sentences()


class SequenceMatcher(Matcher):
    def __init__(self, parts: list[Matcher]) -> None:
        self._parts, self.shortest = parts, sum(part.shortest for part in parts)
        # Every match has a match of one of the anchors. Without a part that must have a token,
        # that can be any part.
        required = [place for place, part in enumerate(parts) if part.shortest]
        self._anchors = list(range(len(parts)))
        if required:
            self._anchors = [min(required, key=lambda place: _cost(parts[place]))]
        self.expected = sum(parts[anchor].expected for anchor in self._anchors)
        self.work = sum(parts[anchor].work for anchor in self._anchors)

    def find(self, block: Block) -> Spans:
        found = NONE
        for anchor in self._anchors:
            found = Spans.union([found, self._grown_from(anchor, block)])
        return found

    def _grown_from(self, anchor: int, block: Block) -> Spans:
        spans = self._candidates(anchor, block)
        spans = _extended(spans, self._parts[anchor + 1 :], block, forward=True)
        return _extended(spans, self._parts[:anchor], block, forward=False)

    def _candidates(self, anchor: int, block: Block) -> Spans:
        """The anchor's matches. A scan reads the next token too, and so leaves far fewer."""
        first, *following = self._parts[anchor : anchor + 2]
        if isinstance(first, TokenMatcher) and not first.condition.is_listed and following:
            second = following[0]
            if isinstance(second, TokenMatcher):
                start, stop = block.places.start, block.places.stop
                fits = first.condition.holds(slice(start, stop - 1))
                fits &= second.condition.holds(slice(start + 1, stop))
                return Spans.of_tokens(np.flatnonzero(fits) + start)
        return first.find(block)

    def extend(self, spans: Spans, block: Block, forward: bool) -> Spans:
        return _extended(spans, self._parts, block, forward)


def _cost(anchor: Matcher) -> int:
    return anchor.work + anchor.expected * LISTING_COST


def _extended(spans: Spans, parts: list[Matcher], block: Block, forward: bool) -> Spans:
    for part in parts if forward else reversed(parts):
        if len(spans):
            spans = part.extend(spans, block, forward)
    return spans


class AlternativesMatcher(Matcher):
    def __init__(self, options: list[Matcher]) -> None:
        self._options, self.shortest = options, min(option.shortest for option in options)
        self.expected = sum(option.expected for option in options)
        self.work = sum(option.work for option in options)

    def find(self, block: Block) -> Spans:
        return Spans.union(option.find(block) for option in self._options)

    def extend(self, spans: Spans, block: Block, forward: bool) -> Spans:
        return Spans.union(option.extend(spans, block, forward) for option in self._options)


class RepeatMatcher(Matcher):
    def __init__(self, repeated: Matcher, least: int, most: int | None) -> None:
        self._repeated, self._least, self._most = repeated, least, most
        self.shortest = least * repeated.shortest
        self.expected, self.work = repeated.expected, repeated.work

    def find(self, block: Block) -> Spans:
        if self._most == 0:
            return NONE
        if self._least > 1 and self._repeated.shortest:  # a sequence finds two at once sooner
            pair = SequenceMatcher([self._repeated] * 2).find(block)
            most = None if self._most is None else self._most - 2
            return self._repeat(pair, self._least - 2, most, block, forward=True)
        most = None if self._most is None else self._most - 1
        least, first = max(self._least - 1, 0), self._repeated.find(block)
        if not least or self._repeated.shortest:
            return self._repeat(first, least, most, block, forward=True)
        # Empty matches before the first real one count towards `least` too.
        after_empty = first.where(first.among(self._repeated.extend(first, block, forward=False)))
        return Spans.union(
            [
                self._repeat(first, least, most, block, forward=True),
                self._repeat(after_empty, 0, most, block, forward=True),
            ]
        )

    def extend(self, spans: Spans, block: Block, forward: bool) -> Spans:
        return self._repeat(spans, self._least, self._most, block, forward)

    def _repeat(
        self, spans: Spans, least: int, most: int | None, block: Block, forward: bool
    ) -> Spans:
        spans = _extended(spans, [self._repeated] * least, block, forward)
        return Spans.union(self._rounds(spans, least, most, block, forward))

    def _rounds(
        self, spans: Spans, times: int, most: int | None, block: Block, forward: bool
    ) -> Iterator[Spans]:
        """The spans as they are after `times` rounds, and after each further round."""
        while len(spans):
            yield spans
            if times == most:
                return
            block.deadline.check()
            before, times = spans, times + 1
            spans = self._repeated.extend(before, block, forward)
            if not self._repeated.shortest:  # or spans that did not grow would go round for ever
                spans = spans.where(~spans.among(before))


class RestrictedMatcher(Matcher):
    """The matches of a pattern that pass a test, such as lying within another pattern's."""

    def __init__(
        self, matcher: Matcher, passes: Callable[[Spans, Block], np.ndarray], more_work: int = 0
    ) -> None:
        self._matcher, self._passes = matcher, passes
        self.shortest, self.expected = max(matcher.shortest, 1), matcher.expected
        self.work = matcher.work + more_work

    def find(self, block: Block) -> Spans:
        spans = self._matcher.find(block)
        return spans.where(self._passes(spans, block)) if len(spans) else spans
