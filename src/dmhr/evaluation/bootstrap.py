"""Intervals and paired tests that resample whole groups of questions.

A word recurs as a target and as an answer, so questions are not independent; communities of the
synonym graph nearly are. A few large communities can dominate, so the bootstrap's standard
error is paired with Student's t on the effective number of groups.
"""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
from scipy.special import stdtr, stdtrit

# Fewer independent units cannot show a difference: all of five agree by chance one time in 16.
FEWEST_UNITS = 6


@dataclass
class Estimate:
    """One entry for each column of values."""

    mean: np.ndarray
    variance: np.ndarray
    groups: np.ndarray  # effective number
    units: np.ndarray  # groups that have a value, and no more than there are values

    @property
    def _freedom(self) -> np.ndarray:
        return np.maximum(self.groups - 1, 1)

    def interval(self) -> tuple[np.ndarray, np.ndarray]:
        margin = stdtrit(self._freedom, 0.975) * np.sqrt(self.variance)
        return self.mean - margin, self.mean + margin

    def share_interval(self) -> tuple[np.ndarray, np.ndarray]:
        """Wilson's interval at the sample size that the variance implies: it stays in 0 to 1."""
        p, spread = self.mean, self.mean * (1 - self.mean)
        with np.errstate(invalid="ignore", divide="ignore"):
            size = np.where(spread > 1e-12, spread / self.variance, self.groups)
            k = stdtrit(self._freedom, 0.975) ** 2 / np.where(np.isnan(self.variance), np.nan, size)
        centre, margin = p + k / 2, np.sqrt(k * np.maximum(spread, 0) + k**2 / 4)
        return np.clip((centre - margin) / (1 + k), 0, 1), np.clip(
            (centre + margin) / (1 + k), 0, 1
        )

    def p_value(self) -> np.ndarray:
        """Two-sided, for a mean of zero, and never below the chance that all units agree."""
        p = 2 * stdtr(self._freedom, -np.abs(self.mean) / np.sqrt(self.variance))
        return np.maximum(p, 0.5 ** np.maximum(self.units - 1, 0))


def estimate(
    values: np.ndarray, groups: np.ndarray, resamples: int, random: np.random.Generator
) -> Estimate:
    """The mean of each column, NaN left out. With one group or row there is no variance.

    `groups` has one group for each row, or two. A row that bridges two groups varies with both:
    its weight in a resample is the times that they were drawn, less one.
    """
    names, group_of = np.unique(groups, return_inverse=True)
    first, last = np.column_stack([group_of.reshape(groups.shape)]).T[[0, -1]]
    count, rows, bridges = len(names), np.arange(len(groups)), first != last
    places = np.append(first, last[bridges]), np.append(rows, rows[bridges])
    member = sp.csr_array((np.ones(len(places[0])), places), (count, len(rows)))
    known, values = (~np.isnan(values)).astype(float), np.nan_to_num(values)
    sums, sizes = member @ values, member @ known
    extra_sum, extra_size = bridges @ values, bridges @ known
    with np.errstate(invalid="ignore", divide="ignore"):
        mean = values.sum(axis=0) / known.sum(axis=0)
        effective = sizes.sum(axis=0) ** 2 / (sizes**2).sum(axis=0)
        squares, drawn = np.zeros_like(mean), np.zeros_like(mean)
        for start in range(0, resamples if count > 1 else 0, 500):
            batch = min(500, resamples - start)
            picks = random.integers(count, size=(batch, count)) + count * np.arange(batch)[:, None]
            times = np.bincount(picks.ravel(), minlength=picks.size).reshape(batch, count) * 1.0
            size = times @ sizes - extra_size
            deviations = (times @ sums - extra_sum) / np.where(size > 0, size, np.nan) - mean
            squares += np.nansum(deviations**2, axis=0)
            drawn += (~np.isnan(deviations)).sum(axis=0)
        variance = squares / drawn * effective / np.maximum(effective - 1, 0.5)
    units = np.minimum((sizes > 0).sum(axis=0), known.sum(axis=0))
    # Units that are few, or all alike, may hide a spread: allow for one more that is 2 away.
    doubtful = (units < FEWEST_UNITS) | (variance < 1e-18)
    variance = np.where(doubtful, np.maximum(variance, 4 / (units + 1) ** 2), variance)
    return Estimate(mean, np.where(units > 1, variance, np.nan), effective, units)


def average(parts: list[Estimate]) -> Estimate:
    """The plain mean of independent estimates, with Satterthwaite's degrees of freedom."""
    variance = np.sum([part.variance for part in parts], axis=0)
    spread = np.sum([part.variance**2 / part._freedom for part in parts], axis=0)
    mean = np.mean([part.mean for part in parts], axis=0)
    units = np.sum([part.units for part in parts], axis=0)
    return Estimate(mean, variance / len(parts) ** 2, variance**2 / spread + 1, units)


def holm(p_values: np.ndarray) -> np.ndarray:
    """Holm's correction over the tests that could be made."""
    order = np.argsort(p_values)[: np.count_nonzero(~np.isnan(p_values))]
    adjusted = np.full(len(p_values), np.nan)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)
