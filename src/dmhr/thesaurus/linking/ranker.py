"""Gradient boosting, which gives each candidate its probability of being a sense of the word."""

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier

from dmhr.errors import Unavailable

# With fewer right candidates than this, the probabilities could not be trusted.
LEAST_EXAMPLES = 200
# These were chosen on the dev words of `open`.
_TREES = 250
_LEARNING_RATE = 0.06
_LEAVES = 31
_SMALLEST_LEAF = 40
_REGULARISATION = 10.0
_SHARE_OF_FEATURES = 0.3
_BINS = 63


def require_examples(senses: int) -> None:
    if senses < LEAST_EXAMPLES:
        raise Unavailable(
            f"linking learns from half of the linked senses that both the dictionary and the "
            f"corpus have. It needs {LEAST_EXAMPLES}, and found {senses}"
        )


class SenseRanker:
    def __init__(self, features: pd.DataFrame, right: pd.Series, seed: int) -> None:
        require_examples(right.sum())
        self._columns = features.columns[features.notna().any()]
        self._trees = HistGradientBoostingClassifier(
            max_iter=_TREES,
            learning_rate=_LEARNING_RATE,
            max_leaf_nodes=_LEAVES,
            min_samples_leaf=_SMALLEST_LEAF,
            l2_regularization=_REGULARISATION,
            max_features=_SHARE_OF_FEATURES,
            max_bins=_BINS,
            early_stopping=False,
            random_state=seed % 2**32,
        ).fit(features[self._columns], right)

    def probabilities(self, features: pd.DataFrame) -> np.ndarray:
        return self._trees.predict_proba(features[self._columns])[:, 1]
