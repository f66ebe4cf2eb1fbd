"""A token's entry: its form, lemma, universal tag and MSD, with tabs between them.

A corpus has far fewer distinct entries than tokens, so words are worked out once for each entry.
"""

from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.annotate.conllu import FEATS, FORM, XPOS
from dmhr.tokens.conll.lines import Lines

_TENSE_LETTERS = {"Pres": "r", "Past": "a", "Imp": "e"}


def entries_of(lines: Lines, token_lines: np.ndarray) -> pa.DictionaryArray:
    """The entries of these lines. Where the MSD is missing, the features give it."""
    entries = lines.fields(token_lines, FORM, XPOS)
    lacks_msd = pc.ends_with(entries.dictionary, "\t_")
    if not pc.any(lacks_msd).as_py():
        return entries
    with_features = lines.fields(token_lines, FORM, FEATS)
    completed = [
        _completed(text) if text else text for text in with_features.dictionary.to_pylist()
    ]
    return pa.DictionaryArray.from_arrays(with_features.indices, pa.array(completed, pa.string()))


def _completed(entry_with_features: str) -> str:
    form, lemma, upos, msd, features = entry_with_features.split("\t")
    if msd == "_" and "=" in features:
        msd = _msd(upos, features, in_letters=form.isalpha())
    return f"{form}\t{lemma}\t{upos}\t{msd}"


@lru_cache(maxsize=10_000)
def _msd(upos: str, features_column: str, in_letters: bool) -> str:
    """As much of a MULTEXT-East tag as words, links and frames depend on."""
    features = {}
    for feature in features_column.split("|"):
        name, _, value = feature.partition("=")
        features[name] = value
    case = _letter(features, "Case")
    inflection = _letter(features, "Gender") + _letter(features, "Number") + case
    match upos:
        case "NOUN":
            return f"Nc{inflection}"
        case "PROPN":
            return f"Np{inflection}"
        case "VERB":
            return f"Vm{_verb_form(features)}"
        case "AUX":
            return f"Va{_verb_form(features)}"
        case "ADJ" if features.get("NumType") == "Ord":
            return f"Mlo{inflection}" if in_letters else "Mdo"
        case "ADJ" if features.get("VerbForm") == "Part":
            return f"App{inflection}"
        case "ADJ":
            return f"Asp{inflection}" if features.get("Poss") else f"Agp{inflection}"
        case "ADV":
            return "Rr" if features.get("VerbForm") == "Conv" else "Rgp"
        case "ADP":
            return f"S{case}"
        case "PRON" | "DET":
            return f"P--{inflection}"
    return "_"


def _letter(features: dict[str, str], name: str) -> str:
    """An MSD has the initial of a gender, number or case, and `-` for none."""
    value = features.get(name)
    return value[0].lower() if value else "-"


def _verb_form(features: dict[str, str]) -> str:
    if features.get("VerbForm") == "Inf":
        return "n"
    if features.get("VerbForm") == "Part":
        return "p"
    if features.get("Mood") == "Imp":
        return "m"
    return _TENSE_LETTERS.get(features.get("Tense", ""), "r")
