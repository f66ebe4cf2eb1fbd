"""Read a file of any format as paragraphs."""

import re
from collections.abc import Iterable, Iterator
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
from dmhr.corpus.readers.options import as_list
from dmhr.corpus.readers.plain import read_text, read_tokenised
from dmhr.corpus.readers.prevertical import read_prevertical
from dmhr.corpus.readers.records import read_records
from dmhr.corpus.readers.tei import read_tei
from dmhr.corpus.readers.vertical import read_vertical
from dmhr.corpus.readers.works.sections import READERS, read_work
from dmhr.errors import InputError, NotCorpus


def read_passages(
    path: StrPath,
    label: str,
    reading: ReadOptions,
    drops: Drops,
    tell: Tell = lambda file: None,
) -> Iterator[Passage]:
    """`label` starts the ids of the file's documents."""
    file_format = format_of(label, reading.format)
    # Without a setting or an extension that decides, an archive's members tell their own formats.
    decided_format = reading.format or named_format(label)
    is_wanted = partial(is_member, setting=decided_format, pattern=reading.members)
    seen: set[int] | None = set() if reading.unique_sentences else None
    with _skipping_other_files(drops, allowed=reading.gathered):
        for member in members(path, is_wanted, drops.skip_file, tell):
            in_archive = bool(member.name)
            kind = file_format if decided_format else format_of(member.name, None)
            if in_archive and kind != file_format and kind in PREPARED:
                raise InputError(f"{member.where}: set the source's `format` to {kind}")
            name = quote(f"{label}/{member.name}".rstrip("/"), errors="replace")
            with _skipping_other_files(drops, allowed=in_archive):
                paragraphs = _paragraphs(member, name, kind, reading, drops)
                paragraphs = _with_start_checked(paragraphs, member, drops)
                for pattern in as_list(reading.remove):
                    paragraphs = _without(pattern, paragraphs)
                for passage in passages(paragraphs, label, kind):
                    yield passage._replace(seen=seen, member=member.name)


@contextmanager
def _skipping_other_files(drops: Drops, allowed: bool) -> Iterator[None]:
    """A file that is no corpus text is counted and skipped, if that is allowed."""
    try:
        yield
    except NotCorpus as error:
        if not allowed:
            raise
        drops.skip_file(str(error))
        drops.leave_out("other_file", documents=1)


def _without(pattern: str, paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    for paragraph in paragraphs:
        yield paragraph._replace(text=re.sub(pattern, " ", paragraph.text))


def _with_start_checked(
    paragraphs: Iterator[Paragraph], member: Member, drops: Drops
) -> Iterator[Paragraph]:
    """An empty file is counted, and one that starts with garbled text is refused."""
    sample, size = [], 0
    while size < SAMPLE_CHARACTERS and (paragraph := next(paragraphs, None)):
        sample.append(paragraph)
        size += len(paragraph.text) + 1
    if not sample:
        drops.skip_file(member.where, "empty_file")
    require_legible((paragraph.text for paragraph in sample), member.where)
    return chain(sample, paragraphs)


def _paragraphs(
    member: Member, name: str, kind: str, reading: ReadOptions, drops: Drops
) -> Iterator[Paragraph]:
    if kind == "tei":
        return read_tei(member, name, reading, drops)
    if kind in READERS:
        return read_work(member, name, kind, reading.codec, drops)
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
            return read_prevertical(text, name, member.where, reading.fields or ())
        case "vertical":
            return read_vertical(text, name, member.where, reading, drops)
    raise InputError(f"{member.where}: the format `{kind}` is not one that is filtered")
