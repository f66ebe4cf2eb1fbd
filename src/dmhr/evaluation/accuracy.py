"""The tables of the four-choice test."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd

from dmhr.evaluation.scores import MEAN, Scores, labelled, scores_of_set
from dmhr.questions.columns import POS, SETS, select

_FEW_QUESTIONS = 30  # a cell with fewer is marked
_QUINTILES = 5
_COMPARED_SETS = (
    "mixed",
    "subset",
    "balanced",
    "hard",
    "test",
    "test_balanced",
    "test_hard",
    "test_lookalike",
)
_POLYSEMY_SETS = ("mixed", "low", "high")


def accuracy_tables(
    questions: pd.DataFrame, credits: pd.DataFrame, seed: int, resamples: int
) -> dict[str, pd.DataFrame]:
    summaries, differences = {}, {}
    # In this order, a set finds the bootstrap's draws for its half still kept.
    for name in sorted(SETS, key=lambda name: SETS[name].half or ""):
        scores = scores_of_set(questions, credits, name, seed, resamples)
        summaries[name] = scores.summary()
        if name in _COMPARED_SETS:
            differences[name] = scores.differences()
    summaries = {name: summaries[name] for name in SETS}
    differences = {name: differences[name] for name in _COMPARED_SETS}
    table = in_model_order(labelled(summaries, "questions"), credits)
    return {
        "accuracy": table[table.pos != MEAN],
        "summary": table[table.pos == MEAN].drop(columns="pos"),
        "comparisons": labelled(differences, "questions", after="against"),
    }


def in_model_order(table: pd.DataFrame, credits: pd.DataFrame) -> pd.DataFrame:
    """The rows sorted by model, as the models stand among the columns of `credits`."""
    return table.iloc[np.argsort(credits.columns.get_indexer(table.model), kind="stable")]


def polysemy_table(
    questions: pd.DataFrame, credits: pd.DataFrame, bins: list[int], seed: int, resamples: int
) -> pd.DataFrame:
    """Accuracy by the paper's bins of summed senses, and by quintiles of each part of speech."""
    frames = []
    for name in _POLYSEMY_SETS:
        of_set = select(questions, name)
        for pos in POS:
            asked = of_set[(of_set.pos == pos) & (of_set.polysemy > 0)]
            schemes = {"paper": sorted(bins), "quintiles": _quintile_edges(asked.polysemy)}
            for scheme, edges in schemes.items():
                for level, in_bin in _binned(asked, edges):
                    summary = Scores.of_questions(in_bin, credits, seed, resamples).summary()
                    cell = summary[summary.pos == pos]
                    few = len(in_bin) < _FEW_QUESTIONS
                    frames.append(cell.assign(questions=name, bins=scheme, level=level, few=few))
    table = in_model_order(pd.concat(frames), credits)
    labels = ["model", "questions", "pos", "bins", "level"]
    return table[labels + [column for column in table if column not in labels]]


def _quintile_edges(polysemy: pd.Series) -> list[int]:
    if polysemy.empty:
        return []
    levels = np.sort(polysemy.to_numpy())
    starts = len(levels) * np.arange(_QUINTILES) // _QUINTILES
    return np.unique(levels[starts]).tolist()


def _binned(questions: pd.DataFrame, edges: list[int]) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each bin's label and questions. The last bin has no upper end."""
    for low, high in pairwise(edges):
        yield f"{low}–{high - 1}", questions[questions.polysemy.between(low, high, "left")]
    if edges:
        yield f"{edges[-1]}+", questions[questions.polysemy >= edges[-1]]


def redraw_table(questions: pd.DataFrame, credits: pd.DataFrame) -> pd.DataFrame:
    """How much accuracy moves when only the distractors change."""
    mixed = questions[questions.questions == "mixed"]
    by_draw = 100 * credits.loc[mixed.index].groupby([mixed.pos, mixed.draw]).mean()
    accuracies = by_draw.rename_axis(columns="model").stack().rename("accuracy").reset_index()
    table = accuracies.groupby(["model", "pos"], sort=False).accuracy.agg(
        draws="count", mean="mean", sd="std", lowest="min", highest="max"
    )
    return in_model_order(table.reset_index(), credits)
