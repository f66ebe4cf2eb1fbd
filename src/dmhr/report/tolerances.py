"""How far each cell of a table may move when another processor rounds differently.

Rounding flips near ties, and so changes the answers to a few questions at random. A score over n
items therefore moves in proportion to 1/√n. docs/results.md has the measurement behind the numbers.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dmhr.config.models import CountsDefinition, EnsembleDefinition
from dmhr.config.settings import Settings
from dmhr.evaluation.outside import MODEL_COLUMNS
from dmhr.evaluation.scores import MEAN
from dmhr.questions.columns import POS

# A model's drift, divided by √n, is how many points its score over n items may move.
COUNTED = 5  # only the last bits of its similarities differ
COMPUTED = 25  # an SVD or pretrained vectors, which differ in their last digits
ENCODED = 50  # a network in 8 bits, in which each layer rounds again
TRAINED = 150  # training amplifies rounding, until the result is like that of another seed
_DRIFT_OF_KIND = {
    "frequency": COUNTED,
    "counts": COUNTED,
    "tensor_file": COUNTED,
    "word2vec": COMPUTED,
    "spacy": COMPUTED,
    "encoder": ENCODED,
}
# Tables also have rows for these, which are not defined as models.
_DRIFT_OF_OTHERS = {"WW×L": COUNTED, "THESAURUS": TRAINED}

_PRINTED_STEP = 0.1
_SPARE_COUNT = 2
# Other trees shift all scores of links together, and with them the counts above a score.
_LINKS_SHARE = 0.15
# Right answers flip too, so a good model's few wrong ones move by more than their own root says.
_WRONG_SHARE = 0.02
# An end of an interval moves with the score, and again with the interval's width.
_INTERVAL_FACTOR = 2
INTERVAL_COLUMNS = ("ci_low", "ci_high")
P_COLUMNS = ("p", "p_holm", "p_holm_both_sets")
_STANDARD_ERRORS_IN_AN_INTERVAL = 4
# Down to the smallest p shown, ln p changes by at most this much for each standard error.
_STEEPEST_LOG_P = 5
# For its two printed digits, and for its place in the order of Holm's correction.
_LEAST_P_FACTOR = 2


@dataclass(frozen=True)
class MovingColumns:
    """The columns of a table that may move, besides its intervals and p-values."""

    scores: tuple[str, ...]  # percentages, or differences between them
    counts: tuple[str, ...] = ()  # of a model's wrong answers or neighbours
    count_share: float = 0  # of itself, by which a count may move besides
    # The column with the number of items behind a score. Without it, `questions` names their set.
    items: str | None = "n"
    questions: str = "mixed"
    all_means: bool = False  # every row is a mean over the parts of speech
    unchecked: tuple[str, ...] = ()  # they follow from a score, and any move may change them


_ACCURACY = MovingColumns(("accuracy",))
_DIFFERENCE = MovingColumns(("difference",))
MOVING_COLUMNS = {
    "accuracy": _ACCURACY,
    "polysemy": _ACCURACY,
    "dimensions": _ACCURACY,
    "ablation_size": _ACCURACY,
    "summary": MovingColumns(("accuracy",), all_means=True),
    "comparisons": _DIFFERENCE,
    "retrieval_comparisons": _DIFFERENCE,
    "claims": _DIFFERENCE,
    "findings_by_size": _DIFFERENCE,
    "ablation_links": _DIFFERENCE,
    "ablation_filters": _DIFFERENCE,
    "ablation_lemmas": _DIFFERENCE,
    "retrieval": MovingColumns(("score",)),
    "other_dictionaries": MovingColumns(("score",), all_means=True),
    "word_similarity": MovingColumns(("spearman",)),
    "analogies": MovingColumns(("accuracy",), items="covered"),
    "attachment": MovingColumns(("top1", "top5")),
    "linking": MovingColumns(("top1", "top5")),
    "link_precision": MovingColumns(
        ("stated", "observed"), counts=("n",), count_share=_LINKS_SHARE
    ),
    "link_counts": MovingColumns(
        ("least_score",),
        counts=("words", "senses", "synsets", "further_senses"),
        count_share=_LINKS_SHARE,
        items="words",
    ),
    "candidates": MovingColumns(("precision", "precision_test"), items="top"),
    "disagreement": MovingColumns(("both", "only_first", "only_second", "neither")),
    "error_causes": MovingColumns(
        ("of_wrong", "of_right"), counts=("wrong",), count_share=_WRONG_SHARE, items="wrong"
    ),
    "rhymes": MovingColumns((), counts=("rhyming", "unlisted"), items="neighbours"),
    "redraws": MovingColumns(("mean", "sd", "lowest", "highest"), items=None),
    "tuning": MovingColumns(
        ("dev", "dev_balanced", "dev_hard", "dev_lookalike", "dev_mrr", "criterion"),
        items=None,
        questions="dev",
        all_means=True,
        unchecked=("chosen",),
    ),
}


def model_drifts(settings: Settings) -> dict[str, float]:
    """The drift of every defined model. An ensemble's is the weighted mean of its members'."""

    def drift(name: str) -> float:
        definition = settings.definitions[name]
        if isinstance(definition, EnsembleDefinition):
            members = definition.members
            return float(np.average(list(map(drift, members)), weights=list(members.values())))
        if isinstance(definition, CountsDefinition) and definition.reduction == "svd":
            return COMPUTED
        return _DRIFT_OF_KIND.get(definition.kind, TRAINED)

    return {name: drift(name) for name in settings.definitions}


class Tolerances:
    """`question_counts` is the run's table `questions`."""

    def __init__(self, drifts: Mapping[str, float], question_counts: pd.DataFrame) -> None:
        self._drifts = {**_DRIFT_OF_OTHERS, **drifts}
        self._question_counts = question_counts.set_index("questions")

    def of_cells(self, table: pd.DataFrame, moving: MovingColumns) -> dict[str, pd.Series]:
        """For each column of numbers that may move, how far each cell may.

        For a p-value that is the distance between logarithms.
        """
        drift = self._drift_of_rows(table)
        items = self._items(table, moving).clip(lower=1)
        one_item = 100 / items
        points = _PRINTED_STEP + one_item + drift / np.sqrt(items)
        allowed = dict.fromkeys(moving.scores, points)
        for column in moving.counts:
            counts = table[column].astype(float)
            allowed[column] = _SPARE_COUNT + drift / 100 * np.sqrt(counts)
            allowed[column] += moving.count_share * counts
        for column in table.filter(INTERVAL_COLUMNS):
            allowed[column] = _INTERVAL_FACTOR * points
        for column in table.filter(P_COLUMNS):
            width = (table.ci_high - table.ci_low).astype(float).clip(lower=_PRINTED_STEP)
            standard_errors = points / (width / _STANDARD_ERRORS_IN_AN_INTERVAL)
            allowed[column] = np.log(_LEAST_P_FACTOR) + _STEEPEST_LOG_P * standard_errors
        return allowed

    def _drift_of_rows(self, table: pd.DataFrame) -> pd.Series:
        """A row that compares two models has the drifts of both."""
        names = table.filter(["trial"] if "trial" in table else MODEL_COLUMNS)
        if names.columns.empty:  # DM without each kind of link
            return pd.Series(COUNTED, table.index)
        return names.map(lambda name: self._drifts.get(name, TRAINED)).astype(float).sum(axis=1)

    def _items(self, table: pd.DataFrame, moving: MovingColumns) -> pd.Series:
        """How many equally weighted items each row's scores are worth."""
        set_sizes = self._question_counts.loc[moving.questions]
        if moving.items:
            items = table[moving.items]
        elif "pos" in table:
            items = table.pos.map(set_sizes)
        else:
            items = pd.Series(set_sizes.total, table.index)
        items = items.astype(float)
        if moving.all_means:
            return items * self._worth_of_a_mean()
        if "pos" in table:
            return items.where(table.pos != MEAN, items * self._worth_of_a_mean())
        return items

    def _worth_of_a_mean(self) -> float:
        """A mean is less steady than its n says: the rarest part of speech has full weight."""
        mixed = self._question_counts.loc["mixed"]
        sizes = [mixed[pos] for pos in POS if mixed[pos]]
        effective_size = len(sizes) ** 2 / sum(1 / size for size in sizes)
        return effective_size / sum(sizes)
