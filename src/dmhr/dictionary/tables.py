"""A dictionary from a table whose rows have a headword, and its synonyms or a gloss."""

import re
from typing import NamedTuple

from dmhr.core.spreadsheet import Row, Sheet
from dmhr.dictionary.collector import DictionaryCollector
from dmhr.dictionary.entries import row_synset_id, shared_pos, without_suffix, wordnet_pos
from dmhr.dictionary.glosses import references
from dmhr.dictionary.layout import EXPECTED, TableLayout, items, layout_of, says_synonym
from dmhr.dictionary.model import (
    DEFINITION,
    FORMER_ID,
    HEADWORD,
    LEMMA,
    Dictionary,
    Entry,
    synonym_pairs,
)


class _RowContent(NamedTuple):
    heads: list[str]
    synonyms: list[str]  # listed, or named by a gloss
    glosses: list[str]
    pos: str
    letter: str  # the part of speech, as a wordnet has it

    @property
    def members(self) -> list[str]:
        return sorted(set(map(without_suffix, self.heads + self.synonyms)))

    def synset_id(self, taken_ids: dict[str, object]) -> str:
        return row_synset_id(self.letter, self.members, self.glosses, taken_ids)


def from_table(sheet: Sheet, format: str | None) -> Dictionary:
    layout = layout_of(sheet, format)
    if layout.pos is not None:
        _spell_out_neuter(sheet, layout.pos)
    collector = DictionaryCollector(sheet)
    taken_ids: dict[str, object] = {}
    entries: set[Entry] = set()
    for row in _filled_down(sheet, layout):
        if layout.relation is not None and not says_synonym(row.cells[layout.relation]):
            sheet.skip(row, "another relation")
        elif not row.cells[layout.word] or not (layout.meaning_in(row) or sheet.fields):
            sheet.skip(row, "malformed")
        else:
            entries.update(_collect_row(row, layout, collector, taken_ids))
    return collector.finish(layout.described(sheet), {}, sorted(entries), EXPECTED)


def _collect_row(
    row: Row, layout: TableLayout, collector: DictionaryCollector, taken_ids: dict[str, object]
) -> list[Entry]:
    """Give the collector the row's pairs and senses, and return its entries."""
    content = _content_of(row, layout)
    synset = content.synset_id(taken_ids)
    entries = [Entry(synset, LEMMA, text) for text in content.members]
    entries += [Entry(synset, HEADWORD, without_suffix(text)) for text in content.heads]
    entries += [Entry(synset, DEFINITION, gloss) for gloss in content.glosses]
    if any("\n" in cell for cell in row.cells):
        entries.append(Entry(synset, FORMER_ID, _id_with_escaped_breaks(row, layout)))

    if headwords := collector.usable_words(row, content.heads, content.pos):
        words = headwords + collector.usable_words(row, content.synonyms, content.pos)
        collector.pairs |= synonym_pairs(words, headwords)
        sense_number = row.cells[layout.senses[0]] if layout.senses else ""
        sense = sense_number or "\n".join(layout.meaning_in(row)).lower()
        for headword in headwords:
            collector.senses[headword].add(sense)
    return entries


def _content_of(row: Row, layout: TableLayout) -> _RowContent:
    heads, meaning = items([row.cells[layout.word]]), layout.meaning_in(row)
    glosses, listed = (meaning, []) if layout.has_glosses else ([], items(meaning))
    pos_cell = "" if layout.pos is None else row.cells[layout.pos]
    pos = shared_pos(pos_cell, heads + listed)
    synonyms = listed + [word for gloss in glosses for word in references(gloss, pos)]
    return _RowContent(heads, synonyms, glosses, pos, wordnet_pos(pos_cell, heads + listed))


def _id_with_escaped_breaks(row: Row, layout: TableLayout) -> str:
    """The id that 26bbdb5 gave, which read a workbook's escaped carriage returns as text."""
    cells = [cell.replace("\n", "_x000D_\n") for cell in row.cells]
    return _content_of(Row(row.line, cells), layout).synset_id(taken_ids={})


def _filled_down(sheet: Sheet, layout: TableLayout) -> list[Row]:
    """A merged cell is saved in its first row alone. A gap in the rows ends it."""
    mergeable = [column for column in (layout.word, layout.pos) if column is not None]
    rows: list[Row] = []
    for row in sheet.rows:
        cells = list(row.cells)
        if rows and not cells[layout.word] and rows[-1].line == row.line - 1:
            for column in mergeable:
                cells[column] = cells[column] or rows[-1].cells[column]
        rows.append(Row(row.line, cells))
    return rows


def _spell_out_neuter(sheet: Sheet, pos_column: int) -> None:
    """`s` is a wordnet's satellite adjective among n and v, and otherwise the neuter gender."""
    labels = {value.lower().rstrip(".") for value in sheet.values(pos_column)}
    if labels.isdisjoint({"n", "a", "v"}):
        for row in sheet.rows:
            row.cells[pos_column] = re.sub(r"(?i)^s\b", "sr", row.cells[pos_column])
