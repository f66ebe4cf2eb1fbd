"""A dictionary from a wordnet's rows: a synset, the kind of row, and its text."""

import re
from collections import defaultdict

from dmhr.core.spreadsheet import Row, Sheet, filled_cells
from dmhr.dictionary.collector import DictionaryCollector
from dmhr.dictionary.entries import UNKNOWN, shared_pos
from dmhr.dictionary.model import LEMMA, Dictionary, Entry, synonym_pairs

SYNSET_ID = re.compile(r"\d{8}-[nvasrxu]", re.IGNORECASE)
_EXPECTED = "synonyms in wordnet rows: a synset such as 00001740-n, hrv:lemma, and a word"
_COLUMNS = ["a wordnet: synset, kind of row, and its text"]


def from_wordnet(sheet: Sheet, header: str) -> Dictionary:
    collector = DictionaryCollector(sheet)
    members: dict[str, set[str]] = defaultdict(set)
    for row in sheet.rows:
        if not SYNSET_ID.fullmatch(row.cells[0]):
            sheet.skip(row, "malformed")
            continue
        entry = _entry_in(row)
        if entry.text:
            collector.entries.add(entry)
        if entry.kind == LEMMA:
            # `skupljati/skupiti` is two words.
            for word in collector.usable_words(row, entry.text.split("/"), _pos_of(entry.synset)):
                members[entry.synset].add(word)
                collector.senses[word].add(entry.synset)
    synsets = {synset: sorted(members[synset]) for synset in sorted(members)}
    for words in synsets.values():
        collector.pairs |= synonym_pairs(words)
    return collector.finish(_EXPECTED, _COLUMNS, synsets, header)


def _entry_in(row: Row) -> Entry:
    cells = dict(enumerate(row.cells))
    synset = cells[0].lower().replace("-s", "-a")  # satellites are adjectives
    kind = cells.get(1, "").lower()
    if kind.endswith(LEMMA):
        return Entry(synset, LEMMA, cells.get(2, ""))
    # Definitions and examples have a number before their text.
    return Entry(synset, kind.rpartition(":")[2], filled_cells(row)[-1])


def _pos_of(synset: str) -> str:
    return UNKNOWN if synset.endswith("u") else shared_pos(synset[-1], [])
