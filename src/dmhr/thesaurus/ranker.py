"""How likely a pair is to be synonyms: a logistic regression that starts from set weights.

With no dictionary the set weights rank alone. A dictionary moves them as far as its size allows.
"""

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit, logit

# Each weight's mean and standard deviation, set from fits on the dev pairs of `open`.
_PRIOR = {
    "similarity": (6, 3),
    "crowding": (-8, 3),
    "rank": (-0.25, 0.15),
    "rarer": (0.2, 0.15),
    "commoner": (0.15, 0.15),
    "negation": (-1.5, 0.5),
    "coordinated rate": (0, 0.2),
    "contrasted rate": (-0.5, 0.2),
}
# An encoder that learnt from translations tells synonyms from sister terms best.
_ENCODER, _OTHER_PART = (3, 3), (0, 3)
_INTERCEPT = (-0.5, 3)


class Ranker:
    def __init__(self, parts: list[str], encoders: list[str]) -> None:
        prior = _PRIOR | {
            f"{feature} in {part}": _ENCODER if part in encoders else _OTHER_PART
            for part in parts
            for feature in ("similarity", "crowding")
        }
        self.features = list(prior)
        self._mean, self._spread = np.array([*prior.values(), _INTERCEPT], float).T
        self._mean[-1] -= 3 * len(encoders)

    def _design(self, pairs: pd.DataFrame) -> np.ndarray:
        return np.column_stack([pairs[self.features].to_numpy(float), np.ones(len(pairs))])

    def scores(self, learn: pd.DataFrame, rank: pd.DataFrame) -> np.ndarray:
        """In percent. Each part of speech departs a little from what all have in common."""
        features, listed = self._design(learn), learn.listed.to_numpy(bool)
        shared = fit(features, listed, self._mean, self._spread)
        scores, design = np.zeros(len(rank)), self._design(rank)
        learnt_pos = np.array([word[-1] for word in learn["first"]], str)
        for pos, rows in rank.groupby(rank["first"].str[-1]).indices.items():
            own = learnt_pos == pos
            scores[rows] = design[rows] @ fit(features[own], listed[own], shared, self._spread / 2)
            # That a dictionary lists verbs more freely than nouns makes no verb a better synonym.
            scores[rows] += _log_odds(listed, listed) - _log_odds(listed[own], listed)
        return 100 * expit(scores)


def _log_odds(listed: np.ndarray, everything: np.ndarray) -> float:
    """Drawn towards those of `everything` by 100 pairs' worth."""
    usual = (everything.sum() + 1) / (len(everything) + 2)
    return float(logit((listed.sum() + 100 * usual) / (len(listed) + 100)))


def fit(x: np.ndarray, y: np.ndarray, mean: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """The likeliest weights under a normal prior. Examples of one class alone teach nothing."""
    if len(np.unique(y)) < 2:
        return mean
    scaled, start = x * spread, x @ mean

    def loss(shift: np.ndarray) -> tuple[float, np.ndarray]:
        logits = start + scaled @ shift
        value = np.logaddexp(0, logits).sum() - logits[y].sum() + shift @ shift / 2
        return value, scaled.T @ (expit(logits) - y) + shift

    def curvature(shift: np.ndarray) -> np.ndarray:
        chance = expit(start + scaled @ shift)
        return (scaled.T * chance * (1 - chance)) @ scaled + np.eye(len(mean))

    found = minimize(loss, np.zeros(len(mean)), jac=True, hess=curvature, method="trust-exact")
    return mean + spread * found.x
