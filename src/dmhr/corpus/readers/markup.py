"""The paragraphs of HTML."""

import re

import lxml.html
from lxml import etree

from dmhr.corpus.readers.text_blocks import TextBlock, aside, is_note_mark, when_raised

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = (
    *("p", "div", "blockquote", "address", "center", "hr", "figure", "figcaption"),
    *("main", "section", "article", "aside", "header", "footer", "hgroup", "details", "summary"),
    *("ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "tr", "td", "th", "legend"),
)
_NOT_TEXT = ("head", "script", "style", "nav", "noscript", "template", "pre", "svg", "rt", "rp")
_CONTROLS = ("button", "select", "textarea")
# Words in an element's `epub:type`, `role` or `class`.
_MARK_ROLES = {"noteref", "backlink", "pagebreak", "pagenum", "mw-editsection"}
_ASIDE_ROLES = {"toc", "references"} | {
    f"{kind}note{ending}" for kind in ("foot", "end", "rear") for ending in ("", "s")
}
_NOTE_ID = re.compile(r"(ftn|edn|sdfootnote|sdendnote)\d+")  # as Word and LibreOffice export them
_HIDING_STYLE = re.compile(r"display:\s*none|visibility:\s*hidden", re.IGNORECASE)
_RAISING_STYLE = re.compile(r"vertical-align:\s*super", re.IGNORECASE)
_LONGEST_PAGE_NUMBER = 20  # characters; an element that has more only starts a page
# Characters for private use, which mark places in the text while the tags are taken away.
_BLOCK_EDGE = "\ue000"
_HEADING_START = "\ue001"


def parsed(markup: str) -> etree._Element:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    # The added tag lets an empty page be parsed.
    root = lxml.html.document_fromstring(markup.encode(errors="replace") + b"<p>", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise ValueError("elements are nested more than 256 deep")
    return root


def take_asides(root: etree._Element) -> list[TextBlock]:
    """Removes all that is not running text. Returns the notes and the hidden text."""
    etree.strip_elements(root, *_NOT_TEXT, *_CONTROLS, with_tail=False)
    asides = []
    walk = etree.iterwalk(root, events=("start",))
    unwanted = []
    for _, element in walk:
        if element.tag in ("html", "body") or not (element.attrib or element.tag == "sup"):
            continue
        roles = _roles(element)
        if _is_mark(element, roles):
            unwanted.append(element)
            walk.skip_subtree()
        elif _is_aside(element, roles):
            asides.append(aside(" ".join(element.itertext())))
            unwanted.append(element)
            walk.skip_subtree()
        elif element.tag == "sup" or _RAISING_STYLE.search(element.get("style", "")):
            text = when_raised(element.text_content(), _text_before(element))
            element[:], element.text, element.tag = [], text, "span"
    for element in unwanted:
        if element.tag in _BLOCKS:
            element.clear(keep_tail=True)  # it still parts the text around it
        else:
            element.drop_tree()
    return asides


def _roles(element: etree._Element) -> set[str]:
    words = " ".join(element.get(name, "") for name in ("epub:type", "role", "class")).split()
    return {word.lower().removeprefix("doc-") for word in words}


def _is_mark(element: etree._Element, roles: set[str]) -> bool:
    """A page's number, or a link to a note. A link in `see article 5` is part of its sentence."""
    if roles & _MARK_ROLES:
        return len(element.text_content().strip()) <= _LONGEST_PAGE_NUMBER
    if element.tag != "a" or "#" not in element.get("href", ""):
        return False
    text = element.text_content().strip()
    stands_as_a_word = text[:1].isdecimal() and _text_before(element)[-1:] in (
        " ",
        "\n",
        "\xa0",
        "(",
    )
    return is_note_mark(text) and not stands_as_a_word


def _is_aside(element: etree._Element, roles: set[str]) -> bool:
    is_hidden = "hidden" in element.attrib or _HIDING_STYLE.search(element.get("style", ""))
    return bool(is_hidden or roles & _ASIDE_ROLES or _NOTE_ID.fullmatch(element.get("id", "")))


def _text_before(element: etree._Element) -> str:
    """The last piece of text before it, within its parent."""
    previous = element.getprevious()
    if previous is None:
        return element.getparent().text or ""
    return previous.tail or previous.text_content()


def paragraphs(root: etree._Element) -> list[TextBlock]:
    asides = take_asides(root)
    for element in root.iter("br", *_BLOCKS, *_HEADINGS):
        edge = " " if element.tag == "br" else _BLOCK_EDGE
        opening = edge + _HEADING_START if element.tag in _HEADINGS else edge
        element.text = opening + (element.text or "")
        element.tail = edge + (element.tail or "")
    blocks = []
    for piece in "".join(root.itertext()).split(_BLOCK_EDGE):
        if words := piece.strip(_HEADING_START).split():
            blocks.append(TextBlock(" ".join(words), _HEADING_START in piece))
    return blocks + asides
