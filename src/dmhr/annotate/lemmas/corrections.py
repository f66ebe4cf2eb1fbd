"""A user's table of right lemmas, which overrides every other choice."""

import re
from collections import defaultdict
from typing import NamedTuple

from dmhr.annotate.lemmas.token import Token
from dmhr.annotate.msd import msd_of
from dmhr.core.files import StrPath
from dmhr.core.spreadsheet import read_sheet
from dmhr.errors import InputError

_HEADERS = {
    "form": "(word)?form|word|oblik(rijeci)?|pojavnica|rijec",
    "tag": "tag|msd|xpos|oznaka",
    "lemma": "(right|correct|ispravna|tocna)?(lemm?a|natuknica)",
    "pos": "u?pos|partofspeech|vrsta(rijeci)?",
}
_COLUMNS = ["form", "tag", "lemma", "pos"]
_NAMES = {
    "Nc": "n noun imenica im",
    "Np": "name ime",
    "Ag": "a adjective pridjev prid",
    "Vm": "v verb glagol gl",
    "Rg": "r adverb prilog pril",
}
_BY_NAME = {name: msd for msd, names in _NAMES.items() for name in names.split()}


class _Correction(NamedTuple):
    tag: str  # the start of the tags that it applies to
    lemma: str
    msd: str  # the start of the right tag; empty to keep the token's


class Corrections:
    def __init__(self, path: StrPath, encoding: str = "utf-8") -> None:
        sheet = read_sheet(path, encoding, _HEADERS)
        self.by_form: dict[str, list[_Correction]] = defaultdict(list)
        fields = sheet.fields or []
        if sheet.rows and not {"form", "lemma"} <= set(fields):
            raise InputError(f"{path}: expected a title row of {', '.join(_COLUMNS)}")
        for row in sheet.rows:
            cells = dict.fromkeys(_COLUMNS, "") | dict(zip(fields, row.cells, strict=True))
            where = f"{path}, line {row.line}"
            if not (cells["form"] and cells["lemma"]):
                raise InputError(f"{where}: a correction needs a form and a lemma")
            tag, msd = (_msd_named(cells[column], where) for column in ("tag", "pos"))
            # A part of speech stands for all its tags: a noun may have been taken for a name.
            tag = tag[:1] if cells["tag"].lower() in _BY_NAME and tag != "Np" else tag
            new = _Correction(tag, " ".join(cells["lemma"].split()), msd)
            own = self.by_form[cells["form"].lower()]
            if any(old.tag == tag and old != new for old in own):
                raise InputError(f"{where}: `{cells['form']}` already has another correction")
            own.append(new)
            own.sort(key=lambda correction: -len(correction.tag))

    def applied(self, token: Token) -> Token:
        for tag, lemma, msd in self.by_form.get(token.form.lower(), ()):
            if token.msd.startswith(tag):
                return token.with_lemma(lemma, _retagged(token.msd, msd))
        return token


def _retagged(old: str, start: str) -> str | None:
    """Within a part of speech, the gender, number and case stay."""
    if old.startswith(start):
        return None
    return start + old[len(start) :] if old[0] == start[0] else start


def _msd_named(cell: str, where: str) -> str:
    if name := _BY_NAME.get(cell.lower().rstrip(".")):
        return name
    if not cell or re.fullmatch(r"[NVARPSCMQIYXZ][a-z0-9-]{0,7}", cell):
        return cell
    if (msd := msd_of(cell.upper())) == "X":
        raise InputError(f"{where}: `{cell}` is no part of speech, such as N, A or V, and no tag")
    return msd
