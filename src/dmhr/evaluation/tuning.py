"""Trials of a model, scored on the development half alone."""

import pandas as pd

from dmhr.evaluation.retrieval import SELECTIONS, retrieval_scores
from dmhr.evaluation.scores import MEAN, Scores, scores_of_set

_DECIDING_SETS = ["dev", "dev_balanced", "dev_hard", "dev_lookalike"]
_NO_INTERVALS = {"seed": 0, "resamples": 0}


def tuning_table(
    trials: dict[str, list[str]],
    questions: pd.DataFrame,
    credits: pd.DataFrame,
    synonyms: pd.DataFrame,
    ahead: pd.DataFrame,
) -> pd.DataFrame:
    """The mean of five scores decides, so that no taste in frequency or spelling can win."""
    means = {
        name: _means(scores_of_set(questions, credits, name, **_NO_INTERVALS))
        for name in _DECIDING_SETS
    }
    retrieval = retrieval_scores(SELECTIONS["dev"].of(synonyms), ahead, **_NO_INTERVALS)
    means["dev_mrr"] = _means(retrieval["MRR"])
    rows = [(model, trial) for model in trials for trial in trials[model]]
    table = pd.DataFrame(rows, columns=["model", "trial"]).join(pd.DataFrame(means), on="trial")
    table["criterion"] = table[list(means)].mean(axis=1)
    best = table.groupby("model").criterion.transform("max")
    return table.assign(chosen=table.criterion == best)


def _means(scores: Scores) -> pd.Series:
    """Each trial's mean over the parts of speech."""
    summary = scores.summary("score")
    return summary[summary.pos == MEAN].set_index("model").score
