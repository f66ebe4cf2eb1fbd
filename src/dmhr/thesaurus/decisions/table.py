"""One file of decisions, as people leave it: sorted, pasted together, with columns of their own."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from dmhr.core.delimiters import SAMPLE_LINES, is_comment
from dmhr.core.editable import Editable, TextTable, WorkbookTable, replacing
from dmhr.core.garbled import require_legible
from dmhr.core.progress import log
from dmhr.core.spreadsheet import Row, fields_of, is_workbook
from dmhr.dictionary.entries import SYNSET_ID
from dmhr.errors import InputError
from dmhr.thesaurus.decisions.decision import (
    ID,
    Decision,
    RowPlace,
    Verdict,
    id_of_typed_row,
    what_is_lacking,
)

_TITLES = {
    "decision": "decision|odluka",
    "words": "words?|rijeci?",
    "synset": "synset|sinskup",
    "synset_members": "synsetmembers",
    "by": "by",
    "when": "when",
    "decision_id": "decisionid",
    "replaces": "replaces",
    "becomes": "becomes",
}
COLUMNS = list(_TITLES)
_REQUIRED = ("decision", "words", "synset")
_DECISION_TITLE = re.compile(_TITLES["decision"], re.IGNORECASE)
_VERDICTS = {
    **{verdict.value: verdict for verdict in Verdict},
    **dict.fromkeys(["accepted", "yes", "da"], Verdict.accept),
    **dict.fromkeys(["rejected", "no", "ne"], Verdict.reject),
}
# What a row looks like in a cell or a column where it does not belong.
_MISPLACED_ROW = re.compile(rf'(^|[\t;,|])"?({"|".join(Verdict)})"?([\t;,|]|$| \S+_\w)', re.I)
_LOOKALIKES = re.compile(r" ?\(not ([^()]*)\)$")
_ENCODING_ADVICE = (
    "Open it in your spreadsheet, check the letters č, ć, š and ž, and save it as CSV UTF-8 or "
    "as xlsx. For Excel's plain CSV, `iconv -f windows-1250 -t utf-8` does the same"
)


@dataclass
class _Section:
    """A header with its rows. Tables that were pasted together give several."""

    header: Row
    rows: list[Row]
    columns: dict[str, int]  # the place of each of our columns that it has
    in_order: bool  # it has no column of ids and shows no sign of sorting: the later row holds


class DecisionTable:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = _open(path)
        self._sections = _sections(self._file.rows, path)
        self.decisions: list[Decision] = []
        for section in self._sections:
            for row in section.rows:
                if decision := self._decision_in(row, section):
                    self.decisions.append(decision)

    def _decision_in(self, row: Row, section: _Section) -> Decision | None:
        cells = {name: _cell(row, section.columns.get(name)) for name in COLUMNS}
        ordered_under = section.header.line if section.in_order else None
        place = RowPlace(self.path, row.line, bool(cells["decision_id"]), ordered_under)
        verdict = _VERDICTS.get(cells["decision"].lower().rstrip("."))
        if verdict is None:
            _require_remark(row, cells, place, above_header=row.line < section.header.line)
            return None
        if _has_misplaced_id(row, cells):
            raise InputError(
                f"{place}: this row is from a table with other columns. Put its header above it"
            )
        if place.has_id and not ID.fullmatch(cells["decision_id"].lower()):
            raise InputError(
                f"{place}: `{cells['decision_id']}` is no decision_id. Leave that cell empty in a "
                "row that you type, and keep a pasted row below its own header"
            )
        return _parsed(verdict, cells, place)

    def save(self, completed: Iterable[Decision], new: list[Decision]) -> None:
        """Fill in the empty cells of typed rows, and add rows: all of it, or nothing."""
        if not self._sections:
            self._sections = [_Section(Row(self._file.last_line + 1, []), [], {}, False)]
        self._add_missing_columns()
        by_line = {decision.place.line: decision for decision in completed if decision.place}
        for section in self._sections:
            for row in section.rows:
                if row.line in by_line:
                    self._fill(row, section, by_line[row.line])
        last = self._sections[-1]
        first_free_line = max(self._file.last_line, last.header.line) + 1
        for line, decision in enumerate(new, first_free_line):
            self._fill(Row(line, []), last, decision)
        with replacing(self.path) as partial:
            self._file.save(partial)
            self._require_complete(partial, new)

    def _add_missing_columns(self) -> None:
        """They go to the right of everything that the user has."""
        first_free = max((len(_trimmed(row.cells)) for row in self._file.rows), default=0)
        for section in self._sections:
            missing = [name for name in COLUMNS if name not in section.columns]
            section.columns |= {name: at for at, name in enumerate(missing, first_free)}
            for name, column in section.columns.items():
                if not _cell(section.header, column):
                    self._file.set(section.header.line, column, name)

    def _fill(self, row: Row, section: _Section, decision: Decision) -> None:
        for name, text in _cells_of(decision).items():
            column = section.columns[name]
            if not _cell(row, column):
                self._file.set(row.line, column, text)

    def _require_complete(self, written: Path, new: list[Decision]) -> None:
        """A workbook that is saved here loses the values of its formulas, for one thing."""
        if not is_workbook(written):
            return
        expected = [decision.id for decision in [*self.decisions, *new]]
        try:
            kept = [decision.id for decision in DecisionTable(written).decisions]
        except InputError:
            kept = []
        if kept != expected:
            raise InputError(
                f"{self.path}: adding a row would lose decisions that formulas compute, so "
                "nothing was saved. Replace those formulas with their values"
            )


def _open(path: Path) -> Editable:
    try:
        file = WorkbookTable(path) if is_workbook(path) else TextTable(path, _is_header, _is_row)
    except UnicodeError as error:
        raise InputError(f"{path} is not UTF-8 text. {_ENCODING_ADVICE}") from error
    try:
        require_legible((" ".join(row.cells) for row in file.rows[:SAMPLE_LINES]), path)
    except InputError as error:
        raise InputError(
            f"{path} was saved with garbled letters. Correct č, ć, đ, š and ž in your "
            "spreadsheet, or go back to an earlier copy"
        ) from error
    return file


def _is_header(cells: list[str]) -> bool:
    if not _DECISION_TITLE.search("".join(cells)):  # much quicker than naming every cell
        return False
    return set(_REQUIRED) <= _columns_of(cells).keys()


def _is_row(cells: list[str]) -> bool:
    """A verdict among other cells. In a note such as `da, naravno`, a space follows the comma."""
    has_verdict = any(cell.strip('"').lower() in _VERDICTS for cell in cells)
    return has_verdict and len(cells) > 1 and not cells[1].startswith(" ")


def _columns_of(titles: list[str]) -> dict[str, int]:
    fields = fields_of(titles, _TITLES)
    return {name: fields.index(name) for name in COLUMNS if name in fields}


def _sections(rows: list[Row], path: Path) -> list[_Section]:
    """Rows belong to the header above them, and those above every header to the first one."""
    headers = [row for row in rows if _is_header(row.cells)]
    if not headers:
        if all(is_comment(row.cells[0]) for row in rows):
            return []
        raise InputError(f"{path}: expected a header with the columns {', '.join(_REQUIRED)}")
    all_titles = [_trimmed(header.cells) for header in headers]
    if any(ID.fullmatch(_cell(row, COLUMNS.index("decision_id"))) for row in rows):
        all_titles.append(COLUMNS)  # our rows may have been pasted in without their header
    is_sorted = any(_is_row(row.cells) for row in rows if row.line < headers[0].line)
    sections = {}
    for header in headers:
        columns = _columns_of(_fullest(_trimmed(header.cells), all_titles))
        in_order = not is_sorted and "decision_id" not in _columns_of(header.cells)
        sections[header.line] = _Section(header, [], columns, in_order)
    section = sections[headers[0].line]
    for row in rows:
        if row.line in sections:
            section = sections[row.line]
        else:
            section.rows.append(row)
    return list(sections.values())


def _fullest(titles: list[str], all_titles: list[list[str]]) -> list[str]:
    """An older copy's header lacks the last columns, and sorting may put any row below it."""
    if "decision_id" in _columns_of(titles):
        return titles
    extensions = [other for other in all_titles if other[: len(titles)] == titles]
    return max(extensions, key=len)


def _trimmed(cells: list[str]) -> list[str]:
    width = len(cells)
    while width and not cells[width - 1]:
        width -= 1
    return cells[:width]


def _cell(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


def _has_misplaced_id(row: Row, cells: dict[str, str]) -> bool:
    """A row's own id is in another column, as when it stands below another table's header."""
    if cells["decision_id"]:
        suspects = [cells["synset_members"], cells["by"], cells["when"]]
    else:
        suspects = [cell for cell in row.cells if cell != cells["replaces"]]
    return any(map(ID.fullmatch, suspects))


def _require_remark(row: Row, cells: dict[str, str], place: RowPlace, above_header: bool) -> None:
    """A row without a verdict may be a comment, a title, or a proposal that is left open."""
    if is_comment(row.cells[0]) and (row.cells[0] == cells["decision"] or not cells["words"]):
        return
    is_left_open = not cells["decision"] and cells["words"]
    if any(map(_MISPLACED_ROW.search, [cells["words"]] if is_left_open else row.cells)):
        raise InputError(f"{place}: this row's columns or delimiter are not those of its header")
    if not (cells["decision"] and cells["words"]):
        return
    if not above_header:
        raise InputError(f"{place}: expected accept or reject, and found `{cells['decision']}`")
    log.warning("%s is taken for a title, since it says neither accept nor reject.", place)


def _parsed(verdict: Verdict, cells: dict[str, str], place: RowPlace) -> Decision:
    words, synset, becomes = _items(cells["words"]), cells["synset"], cells["becomes"]
    if SYNSET_ID.fullmatch(synset):  # the case of an owner's id matters
        synset = synset.lower()
    if lacking := what_is_lacking(verdict, words, synset, becomes):
        raise InputError(f"{place}: expected {lacking}")
    replaces = frozenset(cells["replaces"].lower().replace(",", " ").split())
    if verdict is Verdict.undo and not replaces:
        raise InputError(f"{place}: expected the id of the undone decision under `replaces`")
    lookalikes = _LOOKALIKES.search(cells["synset_members"])
    return Decision(
        id=cells["decision_id"].lower() or id_of_typed_row(verdict, words, synset, becomes),
        verdict=verdict,
        words=words,
        synset=synset,
        members=_items(_LOOKALIKES.sub("", cells["synset_members"])),
        lookalikes=_items(lookalikes[1]) if lookalikes else (),
        by=cells["by"],
        when=cells["when"],
        replaces=replaces,
        becomes=becomes,
        place=place,
    )


def _items(cell: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in re.split("[,;\n]", cell) if item.strip())


def _cells_of(decision: Decision) -> dict[str, str]:
    members = ", ".join(decision.members)
    if decision.lookalikes:
        members += f" (not {', '.join(decision.lookalikes)})"
    return {
        "decision": decision.verdict.value,
        "words": ", ".join(decision.words),
        "synset": decision.synset,
        "synset_members": members,
        "by": decision.by,
        "when": decision.when,
        "decision_id": decision.id,
        "replaces": " ".join(sorted(decision.replaces)),
        "becomes": decision.becomes,
    }
