"""A dictionary from a WN-LMF file."""

from collections.abc import Iterator
from dataclasses import replace

from dmhr.core.files import StrPath
from dmhr.core.progress import log
from dmhr.core.spreadsheet import Row, Sheet
from dmhr.dictionary.entries import ILI_ID
from dmhr.dictionary.lmf.document import Element, LmfDocument, is_croatian, tidy
from dmhr.dictionary.model import DEFINITION, EXAMPLE, ILI, LEMMA, OWNERS_ID, Dictionary, Entry
from dmhr.dictionary.wordnets import from_wordnet

_KINDS_OF_NOTE = {"Definition": DEFINITION, "Example": EXAMPLE}
_HEADER_ATTRIBUTES = ("label", "language", "url", "license")


def read_lmf(content: bytes, path: StrPath) -> Dictionary:
    document = LmfDocument.parse(content, path)
    main = document.lexicons[0]
    if not is_croatian(main):
        log.warning("%s has no Croatian lexicon, so its first is read: %s.", path, main.get("id"))
    sheet = Sheet(path, None, [])
    header = "# " + "\t".join(main.get(name, "") for name in _HEADER_ATTRIBUTES)
    return replace(from_wordnet(sheet, _entries(document, sheet)), header=header)


def _entries(document: LmfDocument, sheet: Sheet) -> Iterator[tuple[Row, Entry]]:
    no_line = Row(0, [])
    for owners_id, synset in document.short_ids.items():
        yield no_line, Entry(synset, OWNERS_ID, owners_id)
        for sense in document.senses[owners_id]:
            row = Row(sense.element.sourceline, [])
            if sense.lemma is None:
                sheet.skip(row, "a word of another file")
            else:
                yield row, Entry(synset, LEMMA, sense.text)
        if (element := document.synsets.get(owners_id)) is not None:
            for entry in _facts_about(synset, element, document.lexicons[0].get("language")):
                yield no_line, entry


def _facts_about(synset: str, element: Element, language: str) -> Iterator[Entry]:
    if ILI_ID.fullmatch(element.get("ili", "")):
        yield Entry(synset, ILI, element.get("ili"))
    for note in element.iterchildren(*_KINDS_OF_NOTE):
        if note.get("language", element.getparent().get("language")) == language:
            yield Entry(synset, _KINDS_OF_NOTE[note.tag], tidy(note.text))
