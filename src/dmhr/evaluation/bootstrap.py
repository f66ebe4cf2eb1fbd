"""Intervals and paired tests that resample whole groups of questions.

A word recurs as a target and as an answer, so questions are not independent; communities of the
synonym graph nearly are. A few large communities can dominate, so the bootstrap's standard
error is paired with Student's t on the effective number of groups.
"""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
from scipy.special import stdtr, stdtrit


@dataclass
class Estimate:
    """One entry for each column of values."""

    mean: np.ndarray
    variance: np.ndarray
    groups: np.ndarray  # effective number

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
            size = np.where(spread > 1e-12, spread / np.maximum(self.variance, 1e-18), self.groups)
            k = stdtrit(self._freedom, 0.975) ** 2 / np.where(np.isnan(self.variance), np.nan, size)
        centre, margin = p + k / 2, np.sqrt(k * np.maximum(spread, 0) + k**2 / 4)
        return np.clip((centre - margin) / (1 + k), 0, 1), np.clip(
            (centre + margin) / (1 + k), 0, 1
        )

    def p_value(self) -> np.ndarray:
        """Two-sided, for a mean of zero."""
        t = np.abs(self.mean) / np.sqrt(np.maximum(self.variance, 1e-18))
        return 2 * stdtr(self._freedom, -t)


def estimate(
    values: np.ndarray, groups: np.ndarray, resamples: int, random: np.random.Generator
) -> Estimate:
    """The mean of each column, NaN left out. With one group there is no variance.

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
    return Estimate(mean, np.where((sizes > 0).sum(axis=0) > 1, variance, np.nan), effective)


def average(parts: list[Estimate]) -> Estimate:
    """The plain mean of independent estimates, with Satterthwaite's degrees of freedom."""
    variance = np.sum([part.variance for part in parts], axis=0)
    spread = np.sum([part.variance**2 / part._freedom for part in parts], axis=0)
    most = np.sum([part._freedom for part in parts], axis=0)
    freedom = np.where(spread > 0, variance**2 / np.where(spread > 0, spread, 1), most)
    return Estimate(
        np.mean([p.mean for p in parts], axis=0), variance / len(parts) ** 2, freedom + 1
    )


def holm(p_values: np.ndarray) -> np.ndarray:
    """Holm's correction over the tests that could be made."""
    order = np.argsort(p_values)[: np.count_nonzero(~np.isnan(p_values))]
    adjusted = np.full(len(p_values), np.nan)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)
