"""The figures that the two papers print. They come from another corpus and other questions."""

from typing import NamedTuple

import pandas as pd

CAVEAT = (
    "The papers' figures come from another corpus (1.2 to 1.4 billion tokens of the web) "
    "and other questions."
)


class PaperScore(NamedTuple):
    accuracy: float
    coverage: float


class PaperLinkScores(NamedTuple):
    precision: float
    recall: float
    f1: float


class PaperTuple(NamedTuple):
    link: str
    word: str
    lmi: int


# Karan et al. 2012, Table 2: mixed, low and high frequency, each in the order A, N, V.
_KARAN_ACCURACY = {
    "RI100D": (42.0, 41.8, 36.2, 39.7, 29.5, 29.3, 43.9, 46.5, 37.7),
    "RI500D": (58.1, 53.2, 47.2, 22.4, 41.8, 25.2, 57.4, 57.0, 48.7),
    "RI100P": (40.7, 39.5, 36.3, 24.1, 31.9, 29.3, 43.6, 42.5, 37.8),
    "RI500P": (54.9, 51.7, 43.0, 44.8, 40.9, 29.3, 56.4, 56.0, 45.8),
    "RI100W": (56.8, 49.8, 43.5, 44.8, 42.4, 35.0, 52.5, 48.8, 40.3),
    "RI500W": (54.4, 48.9, 43.2, 36.2, 43.0, 43.1, 51.5, 48.1, 39.2),
    "LSA100D": (54.1, 55.2, 43.6, 50.0, 51.3, 43.1, 57.7, 58.9, 44.7),
    "LSA500D": (61.2, 59.1, 50.4, 51.7, 53.0, 45.5, 63.5, 64.2, 51.3),
    "LSA100P": (63.2, 66.0, 55.6, 60.3, 67.7, 60.2, 64.8, 67.0, 57.7),
    "LSA500P": (68.2, 68.7, 61.6, 67.2, 67.4, 65.0, 69.3, 70.1, 60.3),
}
# Table 3, for LSA500P, in the same order.
_KARAN_POLYSEMY = {
    "5–7": (72.6, 74.3, 67.7, 66.7, 69.7, 76.5, 75.9, 81.2, 66.0),
    "8–10": (66.8, 70.9, 62.9, 62.5, 66.9, 62.1, 69.2, 74.3, 68.8),
    "11–13": (60.2, 64.2, 64.6, 100.0, 54.7, 55.2, 60.9, 67.8, 57.3),
    "14–16": (63.6, 61.1, 56.4, None, 33.3, 100.0, 57.8, 63.9, 61.8),
    "17+": (47.6, 60.0, 58.4, None, None, None, 46.5, 64.0, 52.9),
}
# Šnajder et al. 2013, Table 4.
_SNAJDER_ACCURACY = {
    "DM": {"N": PaperScore(70.0, 99.9), "A": PaperScore(66.3, 99.1), "V": PaperScore(63.2, 100.0)},
    "LSA500P": {
        "N": PaperScore(67.2, 100.0),
        "A": PaperScore(68.9, 100.0),
        "V": PaperScore(61.0, 100.0),
    },
    "BOW": {"N": PaperScore(59.9, 99.9), "A": PaperScore(65.7, 99.7), "V": PaperScore(55.9, 100.0)},
}
# Table 1.
ANNOTATION = {
    "SETimes": {"POS": 97.1, "MSD": 87.7, "Lemma": 97.7, "LAS": 77.5},
    "Wikipedia": {"POS": 94.1, "MSD": 81.5, "Lemma": 96.5, "LAS": 68.8},
}
# Table 2, on SETimes.
TUPLES = {
    "Adv": PaperLinkScores(57.3, 52.7, 54.9),
    "Atr": PaperLinkScores(85.0, 89.3, 87.1),
    "Atv": PaperLinkScores(75.3, 70.9, 73.1),
    "Obj": PaperLinkScores(71.4, 71.7, 71.5),
    "Pnom": PaperLinkScores(55.7, 50.8, 53.1),
    "Pred": PaperLinkScores(81.8, 70.6, 75.8),
    "Prep": PaperLinkScores(50.0, 28.6, 36.4),
    "Sb_tr": PaperLinkScores(67.8, 73.8, 70.7),
    "Sb_intr": PaperLinkScores(64.5, 64.8, 64.7),
    "Verb": PaperLinkScores(61.6, 73.6, 67.1),
    "Prepositions": PaperLinkScores(67.2, 67.9, 67.5),
    "Verbs": PaperLinkScores(61.6, 73.6, 67.1),
    "All links": PaperLinkScores(73.7, 75.5, 74.6),
}
# Table 3, for kupiti.
TOP_TUPLES = [
    PaperTuple("Atv", "moći", 225107),
    PaperTuple("Atv", "željeti", 22049),
    PaperTuple("Obj", "stan", 19997),
    PaperTuple("po", "cijena", 18534),
    PaperTuple("Pred", "kada", 14408),
    PaperTuple("Obj", "dionica", 13720),
    PaperTuple("Atv", "morati", 12097),
    PaperTuple("Obj", "ulaznica", 11126),
    PaperTuple("Adv", "moguće", 9669),
    PaperTuple("Atv", "namjeravati", 9095),
    PaperTuple("Obj", "karta", 8936),
    PaperTuple("prije", "godina", 8584),
    PaperTuple("Adv", "nedavno", 7842),
    PaperTuple("Atv", "odlučiti", 7578),
    PaperTuple("Adv", "godina", 7496),
    PaperTuple("Obj", "zemljište", 7180),
]
TENSOR = {"lemmas": "2.3M", "links": "121M", "link types": "165K", "links per lemma": "53"}

_KARAN_COLUMNS = [(questions, pos) for questions in ("mixed", "low", "high") for pos in "ANV"]


def _karan(table: dict, key: str) -> pd.DataFrame:
    """One of Karan et al.'s tables, with a row for each figure. `key` says what its rows are."""
    rows = []
    for name, figures in table.items():
        for (questions, pos), figure in zip(_KARAN_COLUMNS, figures, strict=True):
            rows.append({key: name, "questions": questions, "pos": pos, "paper": figure})
    return pd.DataFrame(rows)


def accuracy() -> pd.DataFrame:
    """Šnajder et al.'s sample of 1,000 questions a part of speech is the set `subset`."""
    rows = []
    for model, by_pos in _SNAJDER_ACCURACY.items():
        for pos, score in by_pos.items():
            labels = {"model": model, "questions": "subset", "pos": pos}
            rows.append(labels | {"paper": score.accuracy, "paper_coverage": score.coverage})
    snajder = pd.DataFrame(rows)
    return pd.concat([_karan(_KARAN_ACCURACY, "model"), snajder], ignore_index=True)


def annotation() -> pd.DataFrame:
    """Šnajder et al.'s Table 1."""
    return pd.DataFrame(ANNOTATION).reset_index(names="measure")


def tuples() -> pd.DataFrame:
    """Šnajder et al.'s Table 2."""
    return pd.DataFrame(list(TUPLES.values()), index=list(TUPLES)).reset_index(names="link")


def polysemy() -> pd.DataFrame:
    return _karan(_KARAN_POLYSEMY, "level").assign(model="LSA500P", bins="paper")
