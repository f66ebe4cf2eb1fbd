"""TEI XML: a division (a chapter, a debate) is a document."""

from collections.abc import Iterator

from lxml import etree

from dmhr.core.streams import Member, reading
from dmhr.corpus.documents import Paragraph
from dmhr.errors import InputError

_ROOTS = {"TEI", "TEI.2", "teiCorpus"}
_DIVISIONS = {"text", "front", "body", "back", "div", *(f"div{level}" for level in range(8))}
_PARAGRAPHS = {"p", "ab", "head", "lg", "l", "item", "cell", "seg"}
# These hold either paragraphs or bare text.
_HOLDERS = {"u", "sp", "quote"}
# Metadata, editors' remarks and page furniture are not the text.
_IGNORED = {"teiHeader", "note", "fw", "desc", "del", "speaker", "figDesc", "standOff"}
_UNCORRECTED = {"sic", "orig", "abbr"}
_BREAKS = {"lb", "pb", "cb", "l", "p", "item", "cell", "head", "s", "gap"}


def read_tei(member: Member, name: str, encoding: str | None = None) -> Iterator[Paragraph]:
    with reading(member.where):
        if not member.stream.peek(1):  # type: ignore[attr-defined]
            return
        try:
            yield from _paragraphs(member, name, encoding)
        except (etree.XMLSyntaxError, LookupError) as error:
            raise InputError(
                f"{member.where}: not well-formed XML ({error}). "
                "If the file is whole, check the source's `format` and `encoding`"
            ) from error


def _paragraphs(member: Member, name: str, encoding: str | None) -> Iterator[Paragraph]:
    events = etree.iterparse(
        member.stream, ("start", "end"), encoding=encoding, remove_comments=True, remove_pis=True
    )
    number, divided, depth = 0, True, 0
    for event, element in events:
        tag = _tag(element)
        if element.getparent() is None and tag not in _ROOTS:
            raise InputError(
                f"{member.where}: <{tag}> is not TEI. "
                "Set the source's `format`, for example to vertical or prevertical"
            )
        if tag in _PARAGRAPHS or tag in _IGNORED:
            depth += 1 if event == "start" else -1
        if depth or event == "start":
            divided |= not depth and tag in _DIVISIONS
        elif tag in _PARAGRAPHS or tag in _HOLDERS:
            text = _text(element)
            element.clear(keep_tail=True)
            if text.strip():
                number, divided = number + divided, False
                yield Paragraph(f"{name}/{number}", "", text)
        elif tag in _DIVISIONS or tag in _IGNORED:
            divided |= tag in _DIVISIONS
            element.clear(keep_tail=True)


def _tag(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _text(element: etree._Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        tag, tail = _tag(child), child.tail or ""
        if child.get("break") == "no":
            pieces, tail = ["".join(pieces).rstrip().removesuffix("-")], tail.lstrip()
        elif tag in _BREAKS:
            pieces.append(f" {_text(child)} ")
        elif tag not in _IGNORED and not (tag in _UNCORRECTED and _tag(element) == "choice"):
            pieces.append(_text(child))
        pieces.append(tail)
    return "".join(pieces)
