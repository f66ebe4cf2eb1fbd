"""Prevertical text: documents and paragraphs as tags around running text."""

import re
from collections.abc import Iterable, Iterator

from dmhr.corpus.documents import PASSAGE_CHARACTERS, Paragraph
from dmhr.corpus.readers.tags import TAG, attribute, unescape
from dmhr.errors import InputError

_INLINE_TAG = re.compile(r"</?(?:p|doc|text|corpus)(?:\s[^<>]*)?>")
_DOCUMENT_TAGS = ("doc", "text")


def read_prevertical(lines: Iterable[str], name: str, where: str) -> Iterator[Paragraph]:
    number, url, size = 0, "", 0
    held: list[str] = []
    inside = False
    for line in lines:
        match = TAG.match(line)
        tag = match[1] if match else ""
        if held and (tag.lstrip("/") in ("p", *_DOCUMENT_TAGS) or size > PASSAGE_CHARACTERS):
            yield Paragraph(f"{name}/{number}", url, unescape(" ".join(held)))
            held, size = [], 0
        if tag in _DOCUMENT_TAGS:
            number, url, inside = (
                number + 1,
                attribute(line, "url"),
                not line.rstrip().endswith("/>"),
            )
        elif tag[1:] in _DOCUMENT_TAGS:
            inside = False
        elif not (tag and line.rstrip().endswith(">") and line.count("<") == 1):
            text = _INLINE_TAG.sub(" ", line) if "<" in line else line
            if text.strip():
                if not number:
                    raise InputError(f"{where}: text before any <doc>. Check the source's `format`")
                held.append(text)
                size += len(text)
    if inside:
        raise InputError(f"{where} is cut short: its last document is not closed")
