"""Synonyms of a second dictionary, for checks: a table, or a sense inventory in XML."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from dmhr.core.files import StrPath
from dmhr.core.text import make_word
from dmhr.dictionary.entries import lemma_in, shared_pos, unusable
from dmhr.dictionary.glosses import references
from dmhr.dictionary.synonyms import read_dictionary
from dmhr.errors import InputError


def read_synonyms(path: StrPath, encoding: str = "utf-8") -> list[tuple[str, str]]:
    """Targets with their synonyms. In an inventory, only the headwords are targets."""
    if Path(path).suffix.lower() == ".xml":
        return _read_inventory(path)
    pairs = read_dictionary(path, None, encoding).pairs
    return sorted(pairs + [(second, first) for first, second in pairs])


def _read_inventory(path: StrPath) -> list[tuple[str, str]]:
    try:
        root = etree.parse(path, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path} is not well-formed XML: {error}") from error
    pairs = {pair for entry in root.iter("ENTRY") for pair in _pairs_in(entry)}
    if not pairs:
        raise InputError(f"{path}: expected ENTRY elements whose DEFINITION names synonyms")
    return sorted(pairs)


def _pairs_in(entry: etree._Element) -> Iterator[tuple[str, str]]:
    headword = lemma_in(entry.findtext("LEMMA", ""))
    pos = shared_pos(entry.findtext("POS", ""), [])
    if unusable(headword, pos):
        return
    for definition in entry.iter("DEFINITION"):
        for lemma in map(lemma_in, references(definition.text or "", pos)):
            if lemma != headword and not unusable(lemma, pos):
                yield make_word(headword, pos), make_word(lemma, pos)
