"""The tables of the four-choice test."""

from typing import Any

import numpy as np
import pandas as pd

from dmhr.evaluation.scores import MEAN, Scores, labelled, scores_of_set
from dmhr.questions.columns import POS, SETS, select

_FEW = 30
_COMPARED = ("mixed", "subset", "balanced", "hard", "test", "test_balanced", "test_hard")


def accuracy_tables(
    questions: pd.DataFrame, credits: pd.DataFrame, seed: int, resamples: int
) -> dict[str, pd.DataFrame]:
    scores = {name: scores_of_set(questions, credits, name, seed, resamples) for name in SETS}
    table = labelled({name: own.summary() for name, own in scores.items()}, "questions")
    table = in_model_order(table, credits)
    paired = {name: scores[name].differences() for name in _COMPARED}
    return {
        "accuracy": table[table.pos != MEAN],
        "summary": table[table.pos == MEAN].drop(columns="pos"),
        "comparisons": labelled(paired, "questions", 2),
    }


def in_model_order(table: pd.DataFrame, credits: pd.DataFrame) -> pd.DataFrame:
    return table.iloc[np.argsort(credits.columns.get_indexer(table.model), kind="stable")]


def polysemy_table(
    questions: pd.DataFrame, credits: pd.DataFrame, bins: list[int], seed: int, resamples: int
) -> pd.DataFrame:
    """Accuracy by the paper's bins of summed senses, and by quintiles of each part of speech."""
    frames = []
    for name in ("mixed", "low", "high"):
        chosen = select(questions, name)
        for pos in POS:
            own = chosen[(chosen.pos == pos) & (chosen.polysemy > 0)]
            levels = np.sort(own.polysemy.to_numpy())
            quintiles = np.unique(levels[len(levels) * np.arange(5) // 5] if len(own) else [])
            for scheme, edges in (("paper", sorted(bins)), ("quintiles", quintiles.tolist())):
                for low, high in zip(edges, [*edges[1:], np.inf], strict=False):
                    inside = own[own.polysemy.between(low, high, "left")]
                    cell = Scores.of_questions(inside, credits, seed, resamples).summary()
                    labels: dict[str, Any] = {"questions": name, "bins": scheme}
                    labels["level"] = f"{low}+" if high == np.inf else f"{low}–{high - 1}"
                    frames.append(cell[cell.pos == pos].assign(**labels, few=len(inside) < _FEW))
    table = in_model_order(pd.concat(frames), credits)
    first = ["model", "questions", "pos", "bins", "level"]
    return table[first + [column for column in table if column not in first]]


def redraw_table(questions: pd.DataFrame, credits: pd.DataFrame) -> pd.DataFrame:
    """How much accuracy moves when only the distractors change."""
    mixed = questions[questions.questions == "mixed"]
    by_draw = 100 * credits.loc[mixed.index].groupby([mixed.pos, mixed.draw]).mean()
    long = by_draw.rename_axis(columns="model").stack().rename("accuracy").reset_index()
    table = long.groupby(["model", "pos"], sort=False).accuracy.agg(
        draws="count", mean="mean", sd="std", lowest="min", highest="max"
    )
    return in_model_order(table.reset_index(), credits)
