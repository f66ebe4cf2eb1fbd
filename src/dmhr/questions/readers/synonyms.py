"""Synonym pairs and sense counts from a wordnet, a sense table or a synonym table."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from dmhr.core.files import StrPath
from dmhr.core.spreadsheet import Row, Sheet, read_sheet
from dmhr.core.text import make_word
from dmhr.errors import InputError
from dmhr.questions.readers.entries import (
    POS_TITLES,
    as_written,
    is_numbering,
    lemma_in,
    pos_column,
    shared_pos,
    synset_id,
    unusable,
    wordnet_pos,
)
from dmhr.questions.readers.glosses import references

_HEADERS = {
    "synonyms": r"(synonyms?|sinonimi?|istoznacnic[ae]|bliskoznacnic[ae])\d*|(word|rijec|lemm?a)2",
    "word": "(word|headword|entry|term|lemm?a|rijec|natuknica|leksem|pojam)1?",
    "pos": POS_TITLES,
    "sense": "sense(id|no|number)?|smisao|brojznacenja",
    "gloss": "gloss|definition|meaning|definicija|znacenje|opis|tumacenje",
}
_SYNSET = re.compile(r"\d{8}-[nvasr]", re.IGNORECASE)
_LIST_MARK = re.compile(r"[,;/|\n](?![^()]*\))")


class Entry(NamedTuple):
    """A member of a synset as it was written, or the synset's definition or example."""

    synset: str  # as in a wordnet: 00001740-n, with `u` for an unknown part of speech
    kind: str  # lemma, def or exe
    text: str


@dataclass(frozen=True)
class Dictionary:
    pairs: list[tuple[str, str]]  # sorted, each in alphabetical order
    senses: dict[str, int]
    synsets: dict[str, list[str]]  # empty unless it is a wordnet
    skipped: dict[str, int]  # entries and references, by reason
    # Also those that no model can have. A table's row counts as a synset.
    entries: list[Entry] = field(default_factory=list)


def read_dictionary(
    path: StrPath, format: str | None = None, encoding: str = "utf-8"
) -> Dictionary:
    """`format` is wordnet, senses or synonyms; without it, the content decides."""
    if format not in (None, "wordnet", "senses", "synonyms"):
        raise InputError(f"{path}: the `format` is wordnet, senses or synonyms, not {format}")
    sheet = read_sheet(path, encoding, _HEADERS)
    synsets = sum(bool(_SYNSET.fullmatch(row.cells[0])) for row in sheet.rows)
    if format == "wordnet" or (not format and 2 * synsets > len(sheet.rows)):
        return _wordnet(sheet)
    return _table(sheet, format)


def _words(sheet: Sheet, row: Row, entries: Iterable[str], pos: str) -> list[str]:
    words = []
    for lemma in map(lemma_in, entries):
        if reason := unusable(lemma, pos):
            sheet.skip(row, reason)
        else:
            words.append(make_word(lemma, pos))
    return words


def _dictionary(
    sheet: Sheet,
    links: Iterable[tuple[str, str]],
    senses: dict[str, set[str]],
    synsets: dict[str, list[str]],
    entries: list[Entry],
    expected: str,
) -> Dictionary:
    pairs = sorted({(min(link), max(link)) for link in links if link[0] != link[1]})
    words = sorted({word for pair in pairs for word in pair}.union(senses))
    counts = {word: len(senses.get(word, ())) or 1 for word in words}
    skipped = sheet.finish(len(pairs) and len(words), expected)
    return Dictionary(pairs, counts, synsets, skipped, sorted(set(entries)))


def _wordnet(sheet: Sheet) -> Dictionary:
    members: dict[str, set[str]] = defaultdict(set)
    senses: dict[str, set[str]] = defaultdict(set)
    entries = []
    for row in sheet.rows:
        synset, kind, entry = [*row.cells, "", ""][:3]
        if not _SYNSET.fullmatch(synset):
            sheet.skip(row, "malformed")
            continue
        synset = synset.lower().replace("-s", "-a")  # satellites are adjectives
        kind = "lemma" if kind.lower().endswith("lemma") else kind.lower().rpartition(":")[2]
        # Definitions and examples have a number before their text.
        text = entry if kind == "lemma" else next(filter(None, reversed(row.cells)))
        entries += [Entry(synset, kind, text)] * bool(text)
        if kind == "lemma":
            for word in _words(sheet, row, entry.split("/"), shared_pos(synset[-1], [])):
                members[synset].add(word)
                senses[word].add(synset)
    synsets = {synset: sorted(members[synset]) for synset in sorted(members)}
    links = (pair for words in synsets.values() for pair in combinations(words, 2))
    expected = "synonyms in wordnet rows: a synset such as 00001740-n, hrv:lemma, and a word"
    return _dictionary(sheet, links, senses, synsets, entries, expected)


def _table(sheet: Sheet, format: str | None) -> Dictionary:
    expected = "rows of a word and its synonyms, or of a word and a gloss that names synonyms"
    pos_at = pos_column(sheet)
    word_at, others, glossed = _layout(sheet, pos_at, format, expected)
    sense_at = sheet.columns("sense")
    links: list[tuple[str, str]] = []
    senses: dict[str, set[str]] = defaultdict(set)
    entries: list[Entry] = []
    taken: dict[str, object] = {}
    for row in sheet.rows:
        cells = [row.cells[column] for column in others if row.cells[column]]
        if not row.cells[word_at] or not (cells or sheet.fields):
            sheet.skip(row, "malformed")
            continue
        heads = _items([row.cells[word_at]])
        listed = [] if glossed else _items(cells)
        pos = shared_pos("" if pos_at is None else row.cells[pos_at], heads + listed)
        named = [r for cell in cells for r in references(cell, pos)] if glossed else listed
        written = sorted(set(map(as_written, heads + named)))
        letter = wordnet_pos("" if pos_at is None else row.cells[pos_at], heads + listed)
        synset = synset_id("8", letter, (written, cells * glossed), taken)
        entries += [Entry(synset, "lemma", text) for text in written]
        entries += [Entry(synset, "def", cell) for cell in cells * glossed]
        for head in _words(sheet, row, heads, pos):
            links += [(head, word) for word in _words(sheet, row, named, pos)]
            numbered = row.cells[sense_at[0]] if sense_at else ""
            senses[head].add(numbered or "\n".join(cells).lower())
    return _dictionary(sheet, links, senses, {}, entries, expected)


def _items(cells: list[str]) -> list[str]:
    items = (item.strip() for cell in cells for item in _LIST_MARK.split(cell))
    return [item for item in items if item.strip("-–—")]


def _layout(
    sheet: Sheet, pos_at: int | None, format: str | None, expected: str
) -> tuple[int, list[int], bool]:
    """The word's column, the columns that give its synonyms, and whether those are glosses."""
    unused = [
        column
        for column in range(sheet.width)
        if column != pos_at and not is_numbering(sheet, column)
    ]
    if sheet.fields:
        glossed = format == "senses" or not (format or sheet.columns("synonyms"))
        others = sheet.columns("gloss" if glossed else "synonyms")
        others = [column for column in others if column in unused]
        if not glossed and others:  # synonyms may run on into columns that have no title
            others += [column for column in sheet.untitled if column > others[-1]]
        words = sheet.columns("word") or [column for column in unused if column not in others]
    else:
        words, others = unused[:1], unused[1:]
        texts = [value for column in others for value in sheet.values(column)]
        described = sum(any(len(i.split()) > 2 for i in _items([text])) for text in texts)
        glossed = format == "senses" or (not format and 2 * described > len(texts))
    if not words or not others:
        raise InputError(f"{sheet.path}: expected {expected}, under titles such as word, synonyms")
    return words[0], others, glossed
