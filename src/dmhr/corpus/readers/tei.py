"""TEI XML: all text is read but what is named here. A division (a chapter) is a document."""

from collections.abc import Iterator

from lxml import etree

from dmhr.config.sources import ReadOptions
from dmhr.core.streams import Member, reading
from dmhr.corpus.documents import Paragraph
from dmhr.corpus.drops import Drops
from dmhr.corpus.readers.hyphens import joined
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
_LONGEST = 10_000_000
_LINE_BREAKS = {"lb", "pb", "cb"}
# XML cannot hold these, so they are free to mark a line break and a place without a space.
_BREAK, _GLUE = "\x01\x02"


def read_tei(member: Member, name: str, how: ReadOptions, drops: Drops) -> Iterator[Paragraph]:
    text = _Text(member.where, name, drops)
    with reading(member.where):
        if not (chunk := member.stream.read(2**16)):
            return
        try:
            parser = etree.XMLParser(target=text, encoding=how.encoding, collect_ids=False)
            while chunk:
                parser.feed(chunk)
                yield from text.take()
                chunk = member.stream.read(2**16)
            parser.close()
        except (etree.XMLSyntaxError, LookupError) as error:
            if chunk or not how.cut_short:
                undecodable = "ncoding" in str(error)
                raise (WrongEncoding if undecodable else InputError)(
                    f"{member.where}: not well-formed XML ({error}). Check the source's `format` "
                    "and `encoding`, or set `cut_short` if it is meant to be the start of a file"
                ) from error
            text.close()
    yield from text.take()


class _Text:
    """The parser's target."""

    def __init__(self, where: str, name: str, drops: Drops) -> None:
        self._where, self._name, self._drops = where, name, drops
        self._open: list[tuple[str, str]] = []  # each element's tag, and what its end does
        self._held: list[str] = []
        self._aside: list[str] = []  # the text of an element that is left out
        self._done: list[Paragraph] = []
        self._size = self._number = self._hidden = self._inside = 0
        self._divided, self._filled, self._may_end = True, False, False

    def take(self) -> list[Paragraph]:
        done, self._done = self._done, []
        return done

    def start(self, full: str, attributes: dict[str, str]) -> None:
        tag = full.rpartition("}")[2]
        if not self._open and tag not in _ROOTS and not (tag in _DIVISIONS and "tei-c" in full):
            raise NotCorpus(
                f"{self._where}: <{tag}> is not TEI text. If it is a corpus, "
                "set the source's `format`, for example to vertical or prevertical"
            )
        if len(self._open) > 250:
            raise InputError(f"{self._where}: elements are nested more than 250 deep")
        self._open.append((tag, self._begin(tag, attributes)))

    def _begin(self, tag: str, attributes: dict[str, str]) -> str:
        running = self._filled and not self._may_end
        if (
            self._hidden
            or tag in _METADATA | _LEFT_OUT
            or (tag in _UNCORRECTED and self._open[-1][0] == "choice")
            or (tag == "stage" and running)
        ):
            self._hidden += 1
            self._aside += [attributes.get("href", "")] if tag == "include" else []
            return "hidden"
        if not self._inside and (tag in _DIVISIONS or tag in _HOLDERS or tag in _PARAGRAPHS):
            self._flush()
            self._divided |= tag in _DIVISIONS
            self._inside += tag in _PARAGRAPHS
            return "block"
        if not self._inside and tag in _EITHER and not running:
            self._flush()
            return "either"
        join = attributes.get("join", "")
        if attributes.get("break") == "no":
            self._held = ["".join(self._held).rstrip().removesuffix("-"), _GLUE]
        elif tag in _LINE_BREAKS:
            self._held.append(_BREAK)
        elif join in ("left", "both"):
            self._held.append(_GLUE)
        elif tag in _SPACED:
            self._held.append(" ")
        return "glued" if join in ("right", "both") else ""

    def data(self, text: str) -> None:
        if self._hidden:
            self._aside += [text] * (len(self._aside) < 20)
            return
        if not text.isspace():
            if self._may_end and self._open[-1][0] == "l":
                self._flush()
            self._filled, self._may_end = True, False
        self._held.append(text)
        self._size += len(text)
        if self._size > _LONGEST:
            raise InputError(f"{self._where}: a paragraph has over {_LONGEST:,} characters")

    def end(self, full: str) -> None:
        tag, role = self._open.pop()
        if role == "hidden":
            self._hidden -= 1
            if not self._hidden:
                self._leave_out(tag)
        elif role == "block":
            self._flush()
            self._divided |= tag in _DIVISIONS
            self._inside -= tag in _PARAGRAPHS
        elif role == "either":
            self._may_end = True
        elif role == "glued":
            self._held.append(_GLUE)
        elif tag in _SPACED and tag != "w":
            self._held.append(" ")

    def _leave_out(self, tag: str) -> None:
        text, self._aside = " ".join(self._aside), []
        if text.strip() and tag not in _METADATA:
            self._drops.skip_line("not_body_text", f"<{tag}> {text}")
        self._held += [" "] * (tag in ("stage", "speaker"))

    def _flush(self) -> None:
        if self._filled:
            self._number, self._divided = self._number + self._divided, False
            text = _mended("".join(self._held))
            self._done.append(Paragraph(f"{self._name}/{self._number}", "", text))
        self._held, self._filled, self._may_end, self._size = [], False, False, 0

    def close(self) -> None:
        self._flush()


def _mended(text: str) -> str:
    text = "".join(piece.strip() for piece in text.split(_GLUE))
    lines = [line for line in map(str.strip, text.split(_BREAK)) if line]
    ends = (
        joined(line, after) or f"{line} "
        for line, after in zip(lines, [*lines[1:], ""], strict=False)
    )
    return "".join(ends)
