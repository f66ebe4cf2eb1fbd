"""DM rebuilt without each kind of link in turn."""

import pandas as pd

from dmhr.core.files import StrPath
from dmhr.core.progress import tracked
from dmhr.evaluation.ablations.tables import COMPARED_SETS, paired_changes
from dmhr.evaluation.answers import answer
from dmhr.models.contexts.tensor import matricise
from dmhr.models.kinds.sparse import assemble
from dmhr.models.model import Model
from dmhr.tensor.counts import TupleCounts
from dmhr.tensor.tensor import Tensor
from dmhr.tokens.vocabulary.words import Vocabulary

_WHOLE_TENSOR = ""  # no kind of link has this name


def link_table(
    counts: TupleCounts,
    vocabulary: Vocabulary,
    questions: pd.DataFrame,
    scratch: StrPath,
    seed: int,
    resamples: int,
) -> pd.DataFrame:
    """The paired change in accuracy. LMI is computed afresh from the remaining tuples."""
    questions = questions[questions.questions.isin(COMPARED_SETS) & (questions.draw == 0)]
    rows = vocabulary.rows(counts.words)

    def credit(kept: TupleCounts) -> pd.Series:
        tensor = Tensor.from_counts(kept, scratch)
        matrix = assemble(matricise(tensor, rows), len(vocabulary), len(tensor.link), scratch)
        return answer(Model.of(vocabulary.words, matrix), questions).credit

    kinds = sorted(set(counts.kinds))
    without = {
        kind: credit(counts.without(kind, scratch)) for kind in tracked(kinds, "Ablating", "links")
    }
    credits = pd.DataFrame({_WHOLE_TENSOR: credit(counts)} | without)
    pairs = [(kind, _WHOLE_TENSOR) for kind in kinds]
    return paired_changes(questions, credits, pairs, seed, resamples).rename(
        columns={"model": "without"}
    )
