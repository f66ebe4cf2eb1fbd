"""What a user's lemma corrections say of capitals and `se`. It overrules the corpus's evidence."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.core.text import lemma_of
from dmhr.tokens.headwords.names import ANY_CAPITAL
from dmhr.tokens.table import coded, with_only_used_values
from dmhr.tokens.trees import spread

_NAME_TAG, _COMMON_NOUN_TAG = "Np", "Nc"


class Rulings(NamedTuple):
    """The arrays mark tokens, by what their correction has."""

    reflexive: np.ndarray  # a lemma with `se`
    name: np.ndarray  # a lemma with a capital or the part of speech of a name, and a capital
    common: np.ndarray  # the part of speech of a common noun, with a lemma in lower case
    spellings: dict[str, str]  # the user's lemma for each word that they wrote with a capital


def rulings_on(tokens: pa.Table, corrections: Corrections | None) -> Rulings:
    reflexive, name, common = np.zeros((3, len(tokens)), bool)
    rulings = Rulings(reflexive, name, common, spellings={})
    if not corrections:
        return rulings
    tokens = with_only_used_values(tokens.select(["form", "headword"]))
    forms, form_of_token = coded(tokens, "form")
    words, word_of_token = coded(tokens, "headword")
    lower_forms = pc.utf8_lower(forms)
    is_listed = pc.is_in(lower_forms, pa.array(list(corrections.by_form), pa.string()))
    rows = np.flatnonzero(spread(is_listed, form_of_token))
    pairs = form_of_token[rows].astype(np.int64) * len(words) + word_of_token[rows]
    order = np.argsort(pairs, kind="stable")
    distinct_pairs, starts = np.unique(pairs[order], return_index=True)
    for pair, its_rows in zip(distinct_pairs, np.split(rows[order], starts)[1:], strict=True):
        form_code, word_code = divmod(int(pair), len(words))
        word = words[word_code].as_py()
        for correction in corrections.by_form[lower_forms[form_code].as_py()]:
            # The lemmas have been corrected already, so a token's lemma shows its correction.
            if correction.lemma.lower().removesuffix(" se") == lemma_of(word):
                _add_ruling(rulings, its_rows, word, correction.lemma, correction.msd)
    name &= spread(pc.match_substring_regex(forms, f"^{ANY_CAPITAL}$"), form_of_token)
    return rulings


def _add_ruling(rulings: Rulings, tokens: np.ndarray, word: str, lemma: str, tag: str) -> None:
    if word.endswith("_V"):
        rulings.reflexive[tokens] |= lemma.lower().endswith(" se")
    elif lemma != lemma.lower():
        rulings.name[tokens] = True
        rulings.spellings[word] = lemma
    elif tag.startswith(_NAME_TAG):
        rulings.name[tokens] = True
    elif tag.startswith(_COMMON_NOUN_TAG):
        rulings.common[tokens] = True
