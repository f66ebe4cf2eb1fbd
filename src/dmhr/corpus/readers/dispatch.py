"""Read a file of any format as paragraphs."""

from collections.abc import Iterator
from functools import partial
from urllib.parse import quote

from dmhr.config.sources import Reading
from dmhr.core.files import StrPath
from dmhr.core.progress import Tell
from dmhr.core.streams import Member, lines, members
from dmhr.corpus.documents import Paragraph, Passage, passages
from dmhr.corpus.drops import Drops
from dmhr.corpus.readers.formats import format_of, named_format
from dmhr.corpus.readers.plain import read_text, read_tokenised
from dmhr.corpus.readers.tei import read_tei
from dmhr.corpus.readers.web import read_jsonl, read_prevertical, read_vertical
from dmhr.errors import InputError

# Formats that an archive may mix: their sentences all go the same way afterwards.
_RAW = ("text", "tei", "jsonl", "prevertical")


def read_passages(
    path: StrPath,
    label: str,
    reading: Reading,
    drops: Drops,
    tell: Tell = lambda file: None,
) -> Iterator[Passage]:
    """`label` starts the ids of the file's documents."""
    kind = format_of(label, reading.format)
    decided = reading.format or named_format(label)
    for member in members(path, reading.members, drops.skip_file, tell):
        own = kind if decided else format_of(member.name, None)
        if member.name and own != kind and own not in _RAW:
            raise InputError(f"{member.where}: set the source's `format` to {own}")
        name = quote(f"{label}/{member.name}".rstrip("/"), errors="replace")
        yield from passages(_paragraphs(member, name, own, reading, drops), label, own)


def _paragraphs(
    member: Member, name: str, kind: str, reading: Reading, drops: Drops
) -> Iterator[Paragraph]:
    if kind == "tei":
        return read_tei(member, name, reading.encoding)
    text = lines(member, reading.codec, partial(drops.skip_line, "long_line"))
    match kind:
        case "text":
            layout = reading.layout or "auto"
            return read_text(text, name, layout, reading.lines_per_document)
        case "tokenised":
            return read_tokenised(text)
        case "jsonl":
            return read_jsonl(text, name, member.where, drops)
        case "prevertical":
            return read_prevertical(text, name, member.where)
        case "vertical":
            return read_vertical(text, name, member.where, reading.columns, drops)
    raise InputError(f"{member.where}: the format `{kind}` is not one that is filtered")
