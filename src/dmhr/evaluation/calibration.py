"""Do the 95% intervals hold the truth 95% of the time? A simulation on the run's own questions."""

import numpy as np
import pandas as pd

from dmhr.core.hashing import generator
from dmhr.evaluation.bootstrap import estimate
from dmhr.questions.columns import select


def interval_check(questions: pd.DataFrame, seed: int, runs: int = 1000) -> pd.DataFrame:
    """Each word gets a normal difficulty, shared by its questions; the true accuracy is 50%."""
    rows = []
    for pos, own in select(questions, "mixed").groupby("pos", sort=False):
        random = generator(seed, "calibration", pos)
        codes, words = pd.factorize(pd.concat([own.target, own.answer]))
        ease = random.standard_normal((len(words), runs), np.float32)[codes]
        odds = np.exp(ease[: len(own)] + ease[len(own) :])
        right = (random.random(odds.shape) < odds / (1 + odds)).astype(float)
        units = {
            "questions": np.arange(len(own)),
            "targets": codes[: len(own)],
            "communities": own[["community", "answer_community"]].to_numpy(),
        }
        for unit, groups in units.items():
            low, high = estimate(right, groups, 500, random).share_interval()
            held = 100 * np.mean((low <= 0.5) & (high >= 0.5))
            rows.append((pos, unit, len(np.unique(groups)), 100 * np.mean(high - low), held))
    return pd.DataFrame(rows, columns=["pos", "resampled", "groups", "width", "holds_truth"])
