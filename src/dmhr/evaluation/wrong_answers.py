"""Why models go wrong: Karan et al.'s four causes as stated rules, and where two models differ."""

from itertools import combinations
from typing import NamedTuple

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
# The numbers in those rules.
_LARGEST_SHARE_OF_A_SHARED_FORM = 0.8
_HOMOGRAPH_TOKEN_SHARE = 0.2
_MANY_SENSES = 5
_FREQUENCY_RATIO = 10

_EXAMPLES_OF_A_CAUSE = 2


class _CauseRow(NamedTuple):
    model: str
    pos: str
    cause: str
    wrong: int
    of_wrong: float
    of_right: float


class _DisagreementRow(NamedTuple):
    first: str
    second: str
    pos: str
    n: int
    both: float
    only_first: float
    only_second: float
    neither: float


class _WrongAnswer(NamedTuple):
    model: str
    cause: str
    target: str
    answer: str
    chosen: str


def tag_causes(
    questions: pd.DataFrame, vocabulary: Vocabulary, forms: pd.DataFrame, tensor: Tensor | None
) -> pd.DataFrame:
    """Which rules each question meets, whatever any model answers."""
    pairs = questions[["target", "answer"]]
    ambiguity = pairs.map(_shares_of_shared_forms(forms).get).astype(float)
    counts = pairs.map(vocabulary.count_of)
    causes = {"homograph": ambiguity.max(axis=1) >= _HOMOGRAPH_TOKEN_SHARE}
    if tensor:
        causes["related distractor"] = _has_linked_distractor(questions, tensor)
    causes["rare sense"] = questions.most_senses >= _MANY_SENSES
    causes["rare variant"] = counts.max(axis=1) >= _FREQUENCY_RATIO * counts.min(axis=1)
    return pd.DataFrame(causes)


def _shares_of_shared_forms(forms: pd.DataFrame) -> dict[str, float]:
    """For each word, the share of its tokens whose form other words often claim."""
    counts = forms["count"]
    form_totals = counts.groupby(forms.form).transform("sum")
    is_shared = counts <= _LARGEST_SHARE_OF_A_SHARED_FORM * form_totals
    shared_tokens = counts.where(is_shared, 0).groupby(forms.word).sum()
    return (shared_tokens / counts.groupby(forms.word).sum()).to_dict()


def _has_linked_distractor(questions: pd.DataFrame, tensor: Tensor) -> pd.Series:
    linked = []
    for question in questions.itertuples():
        candidates = (getattr(question, column) for column in CANDIDATES)
        distractors = [word for word in candidates if word != question.answer]
        linked.append(any(tensor.relation(question.target, word) for word in distractors))
    return pd.Series(linked, questions.index, bool)


def cause_table(
    questions: pd.DataFrame, credits: pd.DataFrame, causes: pd.DataFrame
) -> pd.DataFrame:
    """A rule explains errors only if wrong answers meet it more often than right ones."""
    causes = causes.assign(none=~causes.any(axis=1))
    rows = []
    for model in credits:
        for pos in POS:
            earned = credits[model][questions.pos == pos]
            wrong = causes.loc[earned.index[earned == 0]]
            right = causes.loc[earned.index[earned == 1]]
            for cause in causes:
                of_wrong, of_right = _percent(wrong[cause]), _percent(right[cause])
                rows.append(_CauseRow(model, pos, cause, len(wrong), of_wrong, of_right))
    return pd.DataFrame(rows, columns=_CauseRow._fields)


def disagreement_table(questions: pd.DataFrame, credits: pd.DataFrame) -> pd.DataFrame:
    """Percent of the questions covered by both that each model alone answers outright."""
    rows = []
    for first, second in combinations(credits.columns, 2):
        for pos in POS:
            covered = credits.loc[questions.pos == pos, [first, second]].dropna()
            first_right, second_right = covered[first] == 1, covered[second] == 1
            row = _DisagreementRow(
                first=first,
                second=second,
                pos=pos,
                n=len(covered),
                both=_percent(first_right & second_right),
                only_first=_percent(first_right & ~second_right),
                only_second=_percent(~first_right & second_right),
                neither=_percent(~first_right & ~second_right),
            )
            rows.append(row)
    return pd.DataFrame(rows, columns=_DisagreementRow._fields)


def example_table(
    questions: pd.DataFrame, answers: dict[str, pd.DataFrame], causes: pd.DataFrame, seed: int
) -> pd.DataFrame:
    """Two random wrong answers for each model and cause, among those with that cause alone."""
    has_one_cause = causes.sum(axis=1) == 1
    rows = []
    for model, answered in answers.items():
        for cause in causes:
            wrong = questions.index[(answered.credit == 0) & causes[cause] & has_one_cause]
            shuffled = generator(seed, "examples", model, cause).permutation(wrong)
            for label in shuffled[:_EXAMPLES_OF_A_CAUSE]:
                question = questions.loc[label]
                best = np.nanargmax(answered.loc[label, CANDIDATES].to_numpy())
                chosen = question[CANDIDATES[best]]
                rows.append(_WrongAnswer(model, cause, question.target, question.answer, chosen))
    return pd.DataFrame(rows, columns=_WrongAnswer._fields)


def _percent(flags: pd.Series) -> float:
    return 100 * flags.mean()
