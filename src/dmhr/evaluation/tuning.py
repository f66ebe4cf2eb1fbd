"""Trials of a model, scored on the development half alone."""

import pandas as pd

from dmhr.evaluation.retrieval import SELECTIONS, retrieval_scores
from dmhr.evaluation.scores import MEAN, scores_of_set

_SETS = ("dev", "dev_balanced", "dev_hard")


def tuning_table(
    trials: dict[str, list[str]],
    questions: pd.DataFrame,
    credits: pd.DataFrame,
    synonyms: pd.DataFrame,
    ahead: pd.DataFrame,
) -> pd.DataFrame:
    """The mean of three accuracies decides, so that a taste for frequent words cannot win."""
    scores = {name: scores_of_set(questions, credits, name, 0, 0) for name in _SETS}
    scores["dev_mrr"] = retrieval_scores(synonyms.query(SELECTIONS["dev"]), ahead, 0, 0)["MRR"]
    summaries = {name: own.summary() for name, own in scores.items()}
    means = pd.DataFrame(
        {n: t[t.pos == MEAN].set_index("model").accuracy for n, t in summaries.items()}
    )
    rows = [(model, trial) for model, names in trials.items() for trial in names]
    table = pd.DataFrame(rows, columns=["model", "trial"]).join(means, on="trial")
    table["criterion"] = table[list(_SETS)].mean(axis=1)
    return table.assign(chosen=table.criterion == table.groupby("model").criterion.transform("max"))
