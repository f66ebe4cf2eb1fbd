"""A wordnet in WN-LMF, as the rows and the first line that OMW's tab format would have."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from dmhr.core.files import StrPath
from dmhr.core.packages import MOST_MB, as_format
from dmhr.core.spreadsheet import Row, Sheet
from dmhr.core.streams import members, whole
from dmhr.core.text import normalise
from dmhr.dictionary.entries import READ_SYNSET, synset_id
from dmhr.dictionary.model import DEFINITION, EXAMPLE, LEMMA
from dmhr.errors import InputError

_PRINCETON_ENDING = re.compile(r"\d{8}-[nvasrxu]$")
_WORDNET_LETTERS = ("n", "v", "a", "s", "r")
_KINDS_OF_NOTE = {"Definition": DEFINITION, "Example": EXAMPLE}
_HEADER_ATTRIBUTES = ("label", "language", "url", "license")


class _LmfFact(NamedTuple):
    line: int
    synset: str  # the file's own id
    pos: str | None
    kind: str
    text: str | None


def read_lmf(path: StrPath) -> tuple[Sheet, str]:
    lexicon = _croatian_lexicon(path)
    taken_ids: dict[str, object] = {}
    rows = []
    for fact in _facts(lexicon):
        text = " ".join(normalise(fact.text or "").split())
        rows.append(Row(fact.line, [_omw_id(fact, taken_ids), fact.kind, text]))
    header = "# " + "\t".join(lexicon.get(name, "") for name in _HEADER_ATTRIBUTES)
    return Sheet(path, None, rows), header


def _croatian_lexicon(path: StrPath) -> etree._Element:
    """Or the only one, whatever language it states."""
    with as_format(str(path), "XML"):
        (data,) = (whole(member, MOST_MB) for member in members(path))
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    lexicons = root.findall("Lexicon")
    croatian = [lexicon for lexicon in lexicons if lexicon.get("language", "").startswith("hr")]
    candidates = croatian or lexicons
    if len(candidates) != 1:
        raise InputError(f"{path}: expected WN-LMF with one Croatian <Lexicon>, or a CSV table")
    return candidates[0]


def _facts(lexicon: etree._Element) -> Iterator[_LmfFact]:
    for sense in lexicon.iterfind("LexicalEntry[Lemma]/Sense"):
        lemma = sense.getparent().find("Lemma")
        pos, text = lemma.get("partOfSpeech"), lemma.get("writtenForm")
        yield _LmfFact(sense.sourceline, sense.get("synset", ""), pos, LEMMA, text)
    for element, kind in _KINDS_OF_NOTE.items():
        for note in lexicon.iterfind(f"Synset/{element}"):
            synset = note.getparent()
            pos = synset.get("partOfSpeech")
            yield _LmfFact(note.sourceline, synset.get("id", ""), pos, kind, note.text)


def _omw_id(fact: _LmfFact, taken_ids: dict[str, object]) -> str:
    """The number that the id ends in, or else one that is made from the id."""
    if ending := _PRINCETON_ENDING.search(fact.synset):
        return ending[0]
    letter = fact.pos if fact.pos in _WORDNET_LETTERS else "x"
    return synset_id(READ_SYNSET, letter, fact.synset, taken_ids)
