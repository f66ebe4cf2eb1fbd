"""The paragraphs of HTML."""

import lxml.html
from lxml import etree

_BLOCKS = [
    "p",
    "div",
    "li",
    "dt",
    "dd",
    "td",
    "th",
    "blockquote",
    "section",
    "article",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "tr",
]
_NOT_TEXT = ("head", "script", "style", "nav", "noscript", "template", "pre", "form", "svg")
_END, _HEADING = "\ue000\ue001"
Text = tuple[str, bool]  # a paragraph, and whether it is a heading


def parsed(markup: str) -> etree._Element:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = lxml.html.document_fromstring(markup.encode(errors="replace") + b"<p>", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise ValueError("elements are nested more than 256 deep")
    return root


def paragraphs(root: etree._Element) -> list[Text]:
    etree.strip_elements(root, *_NOT_TEXT, with_tail=False)
    for element in root.iter("br", *_BLOCKS):
        edge = " " if element.tag == "br" else _END
        element.text = edge + _HEADING * (element.tag[0] == "h") + (element.text or "")
        element.tail = edge + (element.tail or "")
    found = (
        (text.strip(_HEADING), _HEADING in text) for text in "".join(root.itertext()).split(_END)
    )
    return [(" ".join(text.split()), heading) for text, heading in found if text.strip()]
