"""A wordnet in WN-LMF, as the rows and the first line that OMW's tab format would have."""

import re

from lxml import etree

from dmhr.core.files import StrPath
from dmhr.core.packages import MOST_MB, as_format
from dmhr.core.spreadsheet import Row, Sheet
from dmhr.core.streams import members, whole
from dmhr.core.text import normalise
from dmhr.dictionary.entries import synset_id
from dmhr.errors import InputError


def read_lmf(path: StrPath) -> tuple[Sheet, str]:
    with as_format(str(path), "XML"):
        (data,) = (whole(member, MOST_MB) for member in members(path))
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    lexicons = root.findall("Lexicon")
    croatian = [own for own in lexicons if own.get("language", "").startswith("hr")] or lexicons
    if len(croatian) != 1:
        raise InputError(f"{path}: expected WN-LMF with one Croatian <Lexicon>, or a CSV table")
    (lexicon,), rows = croatian, []
    taken: dict[str, object] = {}

    def add(node: etree._Element, synset: str, pos: str, kind: str, text: str | None) -> None:
        offset = re.search(r"\d{8}-[nvasrxu]$", synset)
        name = (
            offset[0]
            if offset
            else synset_id("8", pos if pos in list("nvasr") else "x", synset, taken)
        )
        rows.append(Row(node.sourceline, [name, kind, " ".join(normalise(text or "").split())]))

    for sense in lexicon.iterfind("LexicalEntry[Lemma]/Sense"):
        lemma = sense.getparent().find("Lemma")
        add(
            sense,
            sense.get("synset", ""),
            lemma.get("partOfSpeech"),
            "lemma",
            lemma.get("writtenForm"),
        )
    for tag, kind in (("Definition", "def"), ("Example", "exe")):
        for note in lexicon.iterfind(f"Synset/{tag}"):
            synset = note.getparent()
            add(note, synset.get("id", ""), synset.get("partOfSpeech"), kind, note.text)
    about = (lexicon.get(name, "") for name in ("label", "language", "url", "license"))
    return Sheet(path, None, rows), "# " + "\t".join(about)
