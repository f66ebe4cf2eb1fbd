"""How likely a pair is to be synonyms: a logistic regression that starts from set weights.

With no dictionary the set weights rank alone. A dictionary moves them as far as its size allows.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit, logit

from dmhr.core.text import pos_of


class WeightPrior(NamedTuple):
    mean: float
    spread: float  # the standard deviation


# Set from fits on the dev pairs of `open`.
_PRIORS = {
    "similarity": WeightPrior(6, 3),
    "crowding": WeightPrior(-8, 3),
    "rank": WeightPrior(-0.25, 0.15),
    "rarer": WeightPrior(0.2, 0.15),
    "commoner": WeightPrior(0.15, 0.15),
    "negation": WeightPrior(-1.5, 0.5),
    "coordinated rate": WeightPrior(0, 0.2),
    "contrasted rate": WeightPrior(-0.5, 0.2),
}
# An encoder that learnt from translations tells synonyms from sister terms best.
_ENCODER = WeightPrior(3, 3)
_OTHER_PART = WeightPrior(0, 3)
_INTERCEPT = WeightPrior(-0.5, 3)
# An encoder's features raise every pair's score, which a lower intercept makes up for.
_INTERCEPT_PER_ENCODER = -3
# A part of speech's share of listed pairs is drawn towards that of all by this many pairs' worth.
_SMOOTHING_PAIRS = 100


class Ranker:
    """`parts` names the models that an ensemble joins, and `encoders` the encoders among them."""

    def __init__(self, parts: list[str], encoders: list[str]) -> None:
        priors = dict(_PRIORS)
        for part in parts:
            for feature in ("similarity", "crowding"):
                priors[f"{feature} in {part}"] = _ENCODER if part in encoders else _OTHER_PART
        self.features = list(priors)
        intercept_mean = _INTERCEPT.mean + _INTERCEPT_PER_ENCODER * len(encoders)
        priors["intercept"] = WeightPrior(intercept_mean, _INTERCEPT.spread)
        self._mean, self._spread = np.array(list(priors.values()), float).T

    def _design_matrix(self, pairs: pd.DataFrame) -> np.ndarray:
        return np.column_stack([pairs[self.features].to_numpy(float), np.ones(len(pairs))])

    def scores(self, examples: pd.DataFrame, pairs: pd.DataFrame) -> np.ndarray:
        """Each pair's score in percent, after learning which `examples` are listed.

        Each part of speech's weights depart a little from those that all have in common.
        """
        example_design, listed = self._design_matrix(examples), examples.listed.to_numpy(bool)
        example_pos = np.array([pos_of(word) for word in examples["first"]], str)
        common_weights = fit(example_design, listed, self._mean, self._spread)
        design = self._design_matrix(pairs)
        logits = np.zeros(len(pairs))
        for pos, rows in pairs.groupby(pairs["first"].map(pos_of)).indices.items():
            of_pos = example_pos == pos
            weights = fit(example_design[of_pos], listed[of_pos], common_weights, self._spread / 2)
            logits[rows] = design[rows] @ weights
            # That a dictionary lists verbs more freely than nouns makes no verb a better synonym.
            logits[rows] += _log_odds(listed, listed) - _log_odds(listed[of_pos], listed)
        return 100 * expit(logits)


def _log_odds(listed: np.ndarray, all_listed: np.ndarray) -> float:
    """The odds that one of some examples is listed, smoothed towards those of all examples."""
    usual_share = (np.count_nonzero(all_listed) + 1) / (len(all_listed) + 2)
    smoothed_count = np.count_nonzero(listed) + _SMOOTHING_PAIRS * usual_share
    return float(logit(smoothed_count / (len(listed) + _SMOOTHING_PAIRS)))


def fit(design: np.ndarray, listed: np.ndarray, mean: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """The likeliest weights under a normal prior. Examples of one class alone teach nothing."""
    if len(np.unique(listed)) < 2:
        return mean
    # The search is for each weight's shift from its mean, in standard deviations.
    scaled, prior_logits = design * spread, design @ mean

    def loss_and_gradient(shift: np.ndarray) -> tuple[float, np.ndarray]:
        logits = prior_logits + scaled @ shift
        loss = np.logaddexp(0, logits).sum() - logits[listed].sum() + shift @ shift / 2
        return loss, scaled.T @ (expit(logits) - listed) + shift

    def curvature(shift: np.ndarray) -> np.ndarray:
        chance = expit(prior_logits + scaled @ shift)
        return (scaled.T * chance * (1 - chance)) @ scaled + np.eye(len(mean))

    no_shift = np.zeros(len(mean))
    best = minimize(loss_and_gradient, no_shift, jac=True, hess=curvature, method="trust-exact")
    return mean + spread * best.x
