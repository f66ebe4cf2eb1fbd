"""Read a work in any of these formats, and divide a long one at its headings."""

import gc
from collections.abc import Callable, Iterable, Iterator

from dmhr.core.packages import as_format
from dmhr.core.streams import Member
from dmhr.corpus.documents import Paragraph
from dmhr.corpus.drops import Drops
from dmhr.corpus.readers.text_blocks import TextBlock, without_asides
from dmhr.corpus.readers.works.opendocument import read_odt
from dmhr.corpus.readers.works.pdf.layout import read_pdf
from dmhr.corpus.readers.works.subtitles import read_subtitles
from dmhr.corpus.readers.works.web import read_epub, read_html, read_markdown
from dmhr.corpus.readers.works.word import read_docx

# A heading starts a new document after this many words, so that a book is its chapters.
_SECTION_WORDS = 1000

# Each takes the file and its source's encoding.
READERS: dict[str, Callable[[Member, str], Iterable[TextBlock]]] = {
    "docx": read_docx,
    "odt": read_odt,
    "pdf": read_pdf,
    "epub": read_epub,
    "html": read_html,
    "markdown": read_markdown,
    "subtitles": read_subtitles,
}


def read_work(
    member: Member, name: str, kind: str, encoding: str, drops: Drops
) -> Iterator[Paragraph]:
    number, words = 1, 0
    gc.disable()  # it would walk a parser's growing tree again and again
    try:
        with as_format(member.where, kind):
            blocks = list(READERS[kind](member, encoding))
    finally:
        gc.enable()
    for block in without_asides(blocks, drops):
        if block.is_heading and words >= _SECTION_WORDS:
            number, words = number + 1, 0
        if block.text.strip():
            words += block.text.count(" ") + 1
            yield Paragraph(f"{name}/{number}", "", block.text)
