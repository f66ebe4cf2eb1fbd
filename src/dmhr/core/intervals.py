"""95% intervals for a share, which stay meaningful for few cases and for all or none right."""

import numpy as np

Numbers = np.ndarray | float
Interval = tuple[np.ndarray, np.ndarray]

_NORMAL_CRITICAL_VALUE = 1.959964
# With fewer right or fewer wrong cases than this, resampling understates the doubt.
_FEWEST_TO_RESAMPLE = 10


def wilson(
    share: np.ndarray, cases: Numbers, critical_value: Numbers = _NORMAL_CRITICAL_VALUE
) -> Interval:
    """Wilson's interval for a share of independent cases. It is NaN without any case."""
    with np.errstate(invalid="ignore", divide="ignore"):
        shrinkage = np.square(critical_value) / cases
        centre = share + shrinkage / 2
        margin = np.sqrt(shrinkage * np.maximum(share * (1 - share), 0) + shrinkage**2 / 4)
        low = (centre - margin) / (1 + shrinkage)
        high = (centre + margin) / (1 + shrinkage)
    return np.clip(low, 0, 1), np.clip(high, 0, 1)


def widened_if_few(resampled: Interval, right: np.ndarray, cases: Numbers) -> Interval:
    """A bootstrap's interval, made to hold Wilson's where few cases are right or few are wrong.

    Every resample of three wrong answers scores 0, although the truth may well be one half.
    """
    low, high = resampled
    with np.errstate(invalid="ignore"):
        wilson_low, wilson_high = wilson(right / cases, cases)
    few = np.minimum(right, cases - right) < _FEWEST_TO_RESAMPLE
    return (
        np.where(few, np.minimum(low, wilson_low), low),
        np.where(few, np.maximum(high, wilson_high), high),
    )
