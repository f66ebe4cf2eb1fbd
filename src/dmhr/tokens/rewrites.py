"""Putting chosen and corrected lemmas in the place of the annotator's, as a shard is encoded."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.annotate.lemmas.token import Token
from dmhr.core.files import StrPath
from dmhr.core.hashing import stable_ids
from dmhr.core.storage import Stored
from dmhr.tokens.conll.sentences import Rewrite

KIND = "table of lemmas"


def chosen_lemmas(path: StrPath) -> Rewrite:
    stored = Stored(path, KIND)
    keys, choices = stored.array("keys"), stored.array("choices")
    replacements = pa.array(stored.strings("replacements"), pa.string())

    def rewrite(entries: pa.Array) -> pa.Array:
        if not len(keys):
            return entries
        own = stable_ids(entries.to_pylist())
        places = np.minimum(np.searchsorted(keys, own), len(keys) - 1)
        found = keys[places] == own
        rest = replacements.take(choices[places[found]])
        joined = pc.binary_join_element_wise(forms_of(entries.filter(found)), rest, "\t")
        return pc.replace_with_mask(entries, pa.array(found), joined)

    return rewrite


def corrected_lemmas(corrections: Corrections) -> Rewrite:
    listed = pa.array(list(corrections.by_form), pa.string())

    def rewrite(entries: pa.Array) -> pa.Array:
        found = pc.is_in(pc.utf8_lower(forms_of(entries)), listed)
        tokens = (Token(*entry.split("\t")) for entry in entries.filter(found).to_pylist())
        corrected = ["\t".join(corrections.applied(token)) for token in tokens]
        return pc.replace_with_mask(entries, found, pa.array(corrected, pa.string()))

    return rewrite


def forms_of(entries: pa.Array) -> pa.Array:
    return pc.list_element(pc.split_pattern(entries, "\t", max_splits=1), 0)
