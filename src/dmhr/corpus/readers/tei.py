"""TEI XML: all text is read but what is named here. A division (a chapter) is a document."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from lxml import etree

from dmhr.config.sources import ReadOptions
from dmhr.core.streams import Member, reading
from dmhr.corpus.documents import Fields, Paragraph
from dmhr.corpus.drops import Drops
from dmhr.corpus.readers.hyphens import joined
from dmhr.corpus.readers.tei_header import fields_of
from dmhr.errors import InputError, NotCorpus, WrongEncoding

_DIVISIONS = {"text", "front", "body", "back", "div", *(f"div{level}" for level in range(8))}
_ROOTS = {"TEI", "TEI.2", "teiCorpus"}
_PARAGRAPHS = {"p", "ab", "head", "lg", "item", "cell", "opener", "closer", "trailer", "byline"}
_HOLDERS = {"u", "sp", "epigraph", "argument", "postscript", "titlePart", "castItem"}
# Paragraphs where they stand side by side, and parts of a sentence where text runs around them.
_EITHER = {"seg", "q", "said", "quote", "stage"}
_METADATA = {"teiHeader", "standOff", "facsimile", "sourceDoc", "linkGrp"}
# Editors' remarks, variants, page furniture, and other files, which are read on their own.
_LEFT_OUT = {"note", "fw", "desc", "del", "speaker", "figDesc", "rdg", "index", "include"}
_UNCORRECTED = {"sic", "orig", "abbr"}
_SPACED = {"l", "s", "gap", "w", "salute", "signed", "dateline", "stage", *_PARAGRAPHS}
_BLOCKS = _DIVISIONS | _HOLDERS | _PARAGRAPHS
_LONGEST_PARAGRAPH = 10_000_000
_DEEPEST = 250
_CHUNK_BYTES = 2**16
_QUOTED_PIECES = 20  # of an element that is left out, for its example
_LINE_BREAKS = {"lb", "pb", "cb"}
# XML cannot hold these, so they are free to mark a line break and a place without a space.
_BREAK = "\x01"
_GLUE = "\x02"


def read_tei(member: Member, name: str, options: ReadOptions, drops: Drops) -> Iterator[Paragraph]:
    collector = _Collector(member.where, name, drops)
    with reading(member.where):
        if not (chunk := member.stream.read(_CHUNK_BYTES)):
            return
        try:
            parser = etree.XMLParser(target=collector, encoding=options.encoding, collect_ids=False)
            while chunk:
                parser.feed(chunk)
                yield from collector.take()
                chunk = member.stream.read(_CHUNK_BYTES)
            parser.close()
        except (etree.XMLSyntaxError, LookupError) as error:
            if chunk or not options.cut_short:
                fault = WrongEncoding if "encoding" in str(error).lower() else InputError
                raise fault(
                    f"{member.where}: not well-formed XML ({error}). Check the source's `format` "
                    "and `encoding`, or set `cut_short` if it is meant to be the start of a file"
                ) from error
            collector.close()
    yield from collector.take()


class _Role(Enum):
    """What the end of an element does."""

    LEFT_OUT = auto()  # counts its text as not body text
    BLOCK = auto()  # ends a paragraph
    EITHER = auto()  # ends a paragraph unless text follows at once
    GLUED = auto()  # joins what follows without a space
    INLINE = auto()


class _OpenElement(NamedTuple):
    tag: str
    role: _Role


class _Collector:
    """The parser's target, which gathers the paragraphs."""

    def __init__(self, where: str, name: str, drops: Drops) -> None:
        self._where, self._name, self._drops = where, name, drops
        self._open: list[_OpenElement] = []
        self._finished: list[Paragraph] = []
        self._documents = 0
        self._starts_document = True  # a division began or ended since the last paragraph
        self._in_paragraph_element = False
        self._left_out_depth = 0
        self._left_out_text: list[str] = []
        self._header: etree.TreeBuilder | None = None  # while a header is being read
        self._fields: Fields = ()  # from the last header
        # Of the paragraph that is being read:
        self._pieces: list[str] = []
        self._size = 0
        self._has_text = False
        self._may_end = False  # its last text was in an element of `_EITHER`

    def take(self) -> list[Paragraph]:
        finished, self._finished = self._finished, []
        return finished

    def start(self, qualified_tag: str, attributes: dict[str, str]) -> None:
        tag = qualified_tag.rpartition("}")[2]
        is_tei_root = tag in _ROOTS or (tag in _DIVISIONS and "tei-c" in qualified_tag)
        if not self._open and not is_tei_root:
            raise NotCorpus(
                f"{self._where}: <{tag}> is not TEI text. If it is a corpus, "
                "set the source's `format`, for example to vertical or prevertical"
            )
        if len(self._open) > _DEEPEST:
            raise InputError(f"{self._where}: elements are nested more than {_DEEPEST} deep")
        if tag == "teiHeader" and self._header is None:
            self._header = etree.TreeBuilder()
        if self._header is not None:
            self._header.start(tag, attributes)
        self._open.append(_OpenElement(tag, self._begin(tag, attributes)))

    def _begin(self, tag: str, attributes: dict[str, str]) -> _Role:
        in_running_text = self._has_text and not self._may_end
        if self._is_left_out(tag, in_running_text):
            self._left_out_depth += 1
            if tag == "include":
                self._left_out_text.append(attributes.get("href", ""))
            return _Role.LEFT_OUT
        if self._in_paragraph_element:
            return self._begin_inline(tag, attributes)
        if tag in _BLOCKS:
            self._pass_block_edge(tag)
            self._in_paragraph_element = tag in _PARAGRAPHS
            return _Role.BLOCK
        if tag in _EITHER and not in_running_text:
            self._finish_paragraph()
            return _Role.EITHER
        return self._begin_inline(tag, attributes)

    def _is_left_out(self, tag: str, in_running_text: bool) -> bool:
        return (
            self._left_out_depth > 0
            or tag in _METADATA
            or tag in _LEFT_OUT
            or (tag in _UNCORRECTED and self._open[-1].tag == "choice")
            or (tag == "stage" and in_running_text)
        )

    def _begin_inline(self, tag: str, attributes: dict[str, str]) -> _Role:
        join = attributes.get("join", "")
        if attributes.get("break") == "no":
            self._pieces = ["".join(self._pieces).rstrip().removesuffix("-"), _GLUE]
        elif tag in _LINE_BREAKS:
            self._pieces.append(_BREAK)
        elif join in ("left", "both"):
            self._pieces.append(_GLUE)
        elif tag in _SPACED:
            self._pieces.append(" ")
        return _Role.GLUED if join in ("right", "both") else _Role.INLINE

    def data(self, text: str) -> None:
        if self._header is not None:
            self._header.data(text)
        if self._left_out_depth:
            if len(self._left_out_text) < _QUOTED_PIECES:
                self._left_out_text.append(text)
            return
        if not text.isspace():
            if self._may_end and self._open[-1].tag == "l":
                self._finish_paragraph()
            self._has_text, self._may_end = True, False
        self._pieces.append(text)
        self._size += len(text)
        if self._size > _LONGEST_PARAGRAPH:
            raise InputError(
                f"{self._where}: a paragraph has over {_LONGEST_PARAGRAPH:,} characters"
            )

    def end(self, qualified_tag: str) -> None:
        tag, role = self._open.pop()
        if self._header is not None:
            element = self._header.end(tag)
            if element.getparent() is None:
                self._fields, self._header = fields_of(element), None
        if role is _Role.LEFT_OUT:
            self._left_out_depth -= 1
            if not self._left_out_depth:
                self._count_left_out(tag)
        elif role is _Role.BLOCK:
            self._pass_block_edge(tag)
            self._in_paragraph_element = False
        elif role is _Role.EITHER:
            self._may_end = True
        elif role is _Role.GLUED:
            self._pieces.append(_GLUE)
        elif tag in _SPACED and tag != "w":
            self._pieces.append(" ")

    def _pass_block_edge(self, tag: str) -> None:
        self._finish_paragraph()
        if tag in _DIVISIONS:
            self._starts_document = True

    def _count_left_out(self, tag: str) -> None:
        text, self._left_out_text = " ".join(self._left_out_text), []
        if text.strip() and tag not in _METADATA:
            self._drops.skip_line("not_body_text", f"<{tag}> {text}")
        if tag in ("stage", "speaker"):
            self._pieces.append(" ")

    def _finish_paragraph(self) -> None:
        if self._has_text:
            if self._starts_document:
                self._documents += 1
                self._starts_document = False
            text = _mended("".join(self._pieces))
            document = f"{self._name}/{self._documents}"
            self._finished.append(Paragraph(document, "", text, fields=self._fields))
        self._pieces, self._size = [], 0
        self._has_text = self._may_end = False

    def close(self) -> None:
        self._finish_paragraph()


def _mended(text: str) -> str:
    """The text without its marks, and with the words that a line break divided made whole."""
    text = "".join(piece.strip() for piece in text.split(_GLUE))
    lines = [line for line in map(str.strip, text.split(_BREAK)) if line]
    return "".join(
        joined(line, following) or f"{line} " for line, following in pairwise([*lines, ""])
    )
