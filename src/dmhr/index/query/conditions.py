"""Conditions on one token, ready to be asked of many places at once."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property, reduce

import numpy as np

from dmhr.core.arrays import expanded_ranges
from dmhr.index.layout import FLAG_BITS
from dmhr.index.query import syntax, values
from dmhr.index.query.limits import Deadline
from dmhr.index.query.syntax import Condition, QueryError
from dmhr.index.reader import Index

Places = np.ndarray | slice
# Up to this many comparisons are faster than one look-up in a table.
_MOST_RANGES = 4
# Listing and sorting a token's place costs about as much as scanning this many tokens.
LISTING_COST = 8
_MOST_LISTED = 30_000_000


class TokenCondition(ABC):
    most: int  # no more tokens than this meet it
    is_counted = False  # exactly `most` do
    is_listed = False  # the index lists them, or a few more, so there is no need to scan

    @abstractmethod
    def holds(self, places: Places) -> np.ndarray:
        """For each place, whether its token meets the condition."""

    def listed(self, block: slice) -> np.ndarray:
        """The places in the block that meet it, in order. Only if `is_listed`."""
        raise NotImplementedError

    def scanned(self, block: slice) -> np.ndarray:
        """The same places, found by reading every token of the block."""
        places = np.flatnonzero(self.holds(block))
        places += block.start
        return places


def compile_condition(
    index: Index, condition: Condition | None, deadline: Deadline
) -> TokenCondition:
    deadline.check()
    tokens = len(index.token)
    match condition:
        case None:
            return _Anything(tokens)
        case syntax.Not(negated):
            return _Not(compile_condition(index, negated, deadline), tokens)
        case syntax.OfHead(of_head):
            _require_attribute(index, "deprel", syntax.Position())
            return _OfHead(index, compile_condition(index, of_head, deadline))
        case syntax.And(parts):
            return _All([compile_condition(index, part, deadline) for part in parts])
        case syntax.Or(parts):
            return any_of(index, [compile_condition(index, part, deadline) for part in parts])
    if condition.attribute not in ("tag", "deprel"):
        return _OfTypes(index, values.types_accepted(index, condition, deadline))
    _require_attribute(index, condition.attribute, condition.position)
    column = index.column(condition.attribute)
    codes = np.flatnonzero(values.accepted(column.values, condition, deadline))
    return _OfCodes(column.codes, _NumberSet(codes, len(column.values)), column.counts[codes].sum())


def any_of(index: Index, options: Sequence[TokenCondition]) -> TokenCondition:
    types = [option.types for option in options if isinstance(option, _OfTypes)]
    merged = [option for option in options if not isinstance(option, _OfTypes)]
    if types:
        merged.append(_OfTypes(index, np.unique(np.concatenate(types))))
    return merged[0] if len(merged) == 1 else _Any(merged, len(index.token))


def _require_attribute(index: Index, attribute: str, position: syntax.Position) -> None:
    """Or every such query would find nothing, as if that were a fact about the language."""
    if index.column(attribute).is_empty:
        lacking = "MULTEXT-East tags" if attribute == "tag" else "syntax"
        raise QueryError(f"this corpus has no {lacking}", position)


def _read(array: np.ndarray, places: Places) -> np.ndarray:
    """A place beyond the corpus reads as the nearest one."""
    return array[places] if isinstance(places, slice) else array.take(places, mode="clip")


class _NumberSet:
    """Whole numbers below `size`, given in rising order."""

    def __init__(self, numbers: np.ndarray, size: int) -> None:
        self._numbers, self._size = numbers, size
        breaks = np.flatnonzero(numbers[1:] - numbers[:-1] != 1)
        self._ranges: list[range] | None = None
        if len(numbers) and len(breaks) < _MOST_RANGES:
            firsts, lasts = [0, *(breaks + 1)], [*breaks, -1]
            self._ranges = [
                range(numbers[first], numbers[last] + 1)
                for first, last in zip(firsts, lasts, strict=True)
            ]

    @cached_property
    def _table(self) -> np.ndarray:
        table = np.zeros(self._size, bool)
        table[self._numbers] = True
        return table

    def has(self, numbers: np.ndarray) -> np.ndarray:
        """For unsigned numbers, in which one below a range wraps round to far above it."""
        if self._ranges is None:
            return self._table.take(numbers)
        number = numbers.dtype.type
        tests = (numbers - number(span.start) <= number(len(span) - 1) for span in self._ranges)
        return reduce(np.logical_or, tests)


class _Anything(TokenCondition):
    is_counted = True

    def __init__(self, tokens: int) -> None:
        self.most = tokens

    def holds(self, places: Places) -> np.ndarray:
        size = places.stop - places.start if isinstance(places, slice) else len(places)
        return np.ones(size, bool)


class _OfCodes(TokenCondition):
    is_counted = True

    def __init__(self, codes: np.ndarray, wanted: _NumberSet, count: int) -> None:
        self._codes, self._wanted, self.most = codes, wanted, int(count)

    def holds(self, places: Places) -> np.ndarray:
        return self._wanted.has(_read(self._codes, places))


class _OfTypes(TokenCondition):
    is_counted = True

    def __init__(self, index: Index, types: np.ndarray) -> None:
        self._index, self.types = index, types
        starts = index.arrays["type_starts"]
        self._firsts, self._ends = (
            starts[types].astype(np.int64),
            starts[types + 1].astype(np.int64),
        )
        self.most = int(self._ends.sum() - self._firsts.sum())
        self.is_listed = self.most <= min(len(index.token) // LISTING_COST, _MOST_LISTED)

    @cached_property
    def _wanted(self) -> _NumberSet:
        return _NumberSet(self.types, len(self._index.forms))

    @cached_property
    def _places(self) -> np.ndarray:
        places = self._index.arrays["places"]
        if len(self.types) == 1:
            return places[self._firsts[0] : self._ends[0]]
        if len(self.types) and self.types[-1] - self.types[0] == len(self.types) - 1:
            return np.sort(places[self._firsts[0] : self._ends[-1]])
        return np.sort(places[expanded_ranges(self._firsts, self._ends)])

    def holds(self, places: Places) -> np.ndarray:
        return self._wanted.has(_read(self._index.token, places) >> FLAG_BITS)

    def listed(self, block: slice) -> np.ndarray:
        # With edges of another type, NumPy would convert all the places first.
        edges = np.array([block.start, block.stop], self._places.dtype)
        first, last = self._places.searchsorted(edges)
        return self._places[first:last].astype(np.int64)


class _Not(TokenCondition):
    def __init__(self, negated: TokenCondition, tokens: int) -> None:
        self._negated, self.is_counted = negated, negated.is_counted
        self.most = tokens - negated.most if negated.is_counted else tokens

    def holds(self, places: Places) -> np.ndarray:
        return ~self._negated.holds(places)


class _All(TokenCondition):
    def __init__(self, parts: list[TokenCondition]) -> None:
        self._first, *self._others = sorted(parts, key=lambda part: (not part.is_listed, part.most))
        self.most, self.is_listed = self._first.most, self._first.is_listed

    def holds(self, places: Places) -> np.ndarray:
        return reduce(np.logical_and, (part.holds(places) for part in (self._first, *self._others)))

    def listed(self, block: slice) -> np.ndarray:
        return self._narrowed(self._first.listed(block))

    def scanned(self, block: slice) -> np.ndarray:
        return self._narrowed(self._first.scanned(block))

    def _narrowed(self, places: np.ndarray) -> np.ndarray:
        for part in self._others:
            places = places.compress(part.holds(places))
        return places


class _Any(TokenCondition):
    def __init__(self, options: list[TokenCondition], tokens: int) -> None:
        self._options = options
        self.most = min(sum(option.most for option in options), tokens)
        self.is_listed = all(option.is_listed for option in options)

    def holds(self, places: Places) -> np.ndarray:
        return reduce(np.logical_or, (option.holds(places) for option in self._options))

    def listed(self, block: slice) -> np.ndarray:
        return np.unique(np.concatenate([option.listed(block) for option in self._options]))


class _OfHead(TokenCondition):
    def __init__(self, index: Index, of_head: TokenCondition) -> None:
        self._steps, self._of_head, self.most = index.arrays["head"], of_head, len(index.token)

    def holds(self, places: Places) -> np.ndarray:
        steps = _read(self._steps, places)
        if isinstance(places, slice):
            places = np.arange(places.start, places.stop)
        return (steps != 0) & self._of_head.holds(places + steps)
