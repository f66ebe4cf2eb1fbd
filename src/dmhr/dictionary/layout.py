"""Which columns of a dictionary's table hold words, synonyms and glosses."""

import re

from dmhr.core.spreadsheet import Row, Sheet, fields_of
from dmhr.dictionary.entries import POS_TITLES, is_numbering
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
_LIST_MARK = re.compile(r"[,;/|\n](?![^()]*\))")


def items(cells: list[str]) -> list[str]:
    found = (item.strip() for cell in cells for item in _LIST_MARK.split(cell))
    return [item for item in found if item.strip("-–—")]


def relation_column(sheet: Sheet) -> int | None:
    """The column that says of each row whether its words are synonyms, antonyms or else."""
    for column in range(sheet.width):
        named = fields_of(sheet.values(column)[:500], {"any": f"{_SYNONYM}|{_OTHER_RELATION}"})
        if column in sheet.columns("relation") or sum(map(bool, named)) > max(len(named) / 2, 1):
            return column
    return None


def says_synonym(cell: str) -> bool:
    return fields_of([cell], {"yes": _SYNONYM}) == ["yes"]


def filled_down(sheet: Sheet, word_at: int, pos_at: int | None) -> list[Row]:
    """A merged cell is saved in its first row alone. A gap in the rows ends it."""
    rows: list[Row] = []
    for line, cells in sheet.rows:
        if rows and not cells[word_at] and rows[-1].line == line - 1:
            merged = (word_at, pos_at)
            cells = [c or rows[-1].cells[n] * (n in merged) for n, c in enumerate(cells)]
        rows.append(Row(line, cells))
    return rows


def spell_out_neuter(sheet: Sheet, pos_at: int) -> None:
    """`s` is a wordnet's satellite adjective among n and v, and otherwise the neuter gender."""
    if not {"n", "a", "v"} & {value.lower().rstrip(".") for value in sheet.values(pos_at)}:
        for row in sheet.rows:
            row.cells[pos_at] = re.sub(r"(?i)^s\b", "sr", row.cells[pos_at])


def layout(
    sheet: Sheet, taken: list[int | None], format: str | None, expected: str
) -> tuple[int, list[int], bool]:
    """The word's column, the columns that give its synonyms, and whether those are glosses."""
    unused = [
        column
        for column in range(sheet.width)
        if column not in taken and not is_numbering(sheet, column)
    ]
    if sheet.fields:
        glossed = format == "senses" or not (format or sheet.columns("synonyms"))
        others = sheet.columns("gloss" if glossed else "synonyms")
        others = [column for column in others if column in unused]
        if not glossed and others:  # synonyms may run on into columns that have no title
            others += [column for column in sheet.untitled if column > others[-1]]
        words = sheet.columns("word") or [
            column for column in unused if column not in others and not sheet.fields[column]
        ]
    else:
        top = [cell for cell in sheet.rows[0].cells if cell] if sheet.rows else []
        if not format and len(unused) > 2 and any(fields_of(top, HEADERS)[:1]):
            raise InputError(
                f"{sheet.path}: which of the columns {', '.join(top)} hold synonyms? Title them "
                "`synonyms`. If that row is no header, set the dictionary's `format` to synonyms"
            )
        words, others = unused[:1], unused[1:]
        texts = [value for column in others for value in sheet.values(column)]
        described = sum(any(len(i.split()) > 2 for i in items([text])) for text in texts)
        glossed = format == "senses" or (not format and 2 * described > len(texts))
    if not words or not others:
        raise InputError(
            f"{sheet.path}: expected {expected}, under titles such as word, synonyms"
            + (f", and found {', '.join(sheet.titles)}" if sheet.titles else "")
        )
    return words[0], others, glossed
