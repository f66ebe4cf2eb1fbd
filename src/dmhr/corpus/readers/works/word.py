"""Word's docx, in its usual and its Strict form, which differ in their namespaces.

Only the parts with text are opened, so a broken link or picture does not matter.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from lxml import etree

from dmhr.core.packages import package
from dmhr.core.streams import Member
from dmhr.corpus.readers.text_blocks import TextBlock, aside, when_raised

# Word's elements that stand for a character.
_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_SWITCHED_OFF = ("0", "false", "off")
# A style's name is English in every language of Word, while its id is translated.
_HEADING_STYLE = re.compile("heading|naslov|title$", re.IGNORECASE)
_CONTENTS_STYLE = re.compile(r"toc ?(\d|heading)|table ?of ?figures", re.IGNORECASE)


class _Look(NamedTuple):
    is_hidden: bool
    is_raised: bool


def read_docx(member: Member, encoding: str) -> Iterator[TextBlock]:
    archive = zipfile.ZipFile(package(member))
    relations = etree.fromstring(archive.read("_rels/.rels"))
    (main,) = [link.get("Target") for link in relations if link.get("Type").endswith("Document")]
    main = posixpath.normpath(main).lstrip("/")

    def part_beside_main(name: str) -> etree._Element:
        path = posixpath.join(posixpath.dirname(main), name)
        return etree.fromstring(archive.read(path) if path in archive.namelist() else "<none/>")

    document = _WordDocument(etree.fromstring(archive.read(main)), part_beside_main("styles.xml"))
    yield from document.blocks()
    for note in [*part_beside_main("footnotes.xml"), *part_beside_main("endnotes.xml")]:
        yield aside("".join(note.itertext("{*}t", with_tail=False)))


class _WordDocument:
    def __init__(self, root: etree._Element, styles: etree._Element) -> None:
        self._root = root
        self._namespace = f"{{{etree.QName(root).namespace}}}"
        if root.tag != self._named("document"):
            raise ValueError("it is not a Word document")
        self._characters = {self._named(tag): text for tag, text in _CHARACTERS.items()}
        self._styles = {
            style.get(self._named("styleId")): style for style in styles.iter(self._named("style"))
        }

    def _named(self, name: str) -> str:
        return self._namespace + name

    def _setting(self, element: etree._Element | None, *path: str, key: str = "val") -> str | None:
        """None if it is not there, and empty if it has no value."""
        for name in path:
            if element is not None:
                element = next(element.iterchildren(self._named(name)), None)
        return None if element is None else element.get(self._named(key), "")

    def blocks(self) -> Iterator[TextBlock]:
        # Text boxes are stored twice, and moved text in both its places.
        etree.strip_elements(self._root, "{*}Fallback", self._named("moveFrom"), with_tail=False)
        in_contents = self._paragraphs_of_contents()
        initial = ""  # a dropped capital is stored as a paragraph of its own
        for paragraph in self._root.iter(self._named("p")):
            style_id = self._setting(paragraph, "pPr", "pStyle") or ""
            style_name = self._setting(self._styles.get(style_id), "name") or style_id
            text, hidden = self._shown_and_hidden(paragraph, self._styles.get(style_id))
            if self._setting(paragraph, "pPr", "framePr", key="dropCap") in ("drop", "margin"):
                initial = text
            elif paragraph in in_contents or _CONTENTS_STYLE.match(style_name):
                yield aside(text)
            else:
                yield TextBlock(initial + text, bool(_HEADING_STYLE.match(style_name)))
                initial = ""
            yield aside(hidden)

    def _paragraphs_of_contents(self) -> set[etree._Element]:
        paragraphs: set[etree._Element] = set()
        for control in self._root.iter(self._named("sdt")):
            if (
                self._setting(control, "sdtPr", "docPartObj", "docPartGallery")
                == "Table of Contents"
            ):
                paragraphs.update(control.iter(self._named("p")))
        return paragraphs

    def _shown_and_hidden(
        self, paragraph: etree._Element, style: etree._Element | None
    ) -> tuple[str, str]:
        # The runs of a text box belong to its own paragraphs.
        runs = (
            run
            for run in paragraph.iter(self._named("r"))
            if next(run.iterancestors(self._named("p"))) is paragraph
        )
        shown = hidden = ""
        for look, alike in groupby(runs, lambda run: self._look(run, style)):
            text = "".join(map(self._text, alike))
            if look.is_hidden:
                hidden += text
            else:
                shown += when_raised(text, shown) if look.is_raised else text
        return shown, hidden

    def _text(self, run: etree._Element) -> str:
        pieces = run.iterchildren(self._named("t"), *self._characters)
        return "".join(self._characters.get(piece.tag) or piece.text or "" for piece in pieces)

    def _look(self, run: etree._Element, paragraph_style: etree._Element | None) -> _Look:
        character_style = self._styles.get(self._setting(run, "rPr", "rStyle"))

        def in_force(name: str) -> str | None:
            for holder in (run, character_style, paragraph_style):
                if (value := self._setting(holder, "rPr", name)) is not None:
                    return value
            return None

        return _Look(
            is_hidden=in_force("vanish") not in (None, *_SWITCHED_OFF),
            is_raised=in_force("vertAlign") == "superscript",
        )
