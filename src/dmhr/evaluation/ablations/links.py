"""DM rebuilt without each kind of link in turn."""

import pandas as pd

from dmhr.core.files import StrPath
from dmhr.core.progress import tracked
from dmhr.evaluation.answers import answer
from dmhr.evaluation.scores import labelled, scores_of_set
from dmhr.models.contexts.tensor import matricise
from dmhr.models.kinds.sparse import assemble
from dmhr.models.model import Model
from dmhr.tensor.counts import TupleCounts
from dmhr.tensor.tensor import Tensor
from dmhr.tokens.vocabulary.words import Vocabulary

_SETS = ("mixed", "balanced")


def link_table(
    counts: TupleCounts,
    vocabulary: Vocabulary,
    questions: pd.DataFrame,
    scratch: StrPath,
    seed: int,
    resamples: int,
) -> pd.DataFrame:
    """The paired change in accuracy. LMI is computed afresh from the remaining tuples."""
    questions = questions[questions.questions.isin(_SETS) & (questions.draw == 0)]
    rows = vocabulary.rows(counts.words)

    def credit(kept: TupleCounts) -> pd.Series:
        tensor = Tensor.from_counts(kept, scratch)
        matrix = assemble(matricise(tensor, rows), len(vocabulary), len(tensor.link), scratch)
        return answer(Model.of(vocabulary.words, matrix), questions).credit

    kinds = sorted(set(counts.kinds))
    without = {
        kind: credit(counts.without(kind, scratch)) for kind in tracked(kinds, "Ablating", "links")
    }
    credits = pd.DataFrame({"": credit(counts)} | without)
    pairs = [(kind, "") for kind in kinds]
    tables = {
        name: scores_of_set(questions, credits, name, seed, resamples).differences(pairs)
        for name in _SETS
    }
    return (
        labelled(tables, "questions").drop(columns="against").rename(columns={"model": "without"})
    )
