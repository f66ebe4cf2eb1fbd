"""From drawn words to the stored table, with a row for each question and draw of distractors."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from dmhr.core.arrays import run_starts
from dmhr.core.hashing import generator
from dmhr.core.text import pos_of
from dmhr.questions.columns import CANDIDATES, QUESTION_WORDS, select
from dmhr.questions.split import WordSplit

_LABELS = ["questions", "draw", "item"]
_NO_COMMUNITY = -1


def question_table(
    drawn: list[pd.DataFrame], split: WordSplit, senses_of: Callable[[str], int], seed: int
) -> pd.DataFrame:
    """Each frame of `drawn` has the `QUESTION_WORDS`, and the set, draw and item of each row."""
    filled = [frame for frame in drawn if len(frame)]
    if filled:
        table = pd.concat(filled, ignore_index=True)
    else:
        table = pd.DataFrame({column: [] for column in QUESTION_WORDS + _LABELS})

    # The rows are many and their words few, so each distinct word is looked up once.
    codes, words = pd.factorize(table[QUESTION_WORDS].to_numpy(object).ravel())
    codes = codes.reshape(-1, len(QUESTION_WORDS))
    targets, answers = codes[:, 0], codes[:, 1]
    pos = pd.array([pos_of(word) for word in words], "str")
    senses = np.array([max(senses_of(word), 1) for word in words])
    community = np.array([split.community.get(word, _NO_COMMUNITY) for word in words])

    correct = generator(seed, "position").integers(len(CANDIDATES), size=len(table))
    candidates = _with_answer_at(correct, codes[:, 1:])
    # A pair has a run of rows, one for each draw.
    starts = run_starts(targets, answers)
    halves = list(map(split.half_of, words[targets[starts]], words[answers[starts]]))
    texts = pd.array(words, "str")
    return table[_LABELS].assign(
        target=texts.take(targets),
        answer=texts.take(answers),
        **{column: texts.take(candidates[:, place]) for place, column in enumerate(CANDIDATES)},
        correct=correct,
        pos=pos.take(targets),
        polysemy=senses[codes].sum(axis=1),
        most_senses=np.maximum(senses[targets], senses[answers]),
        community=community[targets],
        answer_community=np.where(
            community[answers] == _NO_COMMUNITY, community[targets], community[answers]
        ),
        half=pd.array(halves, "str").repeat(np.diff(starts, append=len(table))),
    )


def with_subset(table: pd.DataFrame, size: int, seed: int) -> pd.DataFrame:
    """Add the set `subset`: up to `size` random mixed questions of each part of speech."""
    mixed = select(table, "mixed")
    shuffled = mixed.iloc[generator(seed, "subset").permutation(len(mixed))]
    subset = shuffled.groupby("pos").head(size).sort_index()
    return pd.concat([table, subset.assign(questions="subset")], ignore_index=True)


def _with_answer_at(places: np.ndarray, answer_first: np.ndarray) -> np.ndarray:
    """In each row, the answer swaps with the candidate at that row's place."""
    rows = np.arange(len(answer_first))
    candidates = answer_first.copy()
    candidates[:, 0] = answer_first[rows, places]
    candidates[rows, places] = answer_first[:, 0]
    return candidates
