"""A WN-LMF document for a dictionary that came in another format."""

from collections import defaultdict
from collections.abc import Mapping

from lxml import etree

from dmhr.dictionary.lmf.document import Element, LmfDocument
from dmhr.dictionary.model import DEFINITION, EXAMPLE, GAP, LEMMA, About, Entry

_LEXICON_ID = "dmhr-hr"
# With this wordnet loaded beside ours, `wn` finds the relations of our synsets by their ILI.
_ENGLISH_WORDNET = {"id": "oewn", "version": "2024"}


def as_lmf(entries: list[Entry], about: About, ili_by_synset: Mapping[str, str]) -> LmfDocument:
    document = LmfDocument.empty()
    lexicon = etree.SubElement(
        document.root,
        "Lexicon",
        id=_LEXICON_ID,
        label=about.label,
        language="hr",
        email="",
        version="1",
        license=about.licence,
        url=about.url,
    )
    if ili_by_synset:
        etree.SubElement(lexicon, "Requires", _ENGLISH_WORDNET)
    sense_ids = _add_words(lexicon, entries)
    by_synset: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_synset[entry.synset].append(entry)
    for synset in sorted(by_synset):
        element = _add_synset(lexicon, synset, by_synset[synset], sense_ids)
        element.set("ili", ili_by_synset.get(synset, ""))
    etree.indent(document.root)
    return document


def _add_words(lexicon: Element, entries: list[Entry]) -> dict[Entry, str]:
    """Returns the id of each member's sense."""
    members_by_word: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.kind == LEMMA:
            members_by_word[entry.text, entry.synset[-1]].append(entry)
    sense_ids = {}
    for number, (text, letter) in enumerate(sorted(members_by_word), 1):
        word_id = f"{_LEXICON_ID}-w{number}"
        word = etree.SubElement(lexicon, "LexicalEntry", id=word_id)
        etree.SubElement(word, "Lemma", writtenForm=text, partOfSpeech=letter)
        for member in members_by_word[text, letter]:
            sense_ids[member] = f"{word_id}-{member.synset}"
            synset = f"{_LEXICON_ID}-{member.synset}"
            etree.SubElement(word, "Sense", id=sense_ids[member], synset=synset)
    return sense_ids


def _add_synset(
    lexicon: Element, synset: str, facts: list[Entry], sense_ids: dict[Entry, str]
) -> Element:
    element = etree.SubElement(
        lexicon, "Synset", id=f"{_LEXICON_ID}-{synset}", ili="", partOfSpeech=synset[-1]
    )
    if members := [sense_ids[entry] for entry in facts if entry.kind == LEMMA]:
        element.set("members", " ".join(members))
    if any(entry.kind == GAP for entry in facts):
        element.set("lexicalized", "false")
    for kind, tag in [(DEFINITION, "Definition"), (EXAMPLE, "Example")]:  # in the format's order
        for entry in facts:
            if entry.kind == kind:
                etree.SubElement(element, tag).text = entry.text
    return element
