"""Each token's form, lemma, universal tag and MSD. Where the MSD is missing, FEATS give it."""

from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.tokens.conll.lines import Lines

_TENSES = {"Pres": "r", "Past": "a", "Imp": "e"}


def entries_of(lines: Lines, rows: np.ndarray) -> pa.DictionaryArray:
    entries = lines.fields(rows, 1, 4)
    if not pc.any(pc.ends_with(entries.dictionary, "\t_")).as_py():
        return entries
    wider = lines.fields(rows, 1, 5)
    texts = [text and _completed(*text.split("\t")) for text in wider.dictionary.to_pylist()]
    return pa.DictionaryArray.from_arrays(wider.indices, pa.array(texts, pa.string()))


def _completed(form: str, lemma: str, coarse: str, msd: str, features: str) -> str:
    if msd == "_" and "=" in features:
        msd = _msd(coarse, features, form.isalpha())
    return f"{form}\t{lemma}\t{coarse}\t{msd}"


@lru_cache(maxsize=10_000)
def _msd(coarse: str, features: str, in_letters: bool) -> str:
    """As much of a MULTEXT-East tag as words, links and frames depend on."""
    value = dict(feature.partition("=")[::2] for feature in features.split("|")).get
    gender, number, case = (
        (value(name) or "-")[0].lower() for name in ("Gender", "Number", "Case")
    )
    match coarse:
        case "NOUN" | "PROPN":
            return f"N{'c' if coarse == 'NOUN' else 'p'}{gender}{number}{case}"
        case "VERB" | "AUX":
            finite = "m" if value("Mood") == "Imp" else _TENSES.get(value("Tense", ""), "r")
            form = {"Inf": "n", "Part": "p"}.get(value("VerbForm", ""), finite)
            return f"V{'m' if coarse == 'VERB' else 'a'}{form}"
        case "ADJ" if value("NumType") == "Ord":
            return f"Mlo{gender}{number}{case}" if in_letters else "Mdo"
        case "ADJ":
            kind = "p" if value("VerbForm") == "Part" else "s" if value("Poss") else "g"
            return f"A{kind}p{gender}{number}{case}"
        case "ADV":
            return "Rr" if value("VerbForm") == "Conv" else "Rgp"
        case "ADP":
            return f"S{case}"
        case "PRON" | "DET":
            return f"P--{gender}{number}{case}"
    return "_"
