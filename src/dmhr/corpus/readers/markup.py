"""The paragraphs of HTML."""

from typing import NamedTuple

import lxml.html
from lxml import etree

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = ("p", "div", "li", "dt", "dd", "tr", "td", "th", "blockquote", "section", "article")
_NOT_TEXT = ("head", "script", "style", "nav", "noscript", "template", "pre", "form", "svg")
# Characters for private use, which mark places in the text while the tags are taken away.
_BLOCK_EDGE = "\ue000"
_HEADING_START = "\ue001"


class TextBlock(NamedTuple):
    """A paragraph or a heading."""

    text: str
    is_heading: bool = False


def parsed(markup: str) -> etree._Element:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    # The added tag lets an empty page be parsed.
    root = lxml.html.document_fromstring(markup.encode(errors="replace") + b"<p>", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise ValueError("elements are nested more than 256 deep")
    return root


def paragraphs(root: etree._Element) -> list[TextBlock]:
    etree.strip_elements(root, *_NOT_TEXT, with_tail=False)
    for element in root.iter("br", *_BLOCKS, *_HEADINGS):
        edge = " " if element.tag == "br" else _BLOCK_EDGE
        opening = edge + _HEADING_START if element.tag in _HEADINGS else edge
        element.text = opening + (element.text or "")
        element.tail = edge + (element.tail or "")
    blocks = []
    for piece in "".join(root.itertext()).split(_BLOCK_EDGE):
        if words := piece.strip(_HEADING_START).split():
            blocks.append(TextBlock(" ".join(words), _HEADING_START in piece))
    return blocks
