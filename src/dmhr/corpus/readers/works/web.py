"""Web pages, e-books and Markdown, which all come down to HTML.

Each library is imported when it is needed, since most corpora need none.
"""

import io
import posixpath
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import pairwise
from typing import Any
from urllib.parse import unquote

from lxml import etree

from dmhr.core.packages import MOST_TEXT_MB, package
from dmhr.core.streams import Member, whole_text
from dmhr.corpus.readers import markup
from dmhr.corpus.readers.text_blocks import TextBlock
from dmhr.errors import InputError

_DEEPEST_MARKDOWN = 40
_FRONT_MATTER = re.compile(r"\A--- *\n(\w+:.*\n)(.*\n){0,50}?--- *\n")


def read_epub(member: Member, encoding: str) -> Iterator[TextBlock]:
    book = zipfile.ZipFile(package(member))
    container = etree.fromstring(book.read("META-INF/container.xml"))
    root = container.find(".//{*}rootfile").get("full-path")
    contents = etree.fromstring(book.read(root))
    files = {item.get("id"): item.get("href") for item in contents.iter("{*}item")}
    reading_order = [files[item.get("idref")] for item in contents.iter("{*}itemref")]
    for chapter in dict.fromkeys(reading_order):
        path = posixpath.normpath(posixpath.join(posixpath.dirname(root), unquote(chapter)))
        yield TextBlock("", is_heading=True)  # a new file may start a new document
        if data := book.read(path):
            yield from markup.paragraphs(markup.parsed(data.decode(_declared_encoding(data))))


def _declared_encoding(xhtml: bytes) -> str:
    tree = etree.parse(io.BytesIO(xhtml), etree.XMLParser(recover=True, resolve_entities=False))
    return tree.docinfo.encoding


def read_html(member: Member, encoding: str) -> Iterator[TextBlock]:
    # The import warns about proxies, for downloads that we never make.
    with warnings.catch_warnings(action="ignore"):
        import trafilatura

    page = markup.parsed(whole_text(member, encoding, MOST_TEXT_MB))
    # On a short page, the library falls back on all its text.
    etree.strip_elements(page, "nav", "footer", "aside", with_tail=False)
    asides = markup.take_asides(page)
    for element in page.iter():
        if element.text:
            element.text = re.sub(r"\s+", " ", element.text)
        if element.tail:
            element.tail = re.sub(r"\s+", " ", element.tail)
    article = trafilatura.extract(page, output_format="html", include_comments=False, fast=True)
    yield from markup.paragraphs(markup.parsed(article or ""))
    yield from asides


def read_markdown(member: Member, encoding: str) -> list[TextBlock]:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin

    source = _FRONT_MATTER.sub("", whole_text(member, encoding, MOST_TEXT_MB))
    # The parser silently leaves out what is beyond its own limit, so that lies past ours.
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST_MARKDOWN + 2})
    parser.enable(["table", "strikethrough"]).use(footnote_plugin, always_match_refs=True)
    environment: dict[str, Any] = {}
    tokens = parser.parse(source, environment)
    if any(token.level > _DEEPEST_MARKDOWN for token in tokens):
        raise InputError(
            f"{member.where}: lists or quotes are nested more than {_DEEPEST_MARKDOWN} deep"
        )
    for place, (opening, content) in enumerate(pairwise(tokens)):
        if opening.type == "paragraph_open" and content.children:
            _retag_paragraph(opening, content.children, closing=tokens[place + 2])
    return markup.paragraphs(
        markup.parsed(parser.renderer.render(tokens, parser.options, environment))
    )


def _retag_paragraph(opening: Any, inline_tokens: list[Any], closing: Any) -> None:
    """One link to a place in the file is a line of contents. One emphasis is a heading."""
    parts = [part for part in inline_tokens if part.type != "text" or part.content]
    is_one_span = parts and parts[-1].nesting < 0 and all(part.level > 0 for part in parts[1:-1])
    if not is_one_span:
        return
    if parts[0].type == "link_open" and parts[0].attrs["href"].startswith("#"):
        opening.attrs["class"] = "toc"
    elif parts[0].type in ("strong_open", "em_open"):
        opening.tag = closing.tag = "h6"
    else:
        return
    opening.hidden = closing.hidden = False  # a list's items have no tags of paragraphs otherwise
