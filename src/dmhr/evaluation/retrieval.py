"""Finding a word's synonyms among all words of its part of speech."""

from typing import NamedTuple

import pandas as pd

from dmhr.evaluation.accuracy import in_model_order
from dmhr.evaluation.scores import Scores, labelled

_PRECISION_AT = 10


class SynonymSelection(NamedTuple):
    """Which synonyms are sought. The others count as neither right nor wrong."""

    half: str | None
    # Leaves out synonyms related in form, such as aspect pairs, which spelling alone can find.
    unlike_only: bool = False

    def of(self, synonyms: pd.DataFrame) -> pd.DataFrame:
        if self.half:
            synonyms = synonyms[synonyms.half == self.half]
        if self.unlike_only:
            synonyms = synonyms[~synonyms.alike.astype(bool)]
        return synonyms


SELECTIONS = {
    "all": SynonymSelection(half=None),
    "dev": SynonymSelection("dev"),
    "test": SynonymSelection("test"),
    "dev_unlike": SynonymSelection("dev", unlike_only=True),
    "test_unlike": SynonymSelection("test", unlike_only=True),
}


def retrieval_scores(
    synonyms: pd.DataFrame, ahead: pd.DataFrame, seed: int, resamples: int
) -> dict[str, Scores]:
    """Each target's reciprocal rank of its first synonym, and its precision at 10."""
    by_target = [synonyms.pos, synonyms.target, synonyms.community]
    ahead = ahead.loc[synonyms.index]
    # A synonym's rank counts the non-synonyms ahead of it, and its place among the synonyms.
    ranks = ahead + ahead.groupby(by_target).rank(method="first")
    reciprocal = 1 / ranks.groupby(by_target).min()
    hits = (ranks <= _PRECISION_AT).groupby(by_target).sum()
    precision = (hits / _PRECISION_AT).where(reciprocal.notna())
    pos = reciprocal.index.get_level_values("pos").to_numpy()
    community = reciprocal.index.get_level_values("community").to_numpy()
    return {
        "MRR": Scores(reciprocal, pos, community, seed, resamples),
        "P@10": Scores(precision, pos, community, seed, resamples),
    }


def retrieval_tables(
    synonyms: pd.DataFrame, ahead: pd.DataFrame, seed: int, resamples: int
) -> dict[str, pd.DataFrame]:
    summaries, comparisons = {}, {}
    for name, selection in SELECTIONS.items():
        scores = retrieval_scores(selection.of(synonyms), ahead, seed, resamples)
        by_measure = {measure: scores[measure].summary("score") for measure in scores}
        summaries[name] = labelled(by_measure, "measure")
        if selection.half == "test":
            differences = {measure: scores[measure].differences() for measure in scores}
            comparisons[name] = labelled(differences, "measure", after="against")
    return {
        "retrieval": in_model_order(labelled(summaries, "targets"), ahead),
        "retrieval_comparisons": labelled(comparisons, "targets", after="against"),
    }
