"""Read a file of any format as paragraphs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from urllib.parse import quote

from dmhr.config.formats import PREPARED, RECORDS, format_of, is_member, named_format
from dmhr.config.sources import ReadOptions
from dmhr.core.files import StrPath
from dmhr.core.garbled import SAMPLE_CHARACTERS, require_legible
from dmhr.core.progress import Tell
from dmhr.core.streams import Member, lines, members
from dmhr.corpus.documents import Paragraph, Passage, passages
from dmhr.corpus.drops import Drops
from dmhr.corpus.readers.documents import READERS, read_document
from dmhr.corpus.readers.plain import read_text, read_tokenised
from dmhr.corpus.readers.prevertical import read_prevertical
from dmhr.corpus.readers.records import read_records
from dmhr.corpus.readers.tei import read_tei
from dmhr.corpus.readers.vertical import read_vertical
from dmhr.errors import InputError, NotCorpus


def read_passages(
    path: StrPath,
    label: str,
    reading: ReadOptions,
    drops: Drops,
    tell: Tell = lambda file: None,
) -> Iterator[Passage]:
    """`label` starts the ids of the file's documents."""
    kind = format_of(label, reading.format)
    decided = reading.format or named_format(label)
    wanted = partial(is_member, setting=decided, pattern=reading.members)
    seen: set[int] | None = set() if reading.unique_sentences else None
    with _skipping(reading.gathered, drops):
        for member in members(path, wanted, drops.skip_file, tell):
            own = kind if decided else format_of(member.name, None)
            if member.name and own != kind and own in PREPARED:
                raise InputError(f"{member.where}: set the source's `format` to {own}")
            name = quote(f"{label}/{member.name}".rstrip("/"), errors="replace")
            with _skipping(bool(member.name), drops):
                found = _checked(_paragraphs(member, name, own, reading, drops), member, drops)
                if reading.remove:
                    found = (p._replace(text=re.sub(reading.remove, " ", p.text)) for p in found)
                yield from (p._replace(seen=seen) for p in passages(found, label, own))


@contextmanager
def _skipping(allowed: bool, drops: Drops) -> Iterator[None]:
    try:
        yield
    except NotCorpus as error:
        if not allowed:
            raise
        drops.skip_file(str(error))


def _checked(found: Iterator[Paragraph], member: Member, drops: Drops) -> Iterator[Paragraph]:
    sample, size = [], 0
    while size < SAMPLE_CHARACTERS and (paragraph := next(found, None)):
        sample.append(paragraph)
        size += len(paragraph.text) + 1
    if not sample:
        drops.skip_file(member.where, "empty_file")
    require_legible((paragraph.text for paragraph in sample), member.where)
    return chain(sample, found)


def _paragraphs(
    member: Member, name: str, kind: str, reading: ReadOptions, drops: Drops
) -> Iterator[Paragraph]:
    if kind == "tei":
        return read_tei(member, name, reading, drops)
    if kind in READERS:
        return read_document(member, name, kind, reading.codec)
    if kind in RECORDS:
        return read_records(member, name, kind, reading, drops)
    text = lines(member, reading.codec, partial(drops.skip_line, "long_line"))
    match kind:
        case "text":
            layout = reading.layout or "auto"
            return read_text(text, name, layout, reading.lines_per_document)
        case "tokenised":
            return read_tokenised(text)
        case "prevertical":
            return read_prevertical(text, name, member.where)
        case "vertical":
            return read_vertical(text, name, member.where, reading.columns, drops)
    raise InputError(f"{member.where}: the format `{kind}` is not one that is filtered")
