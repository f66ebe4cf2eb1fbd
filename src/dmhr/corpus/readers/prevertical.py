"""Prevertical text: documents and paragraphs as tags around running text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from dmhr.corpus.documents import PASSAGE_CHARACTERS, Fields, Paragraph
from dmhr.corpus.readers.tags import TAG, attribute, fields_in, unescape
from dmhr.errors import InputError

_INLINE_TAG = re.compile(r"</?(?:p|doc|text|corpus)(?:\s[^<>]*)?>")
_DOCUMENT_TAGS = ("doc", "text")
_PARAGRAPH_EDGES = ("p", *_DOCUMENT_TAGS)


def read_prevertical(
    lines: Iterable[str], name: str, where: str, field_names: Sequence[str]
) -> Iterator[Paragraph]:
    documents, url, in_document = 0, "", False
    fields: Fields = ()
    held: list[str] = []
    size = 0
    for line in lines:
        match = TAG.match(line)
        tag = match[1] if match else ""
        if held and (tag.lstrip("/") in _PARAGRAPH_EDGES or size > PASSAGE_CHARACTERS):
            yield Paragraph(f"{name}/{documents}", url, unescape(" ".join(held)), fields=fields)
            held, size = [], 0
        if tag in _DOCUMENT_TAGS:
            documents += 1
            url, fields = attribute(line, "url"), fields_in(line, field_names)
            in_document = not line.rstrip().endswith("/>")
        elif tag[1:] in _DOCUMENT_TAGS:  # its closing tag
            in_document = False
        elif text := _running_text(line, starts_with_tag=bool(tag)):
            if not documents:
                raise InputError(f"{where}: text before any <doc>. Check the source's `format`")
            held.append(text)
            size += len(text)
    if in_document:
        raise InputError(f"{where} is cut short: its last document is not closed")


def _running_text(line: str, starts_with_tag: bool) -> str:
    """Empty if the line is blank, or holds only tags."""
    if starts_with_tag and line.rstrip().endswith(">") and line.count("<") == 1:
        return ""
    text = _INLINE_TAG.sub(" ", line) if "<" in line else line
    return text if text.strip() else ""
