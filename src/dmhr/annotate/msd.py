"""Universal tags and features from MULTEXT-East morphosyntactic descriptions (MSDs)."""

from functools import cache

# By the first two letters of an MSD, or else by the first.
_UPOS = {
    "N": "NOUN",
    "Np": "PROPN",
    "V": "VERB",
    "Va": "AUX",
    "A": "ADJ",
    "P": "PRON",
    "R": "ADV",
    "S": "ADP",
    "C": "CCONJ",
    "Cs": "SCONJ",
    "M": "NUM",
    "Q": "PART",
    "I": "INTJ",
    "Z": "PUNCT",
}
# The other way round: as much of an MSD as a universal tag gives.
_MSD_STARTS = {upos: start for start, upos in _UPOS.items()}
_MSD_STARTS |= {"NOUN": "Nc", "VERB": "Vm", "ADJ": "Ag", "ADV": "Rg", "DET": "P", "SYM": "Z"}
_CASES = {"n": "Nom", "g": "Gen", "d": "Dat", "a": "Acc", "v": "Voc", "l": "Loc", "i": "Ins"}
_VALUES = {
    "Case": _CASES,
    "Gender": {"m": "Masc", "f": "Fem", "n": "Neut"},
    "Number": {"s": "Sing", "p": "Plur"},
    "VerbForm": {"n": "Inf", "p": "Part"} | dict.fromkeys("rfmae", "Fin"),
}
# Where each category keeps the features that agreement and government depend on.
_POSITIONS = {
    "N": {"Case": 4, "Gender": 2, "Number": 3},
    "A": {"Case": 5, "Gender": 3, "Number": 4},
    "P": {"Case": 5, "Gender": 3, "Number": 4},
    "M": {"Case": 5, "Gender": 3, "Number": 4},
    "V": {"Gender": 5, "Number": 4, "VerbForm": 2},
    "S": {"Case": 1},
}


def upos_of(msd: str) -> str:
    return _UPOS.get(msd[:2]) or _UPOS.get(msd[:1], "X")


def msd_of(upos: str) -> str:
    """The start of an MSD. CoNLL-X has one where CoNLL-U has a universal tag."""
    if upos in _MSD_STARTS:
        return _MSD_STARTS[upos]
    return upos if upos in _UPOS else "X"


@cache
def features_of(msd: str) -> str:
    """The FEATS column for an MSD."""
    features = {
        name: _VALUES[name].get(msd[position : position + 1])
        for name, position in _POSITIONS.get(msd[:1], {}).items()
    }
    if msd.startswith("Ap"):
        features["VerbForm"] = "Part"
    return "|".join(f"{name}={value}" for name, value in features.items() if value) or "_"
