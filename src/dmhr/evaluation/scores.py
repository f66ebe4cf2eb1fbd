"""Models' scores on a list of items, summarised alone and in pairs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from dmhr.evaluation.bootstrap import Estimate, average, estimate, holm, seeded_draws
from dmhr.questions.columns import POS, select

MEAN = "mean"  # stands in the column `pos` for the mean of the parts of speech
SMALLEST_P = 1e-6
SIGNIFICANCE_LEVEL = 0.05


class _PosEstimate(NamedTuple):
    pos: str
    items: int
    covered: np.ndarray  # for each column, the items that have a value
    estimate: Estimate


@dataclass
class Scores:
    """`values` has a column for each model, from 0 to 1, with NaN where an item is not covered."""

    values: pd.DataFrame
    pos: np.ndarray
    community: np.ndarray
    seed: int
    resamples: int

    @classmethod
    def of_questions(
        cls, questions: pd.DataFrame, credits: pd.DataFrame, seed: int, resamples: int
    ) -> "Scores":
        """Each question's credit, averaged over the draws that `questions` holds."""
        # Grouping by an index, and not by columns, spares pandas several lookups of each key.
        keys = ["pos", "item", "community", "answer_community"]
        index = pd.MultiIndex.from_frame(questions[keys])
        values = credits.loc[questions.index].set_axis(index).groupby(level=keys).mean()
        level = values.index.get_level_values
        communities = np.column_stack([level("community"), level("answer_community")])
        return cls(values, level("pos").to_numpy(), communities, seed, resamples)

    def _by_pos(self, values: np.ndarray) -> Iterator[_PosEstimate]:
        """Each part of speech, and then the mean of those that have items."""
        covered = ~np.isnan(values)
        with_items = []
        for pos in POS:
            rows = self.pos == pos
            draws = seeded_draws(self.resamples, self.seed, pos)
            of_pos = estimate(values[rows], self.community[rows], draws)
            if rows.any():
                with_items.append(of_pos)
            yield _PosEstimate(pos, int(rows.sum()), covered[rows].sum(axis=0), of_pos)
        # Without any items the mean is as empty as the last part of speech.
        mean = average(with_items) if with_items else of_pos
        yield _PosEstimate(MEAN, len(values), covered.sum(axis=0), mean)

    def summary(self, measure: str = "accuracy") -> pd.DataFrame:
        """In percent, by part of speech, and their plain mean."""
        parts = list(self._by_pos(self.values.to_numpy(float)))
        models = self.values.columns
        low, high = np.hstack([part.estimate.share_interval() for part in parts])
        items = np.repeat([part.items for part in parts], len(models))
        covered = np.concatenate([part.covered for part in parts])
        columns = {
            "model": np.tile(models, len(parts)),
            "pos": np.repeat([part.pos for part in parts], len(models)),
            "n": items,
            measure: 100 * np.concatenate([part.estimate.mean for part in parts]),
            "ci_low": 100 * low,
            "ci_high": 100 * high,
            "coverage": 100 * (covered / np.where(items > 0, items, np.nan)),
        }
        return pd.DataFrame(columns)

    def differences(self, pairs: list[tuple[str, str]] | None = None) -> pd.DataFrame:
        """The paired tests as tables show them, with Holm's correction in each part of speech."""
        tests = self.paired_tests(pairs)
        corrected = tests.groupby("pos").p.transform(lambda p_values: holm(p_values.to_numpy()))
        return tests.assign(p=significant_digits(tests.p), p_holm=significant_digits(corrected))

    def paired_tests(self, pairs: list[tuple[str, str]] | None = None) -> pd.DataFrame:
        """`model` minus `against` on the items that both cover, with `p` unrounded."""
        if pairs is None:
            pairs = [(later, earlier) for earlier, later in combinations(self.values.columns, 2)]
        models = [model for model, _ in pairs]
        against = [other for _, other in pairs]
        gaps = self.values[models].to_numpy(float) - self.values[against].to_numpy(float)
        frames = []
        for part in self._by_pos(gaps):
            low, high = part.estimate.interval()
            columns = {
                "model": models,
                "against": against,
                "pos": part.pos,
                "n": part.covered,
                "difference": 100 * part.estimate.mean,
                "ci_low": np.maximum(100 * low, -100),
                "ci_high": np.minimum(100 * high, 100),
                "p": part.estimate.p_value(),
            }
            frames.append(pd.DataFrame(columns))
        return pd.concat(frames, ignore_index=True)


def significant_digits(p_values: Iterable[float]) -> list[str]:
    return ["" if np.isnan(p) else f"{max(p, SMALLEST_P):.2g}" for p in p_values]


def scores_of_set(
    questions: pd.DataFrame, credits: pd.DataFrame, name: str, seed: int, resamples: int
) -> Scores:
    return Scores.of_questions(select(questions, name), credits, seed, resamples)


def labelled(frames: dict[str, pd.DataFrame], column: str, after: str = "model") -> pd.DataFrame:
    """The frames stacked, with their keys as a new column."""
    table = pd.concat(frames, names=[column]).reset_index(column).reset_index(drop=True)
    labels = table.pop(column)
    table.insert(list(table).index(after) + 1, column, labels)
    return table
