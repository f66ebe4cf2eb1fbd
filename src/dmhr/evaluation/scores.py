"""Models' scores on a list of items, summarised alone and in pairs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from dmhr.core.hashing import generator
from dmhr.evaluation.bootstrap import Estimate, average, estimate, holm
from dmhr.questions.columns import POS, select

MEAN = "mean"
SMALLEST_P = 1e-6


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
        keys = [questions.pos, questions["item"], questions.community, questions.answer_community]
        values = credits.loc[questions.index].groupby(keys).mean()
        pos, *communities = (values.index.get_level_values(n).to_numpy() for n in (0, 2, 3))
        return cls(values, pos, np.column_stack(communities), seed, resamples)

    def _by_pos(self, values: np.ndarray) -> Iterator[tuple[str, np.ndarray, Estimate]]:
        parts = []
        for pos in POS:
            own = self.pos == pos
            random = generator(self.seed, "bootstrap", pos)
            result = estimate(values[own], self.community[own], self.resamples, random)
            parts += [result] if own.any() else []
            yield pos, values[own], result
        yield MEAN, values, average(parts) if parts else result

    def summary(self, measure: str = "accuracy") -> pd.DataFrame:
        """In percent, by part of speech, and their plain mean."""
        frames = []
        for pos, values, result in self._by_pos(self.values.to_numpy(float)):
            low, high = result.share_interval()
            covered = (~np.isnan(values)).sum(axis=0) / (len(values) or np.nan)
            shares = {measure: result.mean, "ci_low": low, "ci_high": high, "coverage": covered}
            columns = {"model": self.values.columns, "pos": pos, "n": len(values)}
            frames.append(pd.DataFrame(columns | {key: 100 * x for key, x in shares.items()}))
        return pd.concat(frames, ignore_index=True)

    def differences(self, pairs: list[tuple[str, str]] | None = None) -> pd.DataFrame:
        """The paired tests as tables show them, with Holm's correction in each part of speech."""
        tests = self.paired_tests(pairs)
        corrected = tests.groupby("pos").p.transform(lambda p: holm(p.to_numpy()))
        return tests.assign(p=significant_digits(tests.p), p_holm=significant_digits(corrected))

    def paired_tests(self, pairs: list[tuple[str, str]] | None = None) -> pd.DataFrame:
        """`model` minus `against` on the items that both cover, with `p` unrounded."""
        if pairs is None:
            pairs = [(later, earlier) for earlier, later in combinations(self.values.columns, 2)]
        models, against = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
        gaps = self.values[models].to_numpy(float) - self.values[against].to_numpy(float)
        frames = []
        for pos, values, result in self._by_pos(gaps):
            low, high = result.interval()
            columns = {"model": models, "against": against, "pos": pos}
            numbers = {
                "n": (~np.isnan(values)).sum(axis=0),
                "difference": 100 * result.mean,
                "ci_low": np.maximum(100 * low, -100),
                "ci_high": np.minimum(100 * high, 100),
                "p": result.p_value(),
            }
            frames.append(pd.DataFrame(columns | numbers))
        return pd.concat(frames, ignore_index=True)


def significant_digits(p_values: Iterable[float]) -> list[str]:
    return ["" if np.isnan(p) else f"{max(p, SMALLEST_P):.2g}" for p in p_values]


def scores_of_set(
    questions: pd.DataFrame, credits: pd.DataFrame, name: str, seed: int, resamples: int
) -> Scores:
    return Scores.of_questions(select(questions, name), credits, seed, resamples)


def labelled(frames: dict[str, pd.DataFrame], column: str, place: int = 1) -> pd.DataFrame:
    """The frames stacked, with their keys as a new column."""
    table = pd.concat(frames, names=[column]).reset_index(0).reset_index(drop=True)
    table.insert(place, column, table.pop(column))
    return table
