"""Finding a word's synonyms among all words of its part of speech."""

import pandas as pd

from dmhr.evaluation.accuracy import in_model_order
from dmhr.evaluation.scores import Scores, labelled

# Synonyms outside a selection are neither right nor wrong. `unlike` leaves out those that are
# related in form, such as aspect pairs, which spelling alone can find.
SELECTIONS = {
    "all": "half == half",
    "dev": "half == 'dev'",
    "test": "half == 'test'",
    "dev_unlike": "half == 'dev' and not alike",
    "test_unlike": "half == 'test' and not alike",
}


def retrieval_scores(
    synonyms: pd.DataFrame, ahead: pd.DataFrame, seed: int, resamples: int
) -> dict[str, Scores]:
    """Each target's reciprocal rank of its first synonym, and its precision at 10."""
    keys = [synonyms.pos, synonyms.target, synonyms.community]
    ahead = ahead.loc[synonyms.index]
    ranks = ahead + ahead.groupby(keys).rank(method="first")
    reciprocal = 1 / ranks.groupby(keys).min()
    precision = ((ranks <= 10).groupby(keys).sum() / 10).where(reciprocal.notna())
    pos, community = (reciprocal.index.get_level_values(level).to_numpy() for level in (0, 2))
    measures = {"MRR": reciprocal, "P@10": precision}
    return {name: Scores(v, pos, community, seed, resamples) for name, v in measures.items()}


def retrieval_tables(
    synonyms: pd.DataFrame, ahead: pd.DataFrame, seed: int, resamples: int
) -> dict[str, pd.DataFrame]:
    summaries, paired = {}, {}
    for name, condition in SELECTIONS.items():
        scores = retrieval_scores(synonyms.query(condition), ahead, seed, resamples)
        summaries[name] = labelled({m: s.summary("score") for m, s in scores.items()}, "measure")
        if name.startswith("test"):
            paired[name] = labelled({m: s.differences() for m, s in scores.items()}, "measure", 2)
    return {
        "retrieval": in_model_order(labelled(summaries, "targets"), ahead),
        "retrieval_comparisons": labelled(paired, "targets", 2),
    }
