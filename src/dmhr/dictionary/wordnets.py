"""A dictionary from a wordnet's entries, whichever format they were read from."""

from collections import defaultdict
from collections.abc import Iterable

from dmhr.core.spreadsheet import Row, Sheet
from dmhr.dictionary.collector import DictionaryCollector
from dmhr.dictionary.entries import UNKNOWN, shared_pos
from dmhr.dictionary.model import LEMMA, Dictionary, Entry, synonym_pairs

_EXPECTED = "a wordnet's nouns, adjectives or verbs, as in: 00001740-n, hrv:lemma, and a word"
_COLUMNS = ["a wordnet: synset, kind of row, and its text"]


def from_wordnet(sheet: Sheet, entries: Iterable[tuple[Row, Entry]]) -> Dictionary:
    """The entries keep their order, since a synset's first member is its usual name."""
    collector = DictionaryCollector(sheet)
    members: dict[str, set[str]] = defaultdict(set)
    distinct: dict[Entry, None] = {}
    for row, entry in entries:
        if entry.text:
            distinct[entry] = None
        if entry.kind == LEMMA:
            # `skupljati/skupiti` is two words.
            for word in collector.usable_words(row, entry.text.split("/"), _pos_of(entry.synset)):
                members[entry.synset].add(word)
                collector.senses[word].add(entry.synset)
    synsets = {synset: sorted(members[synset]) for synset in sorted(members)}
    for words in synsets.values():
        collector.pairs |= synonym_pairs(words)
    return collector.finish(_COLUMNS, synsets, list(distinct), _EXPECTED)


def _pos_of(synset: str) -> str:
    return UNKNOWN if synset.endswith("u") else shared_pos(synset[-1], [])
