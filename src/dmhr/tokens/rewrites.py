"""Putting chosen, corrected and respelled lemmas in the place of the annotator's."""

from collections.abc import Callable, Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.annotate.lemmas.spelling import Change, Spelling, SpellingTable
from dmhr.annotate.lemmas.token import Token
from dmhr.core.files import StrPath
from dmhr.core.hashing import stable_ids
from dmhr.core.storage import Stored, writing
from dmhr.tokens.entry_words import Rewrite
from dmhr.tokens.words import forms_of, lemmas_of

STORED_KIND = "table of lemmas"
_SPELLINGS_KIND = "table of spellings"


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
    return _rewrite_of_listed(forms_of, corrections.by_form, corrections.applied)


def store_spellings(spellings: SpellingTable, path: StrPath) -> None:
    with writing(path, _SPELLINGS_KIND) as out:
        out.strings("lemmas", list(spellings))
        out.strings("printed", [spelling.printed for spelling in spellings.values()])
        out.strings("changes", [spelling.change.value for spelling in spellings.values()])


def dictionary_spellings(path: StrPath) -> Rewrite:
    """Applies what `store_spellings` stored."""
    stored = Stored(path, _SPELLINGS_KIND)
    columns = [stored.strings(name) for name in ("lemmas", "printed", "changes")]
    spellings = SpellingTable()
    for lemma, printed, change in zip(*columns, strict=True):
        spellings[lemma] = Spelling(printed, Change(change))
    return _rewrite_of_listed(lemmas_of, spellings, spellings.applied)


def _rewrite_of_listed(
    keys_of: Callable[[pa.Array], pa.Array], keys: Iterable[str], change: Callable[[Token], Token]
) -> Rewrite:
    """`change` is called only for the entries whose key, in lower case, is among `keys`."""
    listed = pa.array(list(keys), pa.string())

    def rewrite(entries: pa.Array) -> pa.Array:
        is_listed = pc.is_in(pc.utf8_lower(keys_of(entries)), listed)
        tokens = [Token._make(entry.split("\t")) for entry in entries.filter(is_listed).to_pylist()]
        changed = ["\t".join(change(token)) for token in tokens]
        return pc.replace_with_mask(entries, is_listed, pa.array(changed, pa.string()))

    return rewrite
