"""How well a model's similarities follow people's ratings of word pairs."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from dmhr.core.hashing import generator
from dmhr.models.model import Model

_FEWEST_PAIRS = 5
_RESAMPLES = 2000
_PICKS_AT_ONCE = 50_000  # which stay in the cache
_TIE_DECIMALS = 6  # similarities that agree this far are tied


class Correlation(NamedTuple):
    """All but `n` are in percent."""

    n: int
    spearman: float
    ci_low: float
    ci_high: float
    coverage: float


def word_similarity(model: Model, pairs: pd.DataFrame, seed: int) -> Correlation:
    """Spearman's ρ × 100 over the covered pairs, with a bootstrap interval over pairs."""
    first, second = model.rows(pairs["first"]), model.rows(pairs["second"])
    covered = (first >= 0) & (second >= 0)
    count, coverage = covered.sum(), 100 * covered.mean()
    if count < _FEWEST_PAIRS:
        return Correlation(len(pairs), np.nan, np.nan, np.nan, coverage)
    each_pair = np.arange(count)
    columns, column_of = np.unique(second[covered], return_inverse=True)
    similarities = model.compare(first[covered], columns)[each_pair, column_of].round(_TIE_DECIMALS)
    ratings = pairs.score.to_numpy(float)[covered]
    (rho,) = spearman(similarities, ratings, each_pair[None])
    picks = generator(seed, "word pairs").integers(count, size=(_RESAMPLES, count))
    batches = np.array_split(picks, picks.size // _PICKS_AT_ONCE + 1)
    resampled = [spearman(similarities, ratings, batch) for batch in batches if len(batch)]
    low, high = 100 * pd.Series(np.concatenate(resampled)).quantile([0.025, 0.975])
    if low == high:  # a few pairs in perfect order, which resampling can say nothing about
        low = high = np.nan
    return Correlation(len(pairs), 100 * float(rho), low, high, coverage)


def spearman(first: np.ndarray, second: np.ndarray, picks: np.ndarray) -> np.ndarray:
    """ρ for each row of picks from the pairs; NaN where one side is constant."""
    first_ranks, second_ranks = _centred_ranks(first, picks), _centred_ranks(second, picks)
    covariance = _row_products(first_ranks, second_ranks)
    variances = _row_products(first_ranks, first_ranks) * _row_products(second_ranks, second_ranks)
    with np.errstate(invalid="ignore"):
        return covariance / np.sqrt(variances)


def _row_products(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", first, second)


def _centred_ranks(values: np.ndarray, picks: np.ndarray) -> np.ndarray:
    """The picked values' ranks within each row, less the mean rank. Ties share their rank.

    Counting equal values is faster than sorting every row.
    """
    row_count, row_size = picks.shape
    distinct, levels = np.unique(values, return_inverse=True)
    cells = levels.take(picks) + len(distinct) * np.arange(row_count)[:, None]
    counts = np.bincount(cells.ravel(), minlength=row_count * len(distinct)).reshape(row_count, -1)
    rank_of_level = counts.cumsum(axis=1) - (counts + row_size) / 2
    return rank_of_level.take(cells)
