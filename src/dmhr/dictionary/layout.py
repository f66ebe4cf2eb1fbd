"""Which columns of a dictionary's table hold words, synonyms and glosses."""

import re
from typing import NamedTuple

from dmhr.core.spreadsheet import Row, Sheet, fields_of, filled_cells
from dmhr.dictionary.entries import POS_TITLES, is_numbering, pos_column
from dmhr.errors import InputError

_SYNONYM = "syn(onyms?|onymy)?|sin(onimi?|onimija)?|istoznacnic[ae]|bliskoznacnic[ae]"
_OTHER_RELATION = r"ant|(ant|hi?y?per|hi?y?p|mer|hol)on[iy]m\w*|opr|opposites?|suprotn\w*"
HEADERS = {
    "synonyms": rf"\d*({_SYNONYM}|slicnerijeci|similarwords)\d*|(word|rijec|lemm?a)2",
    "word": "(word|headword|entry|term|lemm?a|rijec|natuknica|leksem|pojam)1?",
    "pos": POS_TITLES,
    "sense": "sense(id|no|number)?|smisao|brojznacenja",
    "gloss": "gloss|definition|meaning|definicija|znacenje|opis|tumacenje",
    "relation": "relation(type|ship)?|(vrsta|tip)?odnosa?|relacija",
    "ignored": rf"\d*({_OTHER_RELATION})\d*",
}
EXPECTED = "rows of a word and its synonyms, or of a word and a gloss that names synonyms"
# Between the items of a list, but not inside brackets.
_LIST_MARK = re.compile(r"[,;/|\n](?![^()]*\))")
_SAMPLE_CELLS = 500
# An item with more words than this is a description, and no synonym.
_MOST_WORDS_OF_A_SYNONYM = 2


class TableLayout(NamedTuple):
    """The numbers of the columns."""

    word: int
    meanings: list[int]  # those with synonyms, or with glosses
    has_glosses: bool
    pos: int | None
    relation: int | None  # says of each row whether its words are synonyms, antonyms or else
    senses: list[int]

    def meaning_in(self, row: Row) -> list[str]:
        return [row.cells[column] for column in self.meanings if row.cells[column]]

    def described(self, sheet: Sheet) -> list[str]:
        """How each column was understood, for the user."""
        roles = {self.pos: "part of speech", self.relation: "relation", self.word: "word"}
        roles |= dict.fromkeys(self.meanings, "gloss" if self.has_glosses else "synonyms")
        roles |= dict.fromkeys(self.senses, "sense")
        lines = []
        for column, title in enumerate(sheet.titles or [""] * sheet.width):
            name = f"column {column + 1} ({title})" if title else f"column {column + 1}"
            lines.append(f"{name}: {roles.get(column, 'ignored')}")
        return lines


def items(cells: list[str]) -> list[str]:
    """The words that the cells list. A lone dash stands for none."""
    parts = (part.strip() for cell in cells for part in _LIST_MARK.split(cell))
    return [part for part in parts if part.strip("-–—")]


def says_synonym(cell: str) -> bool:
    return fields_of([cell], {"synonym": _SYNONYM}) == ["synonym"]


def layout_of(sheet: Sheet, format: str | None) -> TableLayout:
    pos, relation = pos_column(sheet), _relation_column(sheet)
    free = [
        column
        for column in range(sheet.width)
        if column not in (pos, relation) and not is_numbering(sheet, column)
    ]
    if sheet.fields:
        has_glosses = format == "senses" or not (format or sheet.columns("synonyms"))
        meanings = _titled_meanings(sheet, free, has_glosses)
        unnamed = [column for column in free if column not in meanings and not sheet.fields[column]]
        words = sheet.columns("word") or unnamed
    else:
        if not format and len(free) > 2:
            _require_no_unclear_header(sheet)
        words, meanings = free[:1], free[1:]
        has_glosses = format == "senses" or (not format and _mostly_descriptions(sheet, meanings))
    if not words or not meanings:
        titles = f", and found {', '.join(sheet.titles)}" if sheet.titles else ""
        raise InputError(
            f"{sheet.path}: expected {EXPECTED}, under titles such as word, synonyms{titles}"
        )
    return TableLayout(words[0], meanings, has_glosses, pos, relation, sheet.columns("sense"))


def _relation_column(sheet: Sheet) -> int | None:
    """The one with that title, or the one whose cells mostly name relations."""
    relation_names = {"relation": f"{_SYNONYM}|{_OTHER_RELATION}"}
    for column in range(sheet.width):
        named = fields_of(sheet.values(column)[:_SAMPLE_CELLS], relation_names)
        if column in sheet.columns("relation") or named.count("relation") > max(len(named) / 2, 1):
            return column
    return None


def _titled_meanings(sheet: Sheet, free: list[int], has_glosses: bool) -> list[int]:
    titled = sheet.columns("gloss" if has_glosses else "synonyms")
    columns = [column for column in titled if column in free]
    if has_glosses or not columns:
        return columns
    # Synonyms may run on into columns that have no title.
    return columns + [column for column in sheet.untitled if column > columns[-1]]


def _require_no_unclear_header(sheet: Sheet) -> None:
    """A first row that starts with a known title is probably a header with unknown ones."""
    first_row = filled_cells(sheet.rows[0])
    if fields_of(first_row, HEADERS)[0]:
        raise InputError(
            f"{sheet.path}: which of the columns {', '.join(first_row)} hold synonyms? Title them "
            "`synonyms`. If that row is no header, set the dictionary's `format` to synonyms"
        )


def _mostly_descriptions(sheet: Sheet, columns: list[int]) -> bool:
    cells = [cell for column in columns for cell in sheet.values(column)]
    descriptions = [cell for cell in cells if _is_description(cell)]
    return len(descriptions) > len(cells) / 2


def _is_description(cell: str) -> bool:
    return any(len(item.split()) > _MOST_WORDS_OF_A_SYNONYM for item in items([cell]))
