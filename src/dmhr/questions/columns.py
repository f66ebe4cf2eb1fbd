"""Names shared by the question table and all that reads it."""

import pandas as pd

POS = ("N", "A", "V")
CANDIDATES = ["a", "b", "c", "d"]

# Each reported set: the stored set it comes from, and its half. A set with a half is averaged
# over all draws of distractors; the others are the first draw, as in the papers.
SETS = {
    "mixed": ("mixed", None),
    "low": ("low", None),
    "high": ("high", None),
    "subset": ("subset", None),
    "balanced": ("balanced", None),
    "hard": ("hard", None),
    "dev": ("mixed", "dev"),
    "test": ("mixed", "test"),
    "dev_balanced": ("balanced", "dev"),
    "test_balanced": ("balanced", "test"),
    "dev_hard": ("hard", "dev"),
    "test_hard": ("hard", "test"),
}


def select(questions: pd.DataFrame, name: str) -> pd.DataFrame:
    stored, half = SETS[name]
    wanted = questions.half == half if half else questions.draw == 0
    return questions[(questions.questions == stored) & wanted]
