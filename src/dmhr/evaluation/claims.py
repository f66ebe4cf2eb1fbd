"""The papers' findings, each put to a paired test on this run's questions."""

import pandas as pd

from dmhr.evaluation.bootstrap import holm
from dmhr.evaluation.scores import MEAN, scores_of_set, significant_digits

# Source, finding, the model that should be ahead, the one behind, and the part of speech.
CLAIMS = [
    ("Karan", "LSA beats RI", "LSA500P", "RI500P", MEAN),
    ("Karan", "LSA beats RI over windows too", "LSA500P", "RI500W", MEAN),
    ("Karan", "LSA: 500 dimensions beat 100", "LSA500P", "LSA100P", MEAN),
    ("Karan", "RI: 500 dimensions beat 100", "RI500D", "RI100D", MEAN),
    ("Karan", "LSA: paragraphs beat documents", "LSA500P", "LSA500D", MEAN),
    ("Karan", "RI: documents beat paragraphs", "RI500D", "RI500P", MEAN),
    ("Šnajder", "DM beats BOW on nouns", "DM", "BOW", "N"),
    ("Šnajder", "DM beats BOW on verbs", "DM", "BOW", "V"),
    ("Šnajder", "LSA is ahead of DM on adjectives", "LSA500P", "DM", "A"),
    ("Šnajder", "LSA is ahead of BOW", "LSA500P", "BOW", MEAN),
    ("control", "DM beats BOW with the same weighting", "DM", "BOW-LMI", MEAN),
    ("control", "DM beats picking the frequent word", "DM", "FREQ", MEAN),
    ("control", "LSA beats picking the frequent word", "LSA500P", "FREQ", MEAN),
]
_COLUMNS = ["source", "finding", "model", "against", "pos"]


def claim_table(
    questions: pd.DataFrame, credits: pd.DataFrame, seed: int, resamples: int
) -> pd.DataFrame:
    """Holm's correction runs over this table's claims, within each question set."""
    claims = [claim for claim in CLAIMS if {claim[2], claim[3]} <= set(credits.columns)]
    pairs = list(dict.fromkeys((claim[2], claim[3]) for claim in claims))
    frames = []
    for name in ("mixed", "balanced"):
        tests = scores_of_set(questions, credits, name, seed, resamples).differences(pairs)
        table = pd.DataFrame(claims, columns=_COLUMNS, dtype=object)
        table = table.merge(tests.astype(dict.fromkeys(_COLUMNS[2:], object)))
        p_holm = holm(pd.to_numeric(table.p).to_numpy(float))
        verdicts = [_verdict(*row) for row in zip(table.difference, p_holm, strict=True)]
        table = table.assign(p_holm=significant_digits(p_holm), verdict=verdicts)
        table.insert(2, "questions", name)
        frames.append(table)
    return pd.concat(frames).sort_index(kind="stable")


def _verdict(difference: float, p_value: float) -> str:
    if p_value < 0.05:
        return "holds" if difference > 0 else "reversed"
    return "not shown"
