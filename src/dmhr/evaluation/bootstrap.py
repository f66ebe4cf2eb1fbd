"""Intervals and paired tests that resample whole groups of questions.

A word recurs as a target and as an answer, so questions are not independent; communities of the
synonym graph nearly are. A few large communities can dominate, so the bootstrap's standard
error is paired with Student's t on the effective number of groups.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import scipy.sparse as sp
from scipy.special import stdtr, stdtrit

from dmhr.core.hashing import generator
from dmhr.core.intervals import wilson

# Fewer independent units cannot show a difference: all of five agree by chance one time in 16.
FEWEST_UNITS = 6
_UPPER_QUANTILE = 0.975  # of a 95% interval
_RESAMPLES_AT_ONCE = 500
_PICKS_AT_ONCE = 50_000  # which stay in the cache while they are counted
# So many sets of draws are kept for the next table, if they are no larger than this.
_KEPT_DRAWS, _LARGEST_KEPT_BYTES = 15, 40_000_000
# A difference between two scores lies in -1 to 1, so no unit is further than this from the rest.
_WIDEST_GAP = 2
# Anything smaller is zero but for rounding.
_LEAST_VARIANCE = 1e-18
_LEAST_SPREAD = 1e-12

# From a number of groups to batches of resamples. A row says how often it drew each group.
Draws = Callable[[int], Iterable[np.ndarray]]


@dataclass
class Estimate:
    """Each array has one entry for each column of the values that were estimated."""

    mean: np.ndarray
    variance: np.ndarray
    groups: np.ndarray  # effective number
    units: np.ndarray  # groups that have a value, and no more than there are values

    @property
    def degrees_of_freedom(self) -> np.ndarray:
        return np.maximum(self.groups - 1, 1)

    @property
    def _critical_t(self) -> np.ndarray:
        return stdtrit(self.degrees_of_freedom, _UPPER_QUANTILE)

    def interval(self) -> tuple[np.ndarray, np.ndarray]:
        margin = self._critical_t * np.sqrt(self.variance)
        return self.mean - margin, self.mean + margin

    def share_interval(self) -> tuple[np.ndarray, np.ndarray]:
        """Wilson's interval at the sample size that the variance implies: it stays in 0 to 1."""
        spread = self.mean * (1 - self.mean)
        with np.errstate(invalid="ignore", divide="ignore"):
            sample_size = np.where(spread > _LEAST_SPREAD, spread / self.variance, self.groups)
        # A group scores from 0 to 1, so at worst it tells as much as a single question.
        sample_size = np.maximum(sample_size, self.groups)
        sample_size = np.where(np.isnan(self.variance), np.nan, sample_size)
        return wilson(self.mean, sample_size, self._critical_t)

    def p_value(self) -> np.ndarray:
        """Two-sided, for a mean of zero, and never below the chance that all units agree."""
        by_t_test = 2 * stdtr(self.degrees_of_freedom, -np.abs(self.mean) / np.sqrt(self.variance))
        all_agree = 0.5 ** np.maximum(self.units - 1, 0)
        return np.maximum(by_t_test, all_agree)


@dataclass
class _GroupTotals:
    """Each group's sum and number of values. A row that bridges two groups counts in both."""

    sums: np.ndarray
    sizes: np.ndarray
    bridging_sum: np.ndarray
    bridging_size: np.ndarray


def fresh_draws(resamples: int, random: np.random.Generator) -> Draws:
    """Each estimate takes the next numbers of the stream."""
    return lambda group_count: _times_drawn(group_count, resamples, random)


def seeded_draws(resamples: int, seed: int, purpose: str) -> Draws:
    """Each estimate starts the stream anew, so those with as many groups share their draws."""

    def draws(group_count: int) -> Iterable[np.ndarray]:
        if group_count * resamples <= _LARGEST_KEPT_BYTES:
            return _kept_draws(group_count, resamples, seed, purpose)
        return _times_drawn(group_count, resamples, generator(seed, "bootstrap", purpose))

    return draws


@lru_cache(_KEPT_DRAWS)
def _kept_draws(group_count: int, resamples: int, seed: int, purpose: str) -> list[np.ndarray]:
    return list(_times_drawn(group_count, resamples, generator(seed, "bootstrap", purpose)))


def _times_drawn(
    group_count: int, resamples: int, random: np.random.Generator
) -> Iterator[np.ndarray]:
    step = _PICKS_AT_ONCE // group_count + 1
    for start in range(0, resamples, _RESAMPLES_AT_ONCE):
        # A group is drawn once on average, and 256 times less often than once in 10^500.
        times = np.empty((min(_RESAMPLES_AT_ONCE, resamples - start), group_count), np.uint8)
        for first in range(0, len(times), step):
            rows = times[first : first + step]
            cells = random.integers(group_count, size=rows.shape)
            cells += group_count * np.arange(len(rows))[:, None]
            rows[:] = np.bincount(cells.ravel(), minlength=cells.size).reshape(rows.shape)
        yield times


def estimate(values: np.ndarray, groups: np.ndarray, draws: Draws) -> Estimate:
    """The mean of each column, NaN left out. With one group or row there is no variance.

    `groups` has one group for each row, or two. A row that bridges two groups varies with both:
    its weight in a resample is the times that they were drawn, less one.
    """
    known = (~np.isnan(values)).astype(float)
    values = np.nan_to_num(values)
    totals = _group_totals(values, known, groups)
    with np.errstate(invalid="ignore", divide="ignore"):
        mean = values.sum(axis=0) / known.sum(axis=0)
        effective_groups = totals.sizes.sum(axis=0) ** 2 / (totals.sizes**2).sum(axis=0)
        variance = _resampled_variance(totals, mean, draws)
        # Bessel's correction, kept finite where one group holds nearly everything.
        variance = variance * effective_groups / np.maximum(effective_groups - 1, 0.5)
    units = np.minimum((totals.sizes > 0).sum(axis=0), known.sum(axis=0))
    # Units that are few, or all alike, may hide a spread: allow for one more that dissents.
    doubtful = (units < FEWEST_UNITS) | (variance < _LEAST_VARIANCE)
    with_dissenter = np.maximum(variance, _WIDEST_GAP**2 / (units + 1) ** 2)
    variance = np.where(doubtful, with_dissenter, variance)
    return Estimate(mean, np.where(units > 1, variance, np.nan), effective_groups, units)


def _group_totals(values: np.ndarray, known: np.ndarray, groups: np.ndarray) -> _GroupTotals:
    names, numbers = np.unique(groups, return_inverse=True)
    numbers = numbers.reshape(groups.shape)
    if groups.ndim == 1:
        first_group = second_group = numbers
    else:
        first_group, second_group = numbers[:, 0], numbers[:, -1]
    rows = np.arange(len(groups))
    bridges = first_group != second_group
    member_groups = np.append(first_group, second_group[bridges])
    member_rows = np.append(rows, rows[bridges])
    membership = sp.csr_array(
        (np.ones(len(member_rows)), (member_groups, member_rows)), shape=(len(names), len(rows))
    )
    return _GroupTotals(
        sums=membership @ values,
        sizes=membership @ known,
        bridging_sum=bridges @ values,
        bridging_size=bridges @ known,
    )


def _resampled_variance(totals: _GroupTotals, mean: np.ndarray, draws: Draws) -> np.ndarray:
    """The mean squared distance of the resamples' means from `mean`."""
    group_count = len(totals.sums)
    if group_count < 2:
        return np.full_like(mean, np.nan)
    # Most models cover the same items, and so share their sizes.
    distinct, size_of_column = _distinct_columns(np.vstack([totals.sizes, totals.bridging_size]))
    group_sizes, bridging_size = distinct[:-1], distinct[-1]
    squares, usable = np.zeros_like(mean), np.zeros_like(mean)
    for batch in draws(group_count):
        times = batch.astype(float)
        sums = times @ totals.sums - totals.bridging_sum
        sizes = (times @ group_sizes - bridging_size)[:, size_of_column]
        deviations = np.where(sizes > 0, sums / sizes - mean, 0)
        squares += np.einsum("ij,ij->j", deviations, deviations)
        usable += (sizes > 0).sum(axis=0)
    return squares / usable


def _distinct_columns(table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct columns, and each column's place among them."""
    first_alike: dict[bytes, int] = {}
    firsts = [first_alike.setdefault(row.tobytes(), place) for place, row in enumerate(table.T)]
    kept, places = np.unique(np.array(firsts, int), return_inverse=True)
    return table[:, kept], places


def average(parts: list[Estimate]) -> Estimate:
    """The plain mean of independent estimates, with Satterthwaite's degrees of freedom."""
    variance = np.sum([part.variance for part in parts], axis=0)
    spread = np.sum([part.variance**2 / part.degrees_of_freedom for part in parts], axis=0)
    return Estimate(
        mean=np.mean([part.mean for part in parts], axis=0),
        variance=variance / len(parts) ** 2,
        groups=variance**2 / spread + 1,
        units=np.sum([part.units for part in parts], axis=0),
    )


def holm(p_values: np.ndarray) -> np.ndarray:
    """Holm's correction over the tests that could be made."""
    test_count = np.count_nonzero(~np.isnan(p_values))
    smallest_first = np.argsort(p_values)[:test_count]
    factors = np.arange(test_count, 0, -1)
    adjusted = np.full(len(p_values), np.nan)
    adjusted[smallest_first] = np.maximum.accumulate(p_values[smallest_first] * factors)
    return np.minimum(adjusted, 1)
