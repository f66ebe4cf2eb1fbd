"""A WN-LMF file: its Croatian lexicons, their synsets and their senses."""

import re
from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple, TypeAlias

from lxml import etree

from dmhr.core.files import StrPath
from dmhr.core.packages import as_format
from dmhr.dictionary.entries import READ_SYNSET, plain_id, synset_id
from dmhr.errors import InputError

Element: TypeAlias = etree._Element

DEFAULT_VERSION = "1.1"
_FIRST_VERSION = "1.0"
_DUBLIN_CORE = "https://globalwordnet.github.io/schemas/dc/"
_FIRST_DUBLIN_CORE = "http://purl.org/dc/elements/1.1/"
_SCHEMA = re.compile(r"https?://globalwordnet\.github\.io/schemas/WN-LMF-(\d\.\d+)\.dtd")
_PRINCETON_ENDING = re.compile(r"\d{8}-[nvasrxu]$")
_WORDNET_LETTERS = ("n", "v", "a", "s", "r")
_CROATIAN = re.compile(r"hrv?\b", re.IGNORECASE)


class Sense(NamedTuple):
    element: Element
    lemma: Element | None  # None if the sense's entry is in another file

    @property
    def text(self) -> str:
        return "" if self.lemma is None else tidy(self.lemma.get("writtenForm"))


def tidy(text: str | None) -> str:
    return " ".join((text or "").split())


class LmfDocument:
    def __init__(self, root: Element, version: str) -> None:
        self.root, self.version = root, version

    @classmethod
    def empty(cls, version: str = DEFAULT_VERSION) -> "LmfDocument":
        return cls(etree.Element("LexicalResource", nsmap={"dc": _DUBLIN_CORE}), version)

    @classmethod
    def parse(cls, content: bytes, path: StrPath) -> "LmfDocument":
        with as_format(str(path), "XML"):
            root = etree.fromstring(content, etree.XMLParser(resolve_entities="internal"))
        if schema := _SCHEMA.fullmatch(root.getroottree().docinfo.system_url or ""):
            version = schema[1]
        else:
            is_first = root.nsmap.get("dc") == _FIRST_DUBLIN_CORE
            version = _FIRST_VERSION if is_first else DEFAULT_VERSION
        document = cls(root, version)
        if not document.lexicons:
            raise InputError(f"{path}: expected WN-LMF with a <Lexicon>, or a CSV table")
        document._require_sound(path)
        return document

    def _require_sound(self, path: StrPath) -> None:
        """Refuse what would join or lose words unnoticed."""
        needed = {"Synset": "id", "Sense": "synset", "Lemma": "writtenForm"}
        for lexicon in self.lexicons:
            for element in lexicon.iter(*needed):
                if not element.get(needed[element.tag]):
                    raise InputError(
                        f"{path}, line {element.sourceline}: "
                        f"this <{element.tag}> has no `{needed[element.tag]}`"
                    )
            for entry in lexicon.xpath("LexicalEntry[not(Lemma)]"):
                raise InputError(f"{path}, line {entry.sourceline}: this entry has no <Lemma>")
            for owners_id, times in Counter(lexicon.xpath("Synset/@id")).items():
                if times > 1:
                    raise InputError(f"{path}: {times} synsets have the id {owners_id}")

    @property
    def dublin_core(self) -> str:
        """The namespace of attributes such as `dc:contributor`."""
        by_version = _FIRST_DUBLIN_CORE if self.version == _FIRST_VERSION else _DUBLIN_CORE
        return self.root.nsmap.get("dc", by_version)

    @cached_property
    def lexicons(self) -> list[Element]:
        """The Croatian ones, or else the first, with their extensions. The main one is first."""
        bases, extensions = self.root.findall("Lexicon"), self.root.findall("LexiconExtension")
        everything = bases + extensions
        chosen = list(filter(is_croatian, everything)) or everything[:1]
        for extension in extensions:
            extended = extension.xpath("string(Extends/@id | Extends/@ref)")
            same_language = [
                lexicon.get("id")
                for lexicon in chosen
                if lexicon.get("language") == extension.get("language")
            ]
            if extension not in chosen and extended in same_language:
                chosen.append(extension)
        return chosen

    @cached_property
    def synsets(self) -> dict[str, Element]:
        """By the owner's id. A sense may point to a synset of another language's lexicon."""
        elements = {synset.get("id"): synset for synset in self.root.iterfind("*/Synset")}
        for lexicon in self.lexicons:
            elements |= {synset.get("id"): synset for synset in lexicon.iterfind("Synset")}
        return elements

    @cached_property
    def senses(self) -> dict[str, list[Sense]]:
        """Those of each of our synsets, by the owner's id, in the order of its `members`."""
        lemmas = {
            entry.get("id"): entry.find("Lemma") for entry in self.root.iterfind("*/LexicalEntry")
        }
        senses: dict[str, list[Sense]] = defaultdict(list)
        for lexicon in self.lexicons:
            for synset in lexicon.iterfind("Synset"):
                senses.setdefault(synset.get("id"), [])
            for entry in lexicon.iterchildren("LexicalEntry", "ExternalLexicalEntry"):
                is_external = entry.tag == "ExternalLexicalEntry"
                lemma = lemmas.get(entry.get("id")) if is_external else entry.find("Lemma")
                for sense in entry.iterfind("Sense"):
                    senses[sense.get("synset")].append(Sense(sense, lemma))
        return {synset: self._in_stated_order(synset, senses[synset]) for synset in senses}

    def _in_stated_order(self, owners_id: str, senses: list[Sense]) -> list[Sense]:
        synset = self.synsets.get(owners_id)
        stated = [] if synset is None else synset.get("members", "").split()
        places = {sense_id: place for place, sense_id in enumerate(stated)}
        return sorted(senses, key=lambda sense: places.get(sense.element.get("id"), len(places)))

    def part_of_speech(self, owners_id: str) -> str | None:
        """The synset's, or where it states none, that of its first member."""
        stating = [self.synsets.get(owners_id), *(sense.lemma for sense in self.senses[owners_id])]
        stated = (element.get("partOfSpeech") for element in stating if element is not None)
        return next(filter(None, stated), None)

    @cached_property
    def short_ids(self) -> dict[str, str]:
        """For each of the owner's ids, one such as `00001740-n`. Stored decisions name these.

        It is the number that the id ends in, unless it has none or another id ends in it too.
        """
        endings = {
            owners_id: plain_id(ending[0])
            for owners_id in self.senses
            if (ending := _PRINCETON_ENDING.search(owners_id))
        }
        uses = Counter(endings.values())
        taken: dict[str, object] = dict.fromkeys(uses)
        short_ids = {}
        for owners_id in self.senses:
            if owners_id in endings and uses[endings[owners_id]] == 1:
                short_ids[owners_id] = endings[owners_id]
            else:
                stated = self.part_of_speech(owners_id) or ""
                letter = stated.replace("s", "a") if stated in _WORDNET_LETTERS else "x"
                short_ids[owners_id] = synset_id(READ_SYNSET, letter, owners_id, taken)
        return short_ids

    def text(self) -> str:
        """Readers of WN-LMF compare the first two lines letter for letter."""
        schema = f"http://globalwordnet.github.io/schemas/WN-LMF-{self.version}.dtd"
        lines = [
            '<?xml version="1.0" encoding="UTF-8"?>',
            f'<!DOCTYPE LexicalResource SYSTEM "{schema}">',
        ]
        comments_before = list(self.root.itersiblings(preceding=True))[::-1]
        for node in [*comments_before, self.root, *self.root.itersiblings()]:
            lines.append(etree.tostring(node, encoding="unicode"))
        return "\n".join(lines) + "\n"


def is_croatian(element: Element) -> bool:
    return bool(_CROATIAN.match(element.get("language", "")))
