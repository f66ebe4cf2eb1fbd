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
from itertools import pairwise
from urllib.parse import unquote

from lxml import etree

from dmhr.core.packages import MOST_MB, as_format, package
from dmhr.core.streams import Member, whole, whole_text
from dmhr.corpus.documents import Paragraph
from dmhr.corpus.readers import markup
from dmhr.corpus.readers.markup import Text
from dmhr.corpus.readers.plain import unwrap
from dmhr.errors import InputError, NotCorpus

# A heading starts a new document after this many words, so that a book is its chapters.
_SECTION_WORDS = 1000
_MOST_TEXT_MB, _MOST_PAGES, _DEEPEST = 20, 10_000, 40
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_MARKS = {f"{_WORD}{tag}": " " for tag in ("tab", "br", "cr")} | {f"{_WORD}noBreakHyphen": "-"}


def read_document(member: Member, name: str, kind: str, encoding: str) -> Iterator[Paragraph]:
    number, words = 1, 0
    gc.disable()  # it would walk a parser's growing tree again and again
    try:
        with as_format(member.where, kind):
            texts = list(READERS[kind](member, encoding))
    finally:
        gc.enable()
    for text, heading in texts:
        if heading and words >= _SECTION_WORDS:
            number, words = number + 1, 0
        if text.strip():
            words += text.count(" ") + 1
            yield Paragraph(f"{name}/{number}", "", text)


def _docx(member: Member, encoding: str) -> Iterator[Text]:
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
        yield "".join(pieces), (paragraph.style or "").startswith(("Heading", "Naslov"))


def _odt(member: Member, encoding: str) -> Iterator[Text]:
    import odfdo

    body = odfdo.Document(package(member)).body
    for aside in body.get_elements(".//text:note|.//office:annotation|.//text:tracked-changes"):
        aside.delete()
    for paragraph in body.get_elements("(.//text:p|.//text:h)[not(ancestor::text:p)]"):
        for link in paragraph.get_elements(".//text:a"):
            link.tag = "text:span"  # a link would be shown with its address
        yield paragraph.inner_text, paragraph.tag == "text:h"


def _pdf(member: Member, encoding: str) -> Iterator[Text]:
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
    return ((text, False) for text in unwrap(lines))


def _without_furniture(pages: list[list[str]]) -> list[str]:
    """Page numbers, and lines that stand at the edge of many pages, would split sentences."""

    def shape(line: str) -> str:
        return re.sub(r"[\d\W]+", "", line)

    edges = Counter(own for page in pages for own in set(map(shape, page[:2] + page[-2:])))
    furniture = {"", *(own for own, count in edges.items() if count >= max(3, len(pages) / 3))}
    return [
        line
        for page in pages
        for place, line in enumerate(page)
        if 2 <= place < len(page) - 2 or shape(line) not in furniture
    ]


def _epub(member: Member, encoding: str) -> Iterator[Text]:
    book = zipfile.ZipFile(package(member))
    container = etree.fromstring(book.read("META-INF/container.xml"))
    root = container.find(".//{*}rootfile").get("full-path")
    contents = etree.fromstring(book.read(root))
    files = {item.get("id"): item.get("href") for item in contents.iter("{*}item")}
    for chapter in dict.fromkeys(files[item.get("idref")] for item in contents.iter("{*}itemref")):
        path = posixpath.normpath(posixpath.join(posixpath.dirname(root), unquote(chapter)))
        yield "", True
        yield from markup.paragraphs(markup.parsed(book.read(path).decode()))


def _html(member: Member, encoding: str) -> Iterator[Text]:
    with warnings.catch_warnings(
        action="ignore"
    ):  # about proxies, for downloads that we never make
        import trafilatura

    page = markup.parsed(whole_text(member, encoding, _MOST_TEXT_MB))
    # On a short page, the library falls back on all its text.
    etree.strip_elements(page, "nav", "footer", "aside", "script", "style", with_tail=False)
    for element in page.iter():
        element.text, element.tail = (
            t and re.sub(r"\s+", " ", t) for t in (element.text, element.tail)
        )
    article = trafilatura.extract(page, output_format="html", include_comments=False, fast=True)
    yield from markup.paragraphs(markup.parsed(article or ""))


def _markdown(member: Member, encoding: str) -> Iterator[Text]:
    from markdown_it import MarkdownIt

    source = whole_text(member, encoding, _MOST_TEXT_MB)
    source = re.sub(r"\A--- *\n(\w+:.*\n)(.*\n){0,50}?--- *\n", "", source)
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST + 2}).enable(
        ["table", "strikethrough"]
    )
    tokens = parser.parse(source)
    for before, token in pairwise([None, *tokens]):
        if token is None or token.level > _DEEPEST:
            raise InputError(
                f"{member.where}: lists or quotes are nested more than {_DEEPEST} deep"
            )
        if token.type == "html_block":
            yield from markup.paragraphs(markup.parsed(token.content))
        parts = [part for part in token.children or () if part.type != "text" or part.content]
        around = (parts[0].type, parts[-1].type) if parts else ("", "")
        # A paragraph that is one link belongs to a table of contents.
        if before and parts and around != ("link_open", "link_close"):
            text = "".join(
                " "
                if "break" in part.type
                else part.content * (part.type in ("text", "code_inline"))
                for part in parts
            )
            bold = {"strong_open", "em_open"} & {around[0]} and around[1].endswith("_close")
            yield text, before.type == "heading_open" or bool(bold)


def _subtitles(member: Member, encoding: str) -> Iterator[Text]:
    import pysubs2

    if not (source := whole_text(member, encoding, _MOST_TEXT_MB)).strip():
        return
    held: list[str] = []
    for cue in pysubs2.SSAFile.from_string(source):
        lines = [] if cue.is_comment else cue.plaintext.splitlines()
        held += [re.sub(r"^\s*-\s*", "", line) for line in lines]
        if held and re.search(r"(?<!\.)[.!?]\W*$", held[-1]) and not held[-1].endswith(".."):
            yield " ".join(held), False
            held = []
    yield " ".join(held), False


READERS: dict[str, Callable[[Member, str], Iterator[Text]]] = {
    "docx": _docx,
    "odt": _odt,
    "pdf": _pdf,
    "epub": _epub,
    "html": _html,
    "markdown": _markdown,
    "subtitles": _subtitles,
}
