"""Files that are one work each: from word processors, PDF, e-books, the web, and subtitles.

Each library is imported when it is needed, since most corpora need none.
"""

import gc
import posixpath
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote

from lxml import etree

from dmhr.core.packages import MOST_MB, as_format, package
from dmhr.core.streams import Member, whole, whole_text
from dmhr.corpus.documents import Paragraph
from dmhr.corpus.readers import markup
from dmhr.corpus.readers.markup import TextBlock
from dmhr.corpus.readers.plain import unwrap
from dmhr.errors import InputError, NotCorpus

# A heading starts a new document after this many words, so that a book is its chapters.
_SECTION_WORDS = 1000
_MOST_TEXT_MB = 20
_MOST_PAGES = 10_000
_DEEPEST_MARKDOWN = 40
_EDGE_LINES = 2  # at the top and at the bottom of a page, where headers and footers stand
_FEWEST_FURNISHED_PAGES = 3
_FRONT_MATTER = re.compile(r"\A--- *\n(\w+:.*\n)(.*\n){0,50}?--- *\n")
_CUE_ENDS_SENTENCE = re.compile(r"(?<!\.)[.!?]\W*$")
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Word's elements that stand for a character.
_WORD_MARKS = {
    f"{_WORD}tab": " ",
    f"{_WORD}br": " ",
    f"{_WORD}cr": " ",
    f"{_WORD}noBreakHyphen": "-",
}


def read_document(member: Member, name: str, kind: str, encoding: str) -> Iterator[Paragraph]:
    number, words = 1, 0
    gc.disable()  # it would walk a parser's growing tree again and again
    try:
        with as_format(member.where, kind):
            blocks = list(READERS[kind](member, encoding))
    finally:
        gc.enable()
    for text, is_heading in blocks:
        if is_heading and words >= _SECTION_WORDS:
            number, words = number + 1, 0
        if text.strip():
            words += text.count(" ") + 1
            yield Paragraph(f"{name}/{number}", "", text)


def _docx(member: Member, encoding: str) -> Iterator[TextBlock]:
    import docx

    body = docx.Document(package(member)).element.body
    # Text boxes are stored twice, and moved text in both its places.
    etree.strip_elements(body, "{*}Fallback", f"{_WORD}moveFrom", with_tail=False)
    for paragraph in body.iter(f"{_WORD}p"):
        pieces = [
            _WORD_MARKS.get(node.tag) or node.text or ""
            for node in paragraph.iter(f"{_WORD}t", *_WORD_MARKS)
            if next(node.iterancestors(f"{_WORD}p")) is paragraph
        ]
        is_heading = (paragraph.style or "").startswith(("Heading", "Naslov"))
        yield TextBlock("".join(pieces), is_heading)


def _odt(member: Member, encoding: str) -> Iterator[TextBlock]:
    import odfdo

    body = odfdo.Document(package(member)).body
    for aside in body.get_elements(".//text:note|.//office:annotation|.//text:tracked-changes"):
        aside.delete()
    for paragraph in body.get_elements("(.//text:p|.//text:h)[not(ancestor::text:p)]"):
        for link in paragraph.get_elements(".//text:a"):
            link.tag = "text:span"  # a link would be shown with its address
        yield TextBlock(paragraph.inner_text, is_heading=paragraph.tag == "text:h")


def _pdf(member: Member, encoding: str) -> Iterator[TextBlock]:
    import pypdfium2

    document = pypdfium2.PdfDocument(whole(member, MOST_MB))
    if len(document) > _MOST_PAGES:
        raise InputError(f"{member.where} is over the limit of {_MOST_PAGES:,} pages")
    # PDFium marks a hyphen at the end of a line, and joins the lines.
    texts = (
        re.sub("[\x02\ufffe]", "-\n", page.get_textpage().get_text_range()) for page in document
    )
    lines = _without_furniture([text.strip().splitlines() for text in texts])
    if not any(map(str.strip, lines)):
        raise NotCorpus(f"{member.where} has no text, as a scan has none: run OCR on it first")
    return map(TextBlock, unwrap(lines))


def _without_furniture(pages: list[list[str]]) -> list[str]:
    """Page numbers, and lines that stand at the edge of many pages, would split sentences."""

    def letters(line: str) -> str:
        return re.sub(r"[\d\W]+", "", line)

    pages_with: Counter[str] = Counter()
    for page in pages:
        edges = page[:_EDGE_LINES] + page[-_EDGE_LINES:]
        pages_with.update(set(map(letters, edges)))
    many = max(_FEWEST_FURNISHED_PAGES, len(pages) / 3)
    furniture = {text for text, count in pages_with.items() if count >= many}
    furniture.add("")  # all that is left of a page number
    kept = []
    for page in pages:
        for place, line in enumerate(page):
            in_body = _EDGE_LINES <= place < len(page) - _EDGE_LINES
            if in_body or letters(line) not in furniture:
                kept.append(line)
    return kept


def _epub(member: Member, encoding: str) -> Iterator[TextBlock]:
    book = zipfile.ZipFile(package(member))
    container = etree.fromstring(book.read("META-INF/container.xml"))
    root = container.find(".//{*}rootfile").get("full-path")
    contents = etree.fromstring(book.read(root))
    files = {item.get("id"): item.get("href") for item in contents.iter("{*}item")}
    reading_order = [files[item.get("idref")] for item in contents.iter("{*}itemref")]
    for chapter in dict.fromkeys(reading_order):
        path = posixpath.normpath(posixpath.join(posixpath.dirname(root), unquote(chapter)))
        yield TextBlock("", is_heading=True)  # a new file may start a new document
        yield from markup.paragraphs(markup.parsed(book.read(path).decode()))


def _html(member: Member, encoding: str) -> Iterator[TextBlock]:
    # The import warns about proxies, for downloads that we never make.
    with warnings.catch_warnings(action="ignore"):
        import trafilatura

    page = markup.parsed(whole_text(member, encoding, _MOST_TEXT_MB))
    # On a short page, the library falls back on all its text.
    etree.strip_elements(page, "nav", "footer", "aside", "script", "style", with_tail=False)
    for element in page.iter():
        if element.text:
            element.text = re.sub(r"\s+", " ", element.text)
        if element.tail:
            element.tail = re.sub(r"\s+", " ", element.tail)
    article = trafilatura.extract(page, output_format="html", include_comments=False, fast=True)
    yield from markup.paragraphs(markup.parsed(article or ""))


def _markdown(member: Member, encoding: str) -> Iterator[TextBlock]:
    from markdown_it import MarkdownIt

    source = _FRONT_MATTER.sub("", whole_text(member, encoding, _MOST_TEXT_MB))
    # The parser silently leaves out what is beyond its own limit, so that lies past ours.
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST_MARKDOWN + 2})
    parser.enable(["table", "strikethrough"])
    previous_type = ""
    for token in parser.parse(source):
        if token.level > _DEEPEST_MARKDOWN:
            raise InputError(
                f"{member.where}: lists or quotes are nested more than {_DEEPEST_MARKDOWN} deep"
            )
        if token.type == "html_block":
            yield from markup.paragraphs(markup.parsed(token.content))
        elif token.children:
            yield from _markdown_paragraph(token.children, previous_type == "heading_open")
        previous_type = token.type


def _markdown_paragraph(inline_tokens: list[Any], in_heading: bool) -> Iterator[TextBlock]:
    parts = [part for part in inline_tokens if part.type != "text" or part.content]
    if not parts:
        return
    first, last = parts[0].type, parts[-1].type
    if first == "link_open" and last == "link_close":
        return  # a paragraph that is one link belongs to a table of contents
    pieces = []
    for part in parts:
        if part.type in ("softbreak", "hardbreak"):
            pieces.append(" ")
        elif part.type in ("text", "code_inline"):
            pieces.append(part.content)
    is_emphasised = first in ("strong_open", "em_open") and last.endswith("_close")
    yield TextBlock("".join(pieces), is_heading=in_heading or is_emphasised)


def _subtitles(member: Member, encoding: str) -> Iterator[TextBlock]:
    import pysubs2

    if not (source := whole_text(member, encoding, _MOST_TEXT_MB)).strip():
        return
    held: list[str] = []
    for cue in pysubs2.SSAFile.from_string(source):
        lines = [] if cue.is_comment else cue.plaintext.splitlines()
        held += [re.sub(r"^\s*-\s*", "", line) for line in lines]
        # After an ellipsis the sentence goes on in the next cue.
        if held and _CUE_ENDS_SENTENCE.search(held[-1]) and not held[-1].endswith(".."):
            yield TextBlock(" ".join(held))
            held = []
    yield TextBlock(" ".join(held))


READERS: dict[str, Callable[[Member, str], Iterator[TextBlock]]] = {
    "docx": _docx,
    "odt": _odt,
    "pdf": _pdf,
    "epub": _epub,
    "html": _html,
    "markdown": _markdown,
    "subtitles": _subtitles,
}
