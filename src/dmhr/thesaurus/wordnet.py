"""The dictionary with the accepted additions, as WN-LMF or as OMW's tab format."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from dmhr.core.files import write_text
from dmhr.core.text import lemma_of, pos_of
from dmhr.dictionary.entries import lemma_in, synset_id
from dmhr.dictionary.synonyms import Entry
from dmhr.errors import InputError
from dmhr.thesaurus.decisions import Decision
from dmhr.thesaurus.lexicon import KnownSynsets

_ID = "dmhr-hr"
_DOCTYPE = (
    '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">'
)
_DC = "https://globalwordnet.github.io/schemas/dc/"
_ELEMENTS = {"def": "Definition", "exe": "Example"}


class About(NamedTuple):
    label: str
    url: str
    licence: str

    @classmethod
    def of(cls, first_line: str) -> "About":
        """An OMW file begins with its name, language, address and licence."""
        cells = [cell.strip() for cell in first_line.lstrip("\ufeff").split("\t")]
        if cells[0].startswith("#") and len(cells) >= 4:
            return cls(cells[0].lstrip("# "), cells[2], cells[3])
        return cls("Croatian wordnet", "", "unknown")


def with_additions(lexicon: KnownSynsets, accepted: list[Decision]) -> tuple[list[Entry], int]:
    """All entries, and how many are new. The decisions' words carry their parts of speech."""
    entries = [e._replace(synset=e.synset[:-1] + lexicon.letter(e.synset)) for e in lexicon.entries]
    taken: dict[str, object] = dict.fromkeys(entry.synset for entry in entries)
    added, groups = [], [set(d.words) for d in accepted if not d.synset]
    for _, words, synset in accepted:
        lemmas = sorted(set(map(lemma_of, words)))
        if synset:
            new = [lemma for lemma in lemmas if lemma_in(lemma) not in lexicon.lemmas[synset]]
            added += [Entry(synset[:-1] + lexicon.letter(synset), "lemma", text) for text in new]
        elif not lexicon.has_synset(words) and not any(set(words) < group for group in groups):
            name = synset_id("9", pos_of(words[0]).lower(), lemmas, taken)
            added += [Entry(name, "lemma", lemma) for lemma in lemmas]
    return sorted(dict.fromkeys(entries + added), key=lambda entry: entry.synset), len(added)


def write_wordnet(entries: list[Entry], about: About, path: Path) -> None:
    if path.suffix.lower() == ".xml":
        _write_lmf(entries, about, path)
    elif path.suffix.lower() in (".tab", ".tsv"):
        _write_tab(entries, about, path)
    else:
        raise InputError(f"{path}: end the name in .xml for WN-LMF, or in .tab for OMW's format")


def _write_tab(entries: list[Entry], about: About, path: Path) -> None:
    lines = [f"# {about.label}\thrv\t{about.url}\t{about.licence}"]
    numbers: Counter[tuple[str, str]] = Counter()
    for synset, kind, text in entries:
        number = "" if kind == "lemma" else f"{numbers[synset, kind]}\t"
        numbers[synset, kind] += 1
        lines.append(f"{synset}\thrv:{kind}\t{number}{' '.join(text.split())}")
    write_text(path, "\n".join(lines) + "\n")


def _write_lmf(entries: list[Entry], about: About, path: Path) -> None:
    root = etree.Element("LexicalResource", nsmap={"dc": _DC})
    facts = {"id": _ID, "label": about.label, "language": "hr", "email": "", "version": "1"}
    lexicon = etree.SubElement(root, "Lexicon", facts, license=about.licence, url=about.url)
    senses: dict[tuple[str, str], list[str]] = defaultdict(list)
    notes: dict[str, list[Entry]] = {entry.synset: [] for entry in entries}
    for entry in entries:
        if entry.kind == "lemma":
            senses[entry.text, entry.synset[-1]].append(entry.synset)
        else:
            notes[entry.synset].append(entry)
    for number, ((text, pos), synsets) in enumerate(sorted(senses.items()), 1):
        word = etree.SubElement(lexicon, "LexicalEntry", id=f"{_ID}-w{number}")
        etree.SubElement(word, "Lemma", writtenForm=text, partOfSpeech=pos)
        for synset in synsets:
            etree.SubElement(
                word, "Sense", id=f"{_ID}-w{number}-{synset}", synset=f"{_ID}-{synset}"
            )
    for synset, own in notes.items():
        node = etree.SubElement(
            lexicon, "Synset", id=f"{_ID}-{synset}", ili="", partOfSpeech=synset[-1]
        )
        for _, kind, text in sorted(own, key=lambda entry: entry.kind != "def"):
            etree.SubElement(node, _ELEMENTS.get(kind, "Example")).text = text
    # Readers compare the first two lines letter for letter.
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n{_DOCTYPE}\n'
    write_text(path, head + etree.tostring(root, encoding="unicode", pretty_print=True))
