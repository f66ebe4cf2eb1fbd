"""A user's table of right lemmas, which overrides every other choice."""

import re
from collections import defaultdict
from typing import NamedTuple

from dmhr.annotate.lemmas.token import Token
from dmhr.annotate.msd import msd_of
from dmhr.core.files import StrPath
from dmhr.core.progress import log
from dmhr.core.spreadsheet import Row, Sheet, filled_cells, read_sheet
from dmhr.errors import InputError

_HEADERS = {
    "form": "(word)?form|word|oblik(rijeci)?|pojavnica|rijec",
    "tag": "tag|msd|xpos|oznaka",
    "lemma": "(right|correct|ispravna|tocna)?(lemm?a|natuknica)",
    "pos": "u?pos|partofspeech|vrsta(rijeci)?",
}
_REQUIRED = ("form", "lemma")
_PROPER_NOUN = "Np"
_POS_NAMES = {
    "Nc": "n noun imenica im",
    _PROPER_NOUN: "name ime",
    "Ag": "a adjective pridjev prid",
    "Vm": "v verb glagol gl",
    "Rg": "r adverb prilog pril",
}
_MSD_BY_NAME = {name: msd for msd, names in _POS_NAMES.items() for name in names.split()}
_MSD_START = re.compile(r"[NVARPSCMQIYXZ][a-z0-9-]{0,7}")
_SEVERAL_WORDS = re.compile(r"[^\W\d][\s,;]+\w")


class _Correction(NamedTuple):
    tag: str  # the start of the tags that it applies to
    lemma: str
    msd: str  # the start of the right tag; empty to keep the token's


class Corrections:
    """The order of the rows means nothing, and sorting may have put the header among them."""

    def __init__(self, path: StrPath, encoding: str = "utf-8") -> None:
        sheet = read_sheet(path, encoding, _HEADERS, required=_REQUIRED)
        if sheet.rows and not sheet.fields:
            raise InputError(f"{path}: expected a title row of {', '.join(_HEADERS)}")
        # For each form, the correction for the most specific tag comes first.
        self.by_form: dict[str, list[_Correction]] = defaultdict(list)
        for row in _corrections_above_header(sheet) + sheet.rows:
            self._add(_cells_by_field(sheet, row), where=f"{path}, line {row.line}")

    def _add(self, cells: dict[str, str], where: str) -> None:
        if not (cells["form"] and cells["lemma"]):
            raise InputError(f"{where}: a correction needs a form and a lemma")
        if "\n" in cells["lemma"]:
            raise InputError(f"{where}: the cell for the lemma has several lines; give one lemma")
        _warn_of_unlikely_form(cells["form"], cells["lemma"], where)
        tag = _msd_named(cells["tag"], where)
        if cells["tag"].lower() in _MSD_BY_NAME and tag != _PROPER_NOUN:
            # A part of speech stands for all its tags: a noun may have been taken for a name.
            tag = tag[:1]
        new = _Correction(tag, " ".join(cells["lemma"].split()), _msd_named(cells["pos"], where))
        corrections = self.by_form[cells["form"].lower()]
        if any(old.tag == tag and old != new for old in corrections):
            raise InputError(f"{where}: `{cells['form']}` already has another correction")
        corrections.append(new)
        corrections.sort(key=lambda correction: -len(correction.tag))

    def applied(self, token: Token) -> Token:
        for tag, lemma, msd in self.by_form.get(token.form.lower(), ()):
            if token.msd.startswith(tag):
                return token.with_lemma(lemma, _retagged(token.msd, msd))
        return token


def _cells_by_field(sheet: Sheet, row: Row) -> dict[str, str]:
    titled = zip(sheet.fields or [], row.cells, strict=True)
    return dict.fromkeys(_HEADERS, "") | {field: cell for field, cell in titled if field}


def _warn_of_unlikely_form(form: str, lemma: str, where: str) -> None:
    """Such a row seldom matches a token. It is no error, since `god.` and `10 000` are tokens."""
    if _SEVERAL_WORDS.search(form):
        log.warning("%s: a correction is for one token, so give each form its own row.", where)
    elif form.endswith(".") and form[:-1].isalpha() and not lemma.endswith("."):
        log.warning("%s: `%s` matches only an abbreviation with its full stop.", where, form)


def _corrections_above_header(sheet: Sheet) -> list[Row]:
    """A title has one cell, or several words where the form should be, or a date as its lemma."""
    rows = []
    for row in sheet.above_header:
        cells = _cells_by_field(sheet, row)
        form, lemma = cells["form"], cells["lemma"]
        is_date = lemma[:1].isdigit() and not form[:1].isdigit()
        if len(form.split()) == 1 and lemma and not is_date:
            rows.append(row)
        elif len(filled_cells(row)) > 1:
            log.warning("%s, line %d is taken for a title, not a correction.", sheet.path, row.line)
    return rows


def _retagged(old: str, start: str) -> str | None:
    """Within a part of speech, the gender, number and case stay."""
    if old.startswith(start):
        return None
    return start + old[len(start) :] if old[0] == start[0] else start


def _msd_named(cell: str, where: str) -> str:
    """The start of a tag, from a part of speech's name, the tag itself, or a universal tag."""
    if msd := _MSD_BY_NAME.get(cell.lower().rstrip(".")):
        return msd
    if not cell or _MSD_START.fullmatch(cell):
        return cell
    msd = msd_of(cell.upper())
    if msd == "X":
        raise InputError(f"{where}: `{cell}` is no part of speech, such as N, A or V, and no tag")
    return msd
