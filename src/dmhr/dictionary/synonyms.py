"""Synonym pairs and sense counts from a wordnet, a sense table or a synonym table."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

from dmhr.core.filenames import suffixes
from dmhr.core.files import StrPath
from dmhr.core.spreadsheet import Row, Sheet, is_workbook, read_sheet, read_text
from dmhr.core.text import make_word
from dmhr.dictionary.entries import (
    lemma_in,
    pos_column,
    shared_pos,
    synset_id,
    unusable,
    without_suffix,
    wordnet_pos,
)
from dmhr.dictionary.glosses import references
from dmhr.dictionary.layout import (
    HEADERS,
    filled_down,
    items,
    layout,
    relation_column,
    says_synonym,
    spell_out_neuter,
)
from dmhr.dictionary.lmf import read_lmf
from dmhr.dictionary.model import Dictionary, Entry
from dmhr.errors import InputError

_SYNSET = re.compile(r"\d{8}-[nvasrxu]", re.IGNORECASE)
_TAB_ROW = re.compile(r"^\d{8}-\w\t[^\t\n]*lemma\t", re.MULTILINE)


def read_dictionary(
    path: StrPath, format: str | None = None, encoding: str = "utf-8"
) -> Dictionary:
    """`format` is wordnet, senses or synonyms; without it, the content decides."""
    if format not in (None, "wordnet", "senses", "synonyms"):
        raise InputError(f"{path}: the `format` is wordnet, senses or synonyms, not {format}")
    if ".xml" in suffixes(str(path)):
        return _wordnet(*read_lmf(path))
    start = "" if is_workbook(path) else read_text(path, encoding)[:5000]
    # OMW's format has no quoting, so a definition may open a quotation and never close it.
    sheet = read_sheet(path, encoding, HEADERS, quoted=not _TAB_ROW.search(start))
    synsets = sum(bool(_SYNSET.fullmatch(row.cells[0])) for row in sheet.rows)
    if format == "wordnet" or (not format and 2 * synsets > len(sheet.rows)):
        return _wordnet(sheet, start.partition("\n")[0])
    elsewhere = sum(bool(_SYNSET.search(" ".join(row.cells))) for row in sheet.rows)
    if 2 * elsewhere > len(sheet.rows) and not sheet.fields:
        raise InputError(f"{path}: expected a wordnet's synset, `hrv:lemma` and word, with tabs")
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


def _wordnet(sheet: Sheet, header: str) -> Dictionary:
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
            for word in _words(sheet, row, entry.split("/"), shared_pos(synset[-1].strip("u"), [])):
                members[synset].add(word)
                senses[word].add(synset)
    synsets = {synset: sorted(members[synset]) for synset in sorted(members)}
    links = (pair for words in synsets.values() for pair in combinations(words, 2))
    expected = "synonyms in wordnet rows: a synset such as 00001740-n, hrv:lemma, and a word"
    found = _dictionary(sheet, links, senses, synsets, entries, expected)
    return replace(found, header=header, columns=["a wordnet: synset, kind of row, and its text"])


def _table(sheet: Sheet, format: str | None) -> Dictionary:
    expected = "rows of a word and its synonyms, or of a word and a gloss that names synonyms"
    pos_at = pos_column(sheet)
    relation_at = relation_column(sheet)
    word_at, others, glossed = layout(sheet, [pos_at, relation_at], format, expected)
    if pos_at is not None:
        spell_out_neuter(sheet, pos_at)
    sense_at = sheet.columns("sense")
    links: list[tuple[str, str]] = []
    senses: dict[str, set[str]] = defaultdict(set)
    entries: list[Entry] = []
    taken: dict[str, object] = {}
    for row in filled_down(sheet, word_at, pos_at):
        if relation_at is not None and not says_synonym(row.cells[relation_at]):
            sheet.skip(row, "another relation")
            continue
        cells = [row.cells[column] for column in others if row.cells[column]]
        if not row.cells[word_at] or not (cells or sheet.fields):
            sheet.skip(row, "malformed")
            continue
        heads = items([row.cells[word_at]])
        listed = [] if glossed else items(cells)
        pos = shared_pos("" if pos_at is None else row.cells[pos_at], heads + listed)
        named = [r for cell in cells for r in references(cell, pos)] if glossed else listed
        written = sorted(set(map(without_suffix, heads + named)))
        letter = wordnet_pos("" if pos_at is None else row.cells[pos_at], heads + listed)
        synset = synset_id("8", letter, (written, cells * glossed), taken)
        entries += [Entry(synset, "lemma", text) for text in written]
        entries += [Entry(synset, "def", cell) for cell in cells * glossed]
        for head in _words(sheet, row, heads, pos):
            links += [(head, word) for word in _words(sheet, row, named, pos)]
            numbered = row.cells[sense_at[0]] if sense_at else ""
            senses[head].add(numbered or "\n".join(cells).lower())
    roles = {pos_at: "part of speech", relation_at: "relation", word_at: "word"}
    roles |= dict.fromkeys(others, "gloss" if glossed else "synonyms")
    roles |= dict.fromkeys(sense_at, "sense")
    titles = [f" ({title})" if title else "" for title in sheet.titles] or [""] * sheet.width
    columns = [
        f"column {n + 1}{title}: {roles.get(n, 'ignored')}" for n, title in enumerate(titles)
    ]
    return replace(_dictionary(sheet, links, senses, {}, entries, expected), columns=columns)
