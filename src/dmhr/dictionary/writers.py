"""Writing a dictionary's entries as WN-LMF, or in the Open Multilingual Wordnet's tab format."""

from collections import Counter, defaultdict
from pathlib import Path

from lxml import etree

from dmhr.core.files import write_text
from dmhr.dictionary.model import DEFINITION, HEADWORD, LEMMA, About, Entry
from dmhr.errors import InputError

_LEXICON_ID = "dmhr-hr"
# Readers of WN-LMF compare the first two lines letter for letter.
_LMF_START = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
)
_DUBLIN_CORE = "https://globalwordnet.github.io/schemas/dc/"


def write_wordnet(entries: list[Entry], about: About, path: Path) -> None:
    entries = [entry for entry in entries if entry.kind != HEADWORD]  # a wordnet has none
    if path.suffix.lower() == ".xml":
        write_text(path, _as_lmf(entries, about))
    elif path.suffix.lower() in (".tab", ".tsv"):
        write_text(path, _as_tab(entries, about))
    else:
        raise InputError(f"{path}: end the name in .xml for WN-LMF, or in .tab for OMW's format")


def _as_tab(entries: list[Entry], about: About) -> str:
    lines = [f"# {about.label}\thrv\t{about.url}\t{about.licence}\n"]
    written: Counter[tuple[str, str]] = Counter()
    for synset, kind, text in entries:
        cells = [synset, f"hrv:{kind}"]
        if kind != LEMMA:  # a synset's definitions are numbered, and so are its examples
            cells.append(str(written[synset, kind]))
            written[synset, kind] += 1
        cells.append(" ".join(text.split()))
        lines.append("\t".join(cells) + "\n")
    return "".join(lines)


def _as_lmf(entries: list[Entry], about: About) -> str:
    root = etree.Element("LexicalResource", nsmap={"dc": _DUBLIN_CORE})
    lexicon = etree.SubElement(
        root,
        "Lexicon",
        id=_LEXICON_ID,
        label=about.label,
        language="hr",
        email="",
        version="1",
        license=about.licence,
        url=about.url,
    )
    _add_words(lexicon, entries)
    _add_synsets(lexicon, entries)
    return _LMF_START + etree.tostring(root, encoding="unicode", pretty_print=True)


def _add_words(lexicon: etree._Element, entries: list[Entry]) -> None:
    synsets_by_word: dict[tuple[str, str], list[str]] = defaultdict(list)
    for entry in entries:
        if entry.kind == LEMMA:
            synsets_by_word[entry.text, entry.synset[-1]].append(entry.synset)
    for number, (text, letter) in enumerate(sorted(synsets_by_word), 1):
        word_id = f"{_LEXICON_ID}-w{number}"
        word = etree.SubElement(lexicon, "LexicalEntry", id=word_id)
        etree.SubElement(word, "Lemma", writtenForm=text, partOfSpeech=letter)
        for synset in synsets_by_word[text, letter]:
            etree.SubElement(
                word, "Sense", id=f"{word_id}-{synset}", synset=f"{_LEXICON_ID}-{synset}"
            )


def _add_synsets(lexicon: etree._Element, entries: list[Entry]) -> None:
    by_synset: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_synset[entry.synset].append(entry)
    for synset, facts in by_synset.items():
        node = etree.SubElement(
            lexicon, "Synset", id=f"{_LEXICON_ID}-{synset}", ili="", partOfSpeech=synset[-1]
        )
        # The format wants definitions before examples.
        for entry in facts:
            if entry.kind == DEFINITION:
                etree.SubElement(node, "Definition").text = entry.text
        for entry in facts:
            if entry.kind not in (LEMMA, DEFINITION):
                etree.SubElement(node, "Example").text = entry.text
