"""Names shared by the question table and all that reads it."""

from typing import NamedTuple

import pandas as pd

POS = ("N", "A", "V")
# A question's words as they are drawn or read, and the columns of its shuffled candidates.
QUESTION_WORDS = ["target", "answer", "distractor1", "distractor2", "distractor3"]
CANDIDATES = ["a", "b", "c", "d"]
# The half of a pair whose two words are in different halves.
CUT = "cut"


class ReportedSet(NamedTuple):
    """A half is averaged over all draws of distractors. A whole set is its first draw."""

    stored: str
    half: str | None = None


SETS = {
    "mixed": ReportedSet("mixed"),
    "low": ReportedSet("low"),
    "high": ReportedSet("high"),
    "subset": ReportedSet("subset"),
    "balanced": ReportedSet("balanced"),
    "hard": ReportedSet("hard"),
    "lookalike": ReportedSet("lookalike"),
    "dev": ReportedSet("mixed", "dev"),
    "test": ReportedSet("mixed", "test"),
    "dev_balanced": ReportedSet("balanced", "dev"),
    "test_balanced": ReportedSet("balanced", "test"),
    "dev_hard": ReportedSet("hard", "dev"),
    "test_hard": ReportedSet("hard", "test"),
    "dev_lookalike": ReportedSet("lookalike", "dev"),
    "test_lookalike": ReportedSet("lookalike", "test"),
}


def select(questions: pd.DataFrame, name: str) -> pd.DataFrame:
    """The rows of one of the `SETS`."""
    reported = SETS[name]
    in_stored_set = questions.questions == reported.stored
    if reported.half:
        return questions[in_stored_set & (questions.half == reported.half)]
    return questions[in_stored_set & (questions.draw == 0)]
