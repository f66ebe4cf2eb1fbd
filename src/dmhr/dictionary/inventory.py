"""Synonyms of a second dictionary, for checks: a table, or a sense inventory in XML."""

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
    if Path(path).suffix.lower() != ".xml":
        pairs = read_dictionary(path, None, encoding).pairs
        return sorted([*pairs, *((second, first) for first, second in pairs)])
    try:
        root = etree.parse(path, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path} is not well-formed XML: {error}") from error
    found = set()
    for entry in root.iter("ENTRY"):
        head = lemma_in(entry.findtext("LEMMA", ""))
        pos = shared_pos(entry.findtext("POS", ""), [])
        for definition in entry.iter("DEFINITION"):
            for lemma in map(lemma_in, references(definition.text or "", pos)):
                if lemma != head and not (unusable(head, pos) or unusable(lemma, pos)):
                    found.add((make_word(head, pos), make_word(lemma, pos)))
    if not found:
        raise InputError(f"{path}: expected ENTRY elements whose DEFINITION names synonyms")
    return sorted(found)
