"""Why models go wrong: Karan et al.'s four causes as stated rules, and where two models differ."""

from itertools import combinations

import numpy as np
import pandas as pd

from dmhr.core.hashing import generator
from dmhr.questions.columns import CANDIDATES, POS
from dmhr.tensor.tensor import Tensor
from dmhr.tokens.vocabulary.words import Vocabulary

RULES = {
    "homograph": "a fifth or more of the target's or answer's tokens are forms that other words "
    "claim at least a fifth of the time",
    "related distractor": "the tensor links a distractor directly to the target",
    "rare sense": "the target or the answer has five or more senses",
    "rare variant": "one of the target and the answer is at least ten times as frequent",
}


def tag_causes(
    questions: pd.DataFrame, vocabulary: Vocabulary, forms: pd.DataFrame, tensor: Tensor | None
) -> pd.DataFrame:
    """Which rules each question meets, whatever any model answers."""
    shared = forms["count"] <= 0.8 * forms.groupby("form")["count"].transform("sum")
    ambiguity = (forms["count"] * shared).groupby(forms.word).sum()
    ambiguity /= forms.groupby("word")["count"].sum()
    pair = questions[["target", "answer"]]
    counts = pair.map(vocabulary.count_of)

    def linked(row: tuple[str, ...]) -> bool:
        target, answer, *candidates = row
        return any(tensor.relation(target, w) for w in candidates if tensor and w != answer)

    rows = questions[["target", "answer", *CANDIDATES]].itertuples(index=False)
    causes = [
        pair.map(ambiguity.to_dict().get).astype(float).max(axis=1) >= 0.2,
        pd.Series([linked(row) for row in rows], questions.index, bool),
        questions.most_senses >= 5,
        counts.max(axis=1) >= 10 * counts.min(axis=1),
    ]
    table = pd.DataFrame(dict(zip(RULES, causes, strict=True)))
    return table if tensor else table.drop(columns="related distractor")


def cause_table(
    questions: pd.DataFrame, credits: pd.DataFrame, causes: pd.DataFrame
) -> pd.DataFrame:
    """A rule explains errors only if wrong answers meet it more often than right ones."""
    causes, rows = causes.assign(none=~causes.any(axis=1)), []
    for model in credits:
        for pos in POS:
            own = credits[model][questions.pos == pos]
            wrong, right = (causes.loc[own.index[own == value]] for value in (0, 1))
            rows += [
                (
                    model,
                    pos,
                    cause,
                    len(wrong),
                    100 * wrong[cause].mean(),
                    100 * right[cause].mean(),
                )
                for cause in causes
            ]
    return pd.DataFrame(rows, columns=["model", "pos", "cause", "wrong", "of_wrong", "of_right"])


def disagreement_table(questions: pd.DataFrame, credits: pd.DataFrame) -> pd.DataFrame:
    """Percent of the questions covered by both that each model alone answers outright."""
    rows = []
    for first, second in combinations(credits.columns, 2):
        for pos in POS:
            own = credits.loc[questions.pos == pos, [first, second]].dropna() == 1
            x, y = own[first], own[second]
            shares = [100 * kind.mean() for kind in (x & y, x & ~y, ~x & y, ~x & ~y)]
            rows.append((first, second, pos, len(own), *shares))
    names = ["first", "second", "pos", "n", "both", "only_first", "only_second", "neither"]
    return pd.DataFrame(rows, columns=names)


def example_table(
    questions: pd.DataFrame, answers: dict[str, pd.DataFrame], causes: pd.DataFrame, seed: int
) -> pd.DataFrame:
    """Two random wrong answers for each model and cause, among those with that cause alone."""
    rows = []
    for model, own in answers.items():
        for cause in causes:
            wrong = questions.index[(own.credit == 0) & causes[cause] & (causes.sum(axis=1) == 1)]
            for row in generator(seed, "examples", model, cause).permutation(wrong)[:2]:
                question = questions.loc[row]
                chosen = question[CANDIDATES[np.nanargmax(own.loc[row, CANDIDATES].to_numpy())]]
                rows.append((model, cause, question.target, question.answer, chosen))
    return pd.DataFrame(rows, columns=["model", "cause", "target", "answer", "chosen"])
