"""What every reader produces, and the filters consume."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

# A longer document is filtered in passages of about this size, and stays one document.
PASSAGE_CHARACTERS = 2_000_000
# Names and values. A list has a pair for each of its members.
Fields = tuple[tuple[str, str], ...]


class Paragraph(NamedTuple):
    document: str | None  # None where the source has no documents
    url: str
    text: str
    marked: bool = True  # False where the source has no paragraphs
    foreign: bool = False  # the source says that it is in another language
    alone: bool = False  # a sentence that is unrelated to its neighbours
    fields: Fields = ()  # of its document


class Passage(NamedTuple):
    """A whole document, or a run of paragraphs of a very long one."""

    file: str
    format: str
    document: str | None
    url: str
    first: int  # how many paragraphs of the document came before
    paragraphs: list[Paragraph]
    size: int  # in characters
    seen: set[int] | None = None  # the file's sentences so far, if repeats are dropped
    member: str = ""  # its file's name within `file`, if that is an archive

    @property
    def origin(self) -> str:
        return f"{self.file}/{self.member}" if self.member else self.file

    @property
    def documents_started(self) -> int:
        """1 for a document's first passage, and otherwise 0, so that each is counted once."""
        return 1 if self.document is not None and self.first == 0 else 0


def passages(paragraphs: Iterable[Paragraph], file: str, kind: str) -> Iterator[Passage]:
    for document, its_paragraphs in groupby(paragraphs, attrgetter("document")):
        held: list[Paragraph] = []
        first = size = 0
        for paragraph in its_paragraphs:
            if size >= PASSAGE_CHARACTERS:
                yield Passage(file, kind, document, held[0].url, first, held, size)
                first += len(held)
                held, size = [], 0
            held.append(paragraph)
            size += len(paragraph.text) + 1
        yield Passage(file, kind, document, held[0].url, first, held, size)
