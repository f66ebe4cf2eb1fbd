"""The dictionary together with what the user has accepted."""

from collections.abc import Iterable
from typing import NamedTuple

from dmhr.dictionary.entries import NEW_SYNSET, lemma_in, synset_id
from dmhr.dictionary.model import LEMMA, Entry
from dmhr.thesaurus.decisions.standing import Addition
from dmhr.thesaurus.lexicon import KnownSynsets

_WORDNET_LETTERS = "navru"
_OTHER_LETTER = "x"


class Extended(NamedTuple):
    entries: list[Entry]  # by synset; in each, the dictionary's come first
    added: int


def with_additions(lexicon: KnownSynsets, additions: Iterable[Addition]) -> Extended:
    entries = [
        entry._replace(synset=lexicon.exported_id(entry.synset)) for entry in lexicon.entries
    ]
    taken: dict[str, object] = dict.fromkeys(entry.synset for entry in entries)
    added: list[Entry] = []
    for addition in additions:
        if addition.synset:
            added += _new_members(lexicon, addition)
        else:
            added += _new_synset(lexicon, addition, taken)
    distinct = dict.fromkeys(entries + added)
    return Extended(sorted(distinct, key=lambda entry: entry.synset), len(added))


def _new_members(lexicon: KnownSynsets, addition: Addition) -> list[Entry]:
    synset, members = lexicon.exported_id(addition.synset), lexicon.lemmas[addition.synset]
    return [Entry(synset, LEMMA, text) for text in addition.lemmas if lemma_in(text) not in members]


def _new_synset(lexicon: KnownSynsets, addition: Addition, taken: dict[str, object]) -> list[Entry]:
    letter = addition.pos.lower()
    if letter not in _WORDNET_LETTERS:
        letter = _OTHER_LETTER
    if lexicon.has_synset(addition.lemmas, letter):
        return []
    synset = synset_id(NEW_SYNSET, letter, list(addition.lemmas), taken)
    return [Entry(synset, LEMMA, text) for text in addition.lemmas]
