"""Do the 95% intervals hold the truth 95% of the time? A simulation on the run's own questions."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from dmhr.core.hashing import generator
from dmhr.evaluation.bootstrap import estimate, fresh_draws
from dmhr.questions.columns import select

_TRUE_ACCURACY = 0.5
_RESAMPLES = 500


class _CalibrationRow(NamedTuple):
    pos: str
    resampled: str
    groups: int
    width: float
    holds_truth: float


def interval_check(questions: pd.DataFrame, seed: int, runs: int = 1000) -> pd.DataFrame:
    """Each word gets a normal difficulty, shared by its questions; the true accuracy is 50%."""
    rows = []
    for pos, asked in select(questions, "mixed").groupby("pos", sort=False):
        random = generator(seed, "calibration", pos)
        codes, words = pd.factorize(pd.concat([asked.target, asked.answer]))
        targets, answers = np.split(codes, 2)
        ease = random.standard_normal((len(words), runs), np.float32)
        odds = np.exp(ease[targets] + ease[answers])
        credits = (random.random(odds.shape) < odds / (1 + odds)).astype(float)
        groupings = {
            "questions": np.arange(len(asked)),
            "targets": targets,
            "communities": asked[["community", "answer_community"]].to_numpy(),
        }
        for resampled, groups in groupings.items():
            low, high = estimate(credits, groups, fresh_draws(_RESAMPLES, random)).share_interval()
            row = _CalibrationRow(
                pos=pos,
                resampled=resampled,
                groups=len(np.unique(groups)),
                width=100 * np.mean(high - low),
                holds_truth=100 * np.mean((low <= _TRUE_ACCURACY) & (high >= _TRUE_ACCURACY)),
            )
            rows.append(row)
    return pd.DataFrame(rows, columns=_CalibrationRow._fields)
