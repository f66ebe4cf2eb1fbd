"""OpenDocument text, as LibreOffice writes it."""

import re
import zipfile
from collections.abc import Iterator

from lxml import etree

from dmhr.core.packages import package
from dmhr.core.streams import Member
from dmhr.corpus.readers.text_blocks import TextBlock, aside, when_raised

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_DRAWING = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_PARAGRAPH, _HEADING = f"{_TEXT}p", f"{_TEXT}h"
_SPACES = (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break")
_NOT_TEXT = ("{*}annotation", f"{_TEXT}tracked-changes", f"{_TEXT}number", f"{_TEXT}ruby-text")
_ASIDES = {
    f"{_TEXT}{name}"
    for name in (
        "note",
        "hidden-text",
        "table-of-content",
        "illustration-index",
        "table-index",
        "alphabetical-index",
    )
}
_RAISED_POSITION = re.compile("super|[1-9]")


def read_odt(member: Member, encoding: str) -> Iterator[TextBlock]:
    content = etree.fromstring(zipfile.ZipFile(package(member)).read("content.xml"))
    etree.strip_elements(content, *_NOT_TEXT, with_tail=False)
    return _OpenDocument(content).blocks_in(content.find("{*}body"))


class _OpenDocument:
    def __init__(self, content: etree._Element) -> None:
        self._hidden_styles, self._raised_styles = set(), set()
        for properties in content.iter(f"{_STYLE}text-properties"):
            name = properties.getparent().get(f"{_STYLE}name", "")
            if properties.get(f"{_TEXT}display") == "none":
                self._hidden_styles.add(name)
            if _RAISED_POSITION.match(properties.get(f"{_STYLE}text-position", "")):
                self._raised_styles.add(name)

    def blocks_in(self, element: etree._Element) -> Iterator[TextBlock]:
        if self._is_aside(element):
            yield aside(" ".join(element.itertext()))
        elif element.tag in (_PARAGRAPH, _HEADING):
            anchored: list[etree._Element] = []
            yield TextBlock(self._running_text(element, anchored), element.tag == _HEADING)
            for inner in anchored:
                yield from self.blocks_in(inner)
        else:
            for child in element.iterchildren(etree.Element):
                yield from self.blocks_in(child)

    def _is_aside(self, element: etree._Element) -> bool:
        return (
            element.tag in _ASIDES
            or element.get(f"{_TEXT}display") == "none"
            or element.get(f"{_TEXT}style-name") in self._hidden_styles
        )

    def _running_text(self, element: etree._Element, anchored: list[etree._Element]) -> str:
        """Pictures, boxes and asides are no part of the sentence, and are added to `anchored`."""
        text = element.text or ""
        for child in element:
            if not isinstance(child.tag, str):  # a comment
                pass
            elif child.tag in _SPACES:
                text += " "
            elif child.tag.startswith(_DRAWING) or self._is_aside(child):
                anchored.append(child)
            elif child.get(f"{_TEXT}style-name") in self._raised_styles:
                text += when_raised(self._running_text(child, anchored), text)
            else:
                text += self._running_text(child, anchored)
            text += child.tail or ""
        return text
