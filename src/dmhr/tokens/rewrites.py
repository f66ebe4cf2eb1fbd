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

STORED_KIND = "table of lemmas"


def chosen_lemmas(path: StrPath) -> Rewrite:
    """Applies what `lemma_choices.choose_lemmas` stored."""
    stored = Stored(path, STORED_KIND)
    changed_keys = stored.array("keys")  # the sorted hashes of the entries that change
    choices = stored.array("choices")  # for each of those, the number of its replacement
    replacements = pa.array(stored.strings("replacements"), pa.string())

    def rewrite(entries: pa.Array) -> pa.Array:
        if not len(changed_keys):
            return entries
        keys = stable_ids(entries.to_pylist())
        places = np.minimum(np.searchsorted(changed_keys, keys), len(changed_keys) - 1)
        changes = changed_keys[places] == keys
        forms = forms_of(entries.filter(changes))
        lemmas_and_tags = replacements.take(choices[places[changes]])
        new_entries = pc.binary_join_element_wise(forms, lemmas_and_tags, "\t")
        return pc.replace_with_mask(entries, pa.array(changes), new_entries)

    return rewrite


def corrected_lemmas(corrections: Corrections) -> Rewrite:
    """Applies a user's table of right lemmas."""
    listed_forms = pa.array(list(corrections.by_form), pa.string())

    def rewrite(entries: pa.Array) -> pa.Array:
        is_listed = pc.is_in(pc.utf8_lower(forms_of(entries)), listed_forms)
        tokens = [Token._make(entry.split("\t")) for entry in entries.filter(is_listed).to_pylist()]
        corrected = ["\t".join(corrections.applied(token)) for token in tokens]
        return pc.replace_with_mask(entries, is_listed, pa.array(corrected, pa.string()))

    return rewrite


def forms_of(entries: pa.Array) -> pa.Array:
    return pc.list_element(pc.split_pattern(entries, "\t", max_splits=1), 0)
