"""Records as documents: which field is the text, and which others are kept with it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from dmhr.config.sources import ReadOptions
from dmhr.core.packages import as_format
from dmhr.core.streams import MAX_LINE_CHARACTERS, Member
from dmhr.corpus.documents import Paragraph
from dmhr.corpus.drops import Drops
from dmhr.corpus.readers import markup
from dmhr.corpus.readers.malformed import Malformed
from dmhr.corpus.readers.record_files import records_of
from dmhr.corpus.readers.tags import unescape
from dmhr.errors import InputError, NotCorpus

_SAMPLE, _DEEPEST = 200, 50
# A value with fewer words is a label, and a field with this share of the rest is the text.
_PROSE_WORDS, _CLEAR = 6, 0.75
_HTML = re.compile(r"</(p|div)>|<br ?/?>")
_INLINE_MARKUP = re.compile(r"</?(a|b|i|u|em|strong|span)( [^<>]{0,500})?>|\*\*")


def read_records(
    member: Member, name: str, kind: str, reading: ReadOptions, drops: Drops
) -> Iterator[Paragraph]:
    records = records_of(member, kind, reading.codec, drops)
    if not (sample := list(islice(records, _SAMPLE))):
        return
    field = text_field([record for _, record in sample], reading, member.where)
    malformed = Malformed(
        member.where, f"records with `{field}`. Set the source's `text_field`", drops
    )
    good = 0
    for number, record in chain(sample, records):
        texts = [
            (text, around) for path, text, around in _values(record, member.where) if path == field
        ]
        if not texts:
            malformed.add(name, number, str(record))
        good += bool(texts)
        for place, (text, around) in enumerate(texts, 1):
            document = f"{name}/{number}" + f".{place}" * (len(texts) > 1)
            if len(text) > MAX_LINE_CHARACTERS:
                drops.skip_line("long_line", text)
                continue
            url, *kept = (_nearest(key, around) for key in ["url", *(reading.fields or ())])
            fields = tuple(zip(reading.fields or (), kept, strict=True))
            for line in _lines(text, member.where) or [""]:
                yield Paragraph(document, url, line, fields=fields)
    malformed.check(good)


def text_field(sample: list[Any], reading: ReadOptions, where: str) -> str:
    words: Counter[str] = Counter()
    keys: set[str] = set()
    for path, text, around in (value for record in sample for value in _values(record, where)):
        words[path] += count if (count := len(text.split())) >= _PROSE_WORDS else 0
        keys.update(*around)
    known = f"its fields are {', '.join(sorted(words, key=lambda path: -words[path])[:30])}"
    if not reading.text_field and "text" not in words and not words.total():
        raise NotCorpus(
            f"{where} has no field of running text ({known}). If it has, set `text_field`"
        )
    ((field, most),) = words.most_common(1) or [("", 0)]
    if reading.text_field:
        field = reading.text_field
    elif "text" in words and 4 * words["text"] >= most:
        field = "text"
    elif most < _CLEAR * words.total():
        raise InputError(f"{where}: which field is the text? Set `text_field`; {known}")
    for name in [field, *(reading.fields or ())]:
        if name not in words and (name == field or name.partition(".")[0] not in keys):
            raise InputError(f"{where} has no field `{name}`; {known}")
    return field


def _values(
    value: Any, where: str, path: str = "", around: tuple[dict, ...] = ()
) -> Iterator[tuple[str, str, tuple[dict, ...]]]:
    """Each string with its dotted path and the objects around it. A list of strings is one."""
    if len(around) > _DEEPEST:
        raise InputError(f"{where}: a record is nested more than {_DEEPEST} deep")
    if isinstance(value, str):
        yield path or "text", value, around
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _values(inner, where, f"{path}.{key}".lstrip("."), (*around, value))
    elif isinstance(value, list) and value and all(isinstance(item, str) for item in value):
        yield path or "text", "\n".join(value), around
    elif isinstance(value, list):
        for inner in value:
            yield from _values(inner, where, path, (*around, {}))


def _nearest(name: str, around: tuple[dict, ...]) -> str:
    """The field in the innermost object that has it, by a name or a dotted path."""
    for holder in reversed(around):
        value: Any = holder.get(name)
        if value is None:
            value = holder
            for key in name.split("."):
                value = value.get(key) if isinstance(value, dict) else None
        if value is not None:
            return str(value).encode(errors="replace").decode()
    return ""


def _lines(text: str, where: str) -> list[str]:
    if not _HTML.search(text):
        text = unescape(_INLINE_MARKUP.sub("", text)).replace("&nbsp;", " ")
        return [line for line in text.split("\n") if line.strip()]
    with as_format(where, "HTML in a field"):
        return [line for line, _ in markup.paragraphs(markup.parsed(text))]
