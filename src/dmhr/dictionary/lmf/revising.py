"""Adding a revision to a WN-LMF document, or writing its additions as a lexicon extension."""

from collections import defaultdict
from itertools import takewhile

from lxml import etree

from dmhr.config.fingerprints import digest
from dmhr.dictionary.lmf.document import DEFAULT_VERSION, Element, LmfDocument, Sense, tidy
from dmhr.dictionary.revision import AddedText, Correction, Credit, Hypernym, NewSynset, Revision

# The format fixes the order of children: a new one goes before the first of these.
_COMES_BEFORE = {
    "Sense": ("SyntacticBehaviour",),
    "Definition": ("Definition", "ILIDefinition", "SynsetRelation", "Example"),
    "SynsetRelation": ("Example",),
}
_AFTER_ENTRIES = ("Synset", "ExternalSynset", "SyntacticBehaviour")
# The attributes that list the ids of senses.
_LISTS_OF_SENSES = ("members", "senses", "sourceSense")
_VERSION_WITH_REF = "1.4"  # from which `Extends` names its lexicon under `ref`


class LmfReviser:
    """Changes the document in place. A synset's new words go in the lexicon that has the synset."""

    def __init__(self, document: LmfDocument) -> None:
        self._base = document
        self.output = document
        self._owners_ids = {short: owners for owners, short in document.short_ids.items()}
        self._taken_ids = set(document.root.xpath("//@id"))
        self._extended_entries = set(document.root.xpath("*/ExternalLexicalEntry/@id"))
        self._after_entries: dict[Element, Element | None] = {}  # for each lexicon
        self._new_synsets: dict[str, Element] = {}
        self._entries: dict[tuple[str, str], list[Element]] = defaultdict(list)
        for lexicon in document.lexicons:
            for lemma in lexicon.iterfind("LexicalEntry/Lemma"):
                word = _word(lemma.get("writtenForm"), lemma.get("partOfSpeech", ""))
                self._entries[word].append(lemma.getparent())

    def apply(self, revision: Revision) -> LmfDocument:
        self._correct(revision.corrections)
        for synset in revision.synsets:
            self._add_synset(synset)
        for member in revision.members:
            self._add_member(member)
        for gloss in revision.glosses:
            self._add_gloss(gloss)
        for hypernym in revision.hypernyms:
            self._add_hypernym(hypernym)
        if revision != Revision():
            namespaces = {"dc": self.output.dublin_core}
            declared = [prefix for prefix in self.output.root.nsmap if prefix]
            etree.cleanup_namespaces(self.output.root, namespaces, ["dc", *declared])
        return self.output

    # Where things go. An extension answers these differently.

    def _lexicon_for(self, synset: str | None) -> Element:
        element = self._base.synsets.get(self._owners_ids.get(synset or "", ""))
        if element is not None and element.getparent() in self._base.lexicons:
            return element.getparent()
        return self._base.lexicons[0]

    def _existing_entry(self, word: tuple[str, str], lexicon: Element) -> Element | None:
        return next((entry for entry in self._entries[word] if entry.getparent() is lexicon), None)

    def _existing_synset(self, owners_id: str) -> Element | None:
        return self._base.synsets.get(owners_id)

    # Additions

    def _synset(self, synset: str) -> Element | None:
        """None for one that the file points to, but does not have."""
        if synset in self._new_synsets:
            return self._new_synsets[synset]
        return self._existing_synset(self._owners_ids[synset])

    def _add_to_lexicon(self, lexicon: Element, tag: str, **attributes: str) -> Element:
        """An entry or a synset. A lexicon is too long to be searched for each one's place."""
        element = etree.Element(tag, attributes)
        if tag.endswith("LexicalEntry"):
            if self._after_entries.get(lexicon) is None:
                self._after_entries[lexicon] = next(lexicon.iterchildren(*_AFTER_ENTRIES), None)
            following = self._after_entries[lexicon]
        else:
            backwards = lexicon.iterchildren(etree.Element, reversed=True)  # without comments
            frames = takewhile(lambda child: child.tag == "SyntacticBehaviour", backwards)
            following = next(reversed(list(frames)), None)
        _insert(lexicon, element, following)
        return element

    def _fresh_id(self, wanted: str) -> str:
        while wanted in self._taken_ids:
            wanted += "x"
        self._taken_ids.add(wanted)
        return wanted

    def _mark(self, element: Element, credit: Credit) -> None:
        element.set("status", "automatic" if credit.is_automatic else "accepted")
        if credit.is_automatic:
            element.set("confidenceScore", f"{credit.confidence:.2f}")
        if credit.by:
            element.set(f"{{{self.output.dublin_core}}}contributor", credit.by)

    def _add_synset(self, new: NewSynset) -> None:
        lexicon = self._lexicon_for(None)
        owners_id = self._fresh_id(f"{lexicon.get('id')}-{new.synset}")
        element = self._add_to_lexicon(
            lexicon, "Synset", id=owners_id, ili=new.ili, partOfSpeech=new.synset[-1]
        )
        self._mark(element, new.credit)
        self._new_synsets[new.synset], self._owners_ids[new.synset] = element, owners_id

    def _entry(self, text: str, synset: str, credit: Credit) -> Element:
        """The one that holds the word's senses, made if the word is new."""
        lexicon, pos = self._lexicon_for(synset), synset[-1]
        if synset not in self._new_synsets:
            pos = self._base.part_of_speech(self._owners_ids[synset]) or pos
        entry = self._existing_entry(_word(text, pos), lexicon)
        if entry is None:
            entry_id = self._fresh_id(f"{lexicon.get('id')}-w{digest([text, pos], 8)}")
            entry = self._add_to_lexicon(lexicon, "LexicalEntry", id=entry_id)
            etree.SubElement(entry, "Lemma", writtenForm=text, partOfSpeech=pos)
            self._mark(entry, credit)
            self._entries[_word(text, pos)].append(entry)
        return entry

    def _add_member(self, member: AddedText) -> None:
        entry = self._entry(member.text, member.synset, member.credit)
        sense_id = self._fresh_id(f"{entry.get('id')}-{member.synset}")
        sense = _add(entry, "Sense", id=sense_id, synset=self._owners_ids[member.synset])
        self._mark(sense, member.credit)
        synset = self._synset(member.synset)
        if synset is not None:
            synset.attrib.pop("lexicalized", None)  # it has a word now
            if synset.get("members"):
                synset.set("members", f"{synset.get('members')} {sense_id}")

    def _add_gloss(self, gloss: AddedText) -> None:
        """It comes before any earlier definition, since readers show the first."""
        if (synset := self._synset(gloss.synset)) is not None:
            definition = _add(synset, "Definition")
            definition.text = gloss.text
            self._mark(definition, gloss.credit)

    def _add_hypernym(self, hypernym: Hypernym) -> None:
        self._relate(hypernym.synset, "hypernym", hypernym.broader, hypernym.credit)
        self._relate(hypernym.broader, "hyponym", hypernym.synset, hypernym.credit)

    def _relate(self, source: str, relation: str, target: str, credit: Credit) -> None:
        attributes = {"relType": relation, "target": self._owners_ids[target]}
        stated = self._base.synsets.get(self._owners_ids[source])
        query = "SynsetRelation[@relType = $relType and @target = $target]"
        if stated is not None and stated.xpath(query, **attributes):
            return
        if (synset := self._synset(source)) is not None:
            self._mark(_add(synset, "SynsetRelation", **attributes), credit)

    # Corrections

    def _correct(self, corrections: list[Correction]) -> None:
        fixes: dict[Sense, Correction] = {}
        for correction in corrections:
            for sense in self._base.senses[self._owners_ids[correction.synset]]:
                if sense.text == correction.written:
                    fixes[sense] = correction
        spellings = {sense.element: fix.corrected for sense, fix in fixes.items()}
        for sense, fix in fixes.items():
            entry = sense.element.getparent()
            if not fix.corrected:
                entry.remove(sense.element)
            else:
                is_whole_entry = all(
                    spellings.get(other) == fix.corrected for other in entry.iterfind("Sense")
                )
                self._respell(sense, fix, is_whole_entry and entry.tag == "LexicalEntry")
            if entry.find("Sense") is None and entry.find("ExternalSense") is None:
                self._remove_entry(entry)
        if dropped := {sense.element.get("id") for sense in fixes if not fixes[sense].corrected}:
            _forget_senses(self._base.root, dropped)

    def _respell(self, sense: Sense, fix: Correction, is_whole_entry: bool) -> None:
        """The sense keeps its id, examples and relations, and a renamed entry its forms."""
        entry, lemma = sense.element.getparent(), sense.element.getparent().find("Lemma")
        self._mark(sense.element, fix.credit)
        sense.element.set("status", "corrected")
        if is_whole_entry:
            word = _word(fix.corrected, lemma.get("partOfSpeech", ""))
            if not self._entries[word]:
                self._entries[_word(fix.written, lemma.get("partOfSpeech", ""))].remove(entry)
                self._entries[word].append(entry)
                lemma.set("writtenForm", fix.corrected)
        corrected_entry = self._entry(fix.corrected, fix.synset, fix.credit)
        if corrected_entry is not entry:
            _place(corrected_entry, sense.element)

    def _remove_entry(self, entry: Element) -> None:
        """Unless an extension in the file builds on it."""
        if entry.get("id") not in self._extended_entries:
            entry.getparent().remove(entry)


class ExtensionWriter(LmfReviser):
    """Leaves the document alone. Whatever additions refer to in it is declared as external."""

    def __init__(self, document: LmfDocument) -> None:
        super().__init__(document)
        base = document.lexicons[0]
        self.output = LmfDocument.empty(max(document.version, DEFAULT_VERSION))
        self._extension = etree.SubElement(
            self.output.root,
            "LexiconExtension",
            id=f"{base.get('id')}-additions",
            label=f"Additions to {base.get('label')}",
            version="1",
            **{name: base.get(name, "") for name in ("language", "email", "license")},
        )
        naming = "ref" if self.output.version >= _VERSION_WITH_REF else "id"
        extends = {naming: base.get("id", ""), "version": base.get("version", "")}
        etree.SubElement(self._extension, "Extends", extends)
        self._externals: dict[str, Element] = {}

    def apply(self, revision: Revision) -> LmfDocument:
        etree.indent(super().apply(revision).root)
        return self.output

    def _correct(self, corrections: list[Correction]) -> None:
        """An extension can only add."""

    def _lexicon_for(self, synset: str | None) -> Element:
        return self._extension

    def _existing_entry(self, word: tuple[str, str], lexicon: Element) -> Element | None:
        in_base = super()._existing_entry(word, self._base.lexicons[0])
        if in_base is None:
            return super()._existing_entry(word, lexicon)
        return self._external("ExternalLexicalEntry", in_base.get("id"))

    def _existing_synset(self, owners_id: str) -> Element:
        return self._external("ExternalSynset", owners_id)

    def _external(self, tag: str, owners_id: str) -> Element:
        if owners_id not in self._externals:
            self._externals[owners_id] = self._add_to_lexicon(self._extension, tag, id=owners_id)
        return self._externals[owners_id]


def _word(text: str, pos: str) -> tuple[str, str]:
    """A satellite and an adjective that are spelled alike are one word."""
    return tidy(text), pos.replace("s", "a")


def _add(parent: Element, tag: str, **attributes: str) -> Element:
    element = etree.Element(tag, attributes)
    _place(parent, element)
    return element


def _place(parent: Element, element: Element) -> None:
    _insert(parent, element, next(parent.iterchildren(*_COMES_BEFORE[element.tag]), None))


def _insert(parent: Element, element: Element, following: Element | None) -> None:
    if following is None:
        parent.append(element)
    else:
        following.addprevious(element)
    element.tail = "\n"


def _forget_senses(root: Element, dropped: set[str]) -> None:
    """Take out whatever points to these senses."""
    for element in list(root.iter("SenseRelation", "ExternalSense")):
        if element.get("target", element.get("id")) in dropped:
            element.getparent().remove(element)
    for name in _LISTS_OF_SENSES:
        for element in root.xpath(f"//*[@{name}]"):
            listed = element.get(name).split()
            if kept := [sense for sense in listed if sense not in dropped]:
                element.set(name, " ".join(kept))
            elif name == "senses":  # a frame that names no senses would apply to all
                element.getparent().remove(element)
            else:
                del element.attrib[name]
