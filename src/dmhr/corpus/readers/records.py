"""Records as documents: which fields are the text, and which others are kept with it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, filterfalse, islice
from statistics import median
from typing import Any, NamedTuple

from dmhr.config.sources import ReadOptions
from dmhr.core.packages import as_format
from dmhr.core.streams import MAX_LINE_CHARACTERS, Member
from dmhr.corpus.documents import Paragraph
from dmhr.corpus.drops import Drops
from dmhr.corpus.readers import markup
from dmhr.corpus.readers.malformed import Malformed
from dmhr.corpus.readers.options import as_list
from dmhr.corpus.readers.record_files import records_of
from dmhr.corpus.readers.tags import unescape
from dmhr.corpus.readers.text_blocks import without_asides
from dmhr.errors import InputError, NotCorpus

SAMPLE_RECORDS = 200
_DEEPEST = 50
_PROSE_WORDS = 6  # a value with fewer words is a label
_CLEAR_SHARE = 0.75  # a field with this share of all prose is the text
_NAMED_TEXT_SHARE = 0.25  # a field called `text` needs only this share of the fullest field's prose
_LONGEST_LABEL = 200  # characters of a field that describes the text
_LISTED_FIELDS = 30
_HTML = re.compile(r"</(p|div)>|<br ?/?>")
_INLINE_MARKUP = re.compile(r"</?(a|b|i|u|em|strong|span)( [^<>]{0,500})?>|\*\*")


class FieldValue(NamedTuple):
    """A string somewhere in a record."""

    path: str  # dotted, such as articles.body
    text: str
    holders: tuple[dict, ...]  # the objects around it, from the outermost


def read_records(
    member: Member, name: str, kind: str, reading: ReadOptions, drops: Drops
) -> Iterator[Paragraph]:
    records = records_of(member, kind, reading.codec, drops)
    sample = list(islice(records, SAMPLE_RECORDS))
    if not sample:
        return
    fields = RecordSample([record for _, record in sample], member.where).text_fields(reading)
    expected = f"records with `{'` or `'.join(fields)}`. Set the source's `text_field`"
    malformed = Malformed(member.where, expected, drops)
    good_records = 0
    for number, record in chain(sample, records):
        documents = _documents(record, fields, member.where)
        if documents:
            good_records += 1
        else:
            malformed.add(name, number, str(record))
        for place, values in enumerate(documents, 1):
            document = f"{name}/{number}.{place}" if len(documents) > 1 else f"{name}/{number}"
            yield from _paragraphs(document, values, reading, member.where, drops)
    malformed.check(good_records)


def _documents(record: Any, fields: list[str], where: str) -> list[list[FieldValue]]:
    """The text fields of one object, such as an article's title and body, are one document."""
    by_holder: dict[int, list[FieldValue]] = {}
    for value in _values(record, where):
        if value.path in fields:
            holder = value.holders[-1] if value.holders else record
            by_holder.setdefault(id(holder), []).append(value)
    return [
        sorted(values, key=lambda value: fields.index(value.path)) for values in by_holder.values()
    ]


def _paragraphs(
    document: str, values: list[FieldValue], reading: ReadOptions, where: str, drops: Drops
) -> Iterator[Paragraph]:
    holders = values[0].holders
    url = next(iter(_nearest("url", holders)), "")
    kept_fields = tuple(
        (name, member)
        for name in reading.fields or ()
        for member in _nearest(name, holders) or [""]
    )
    for value in values:
        if len(value.text) > MAX_LINE_CHARACTERS:
            drops.skip_line("long_line", value.text)
            continue
        # An empty text still counts as a document that was read.
        for line in _lines(value.text, where, drops) or [""]:
            yield Paragraph(document, url, line, fields=kept_fields)


class RecordSample:
    """What the first records of a file show about its fields."""

    def __init__(self, records: list[Any], where: str) -> None:
        self._records, self._where = records, where
        # It has every field with a string, even if those are only labels.
        self._prose_words: Counter[str] = Counter()
        self._keys: set[str] = set()
        for record in records:
            for value in _values(record, where):
                words = len(value.text.split())
                self._prose_words[value.path] += words if words >= _PROSE_WORDS else 0
                self._keys.update(*value.holders)

    def has_text_in(self, name: str) -> bool:
        return name in self._prose_words

    def has_field(self, name: str) -> bool:
        return self.has_text_in(name) or name in self._keys or name.partition(".")[0] in self._keys

    def text_fields(self, reading: ReadOptions) -> list[str]:
        """The fields that the user named, or else the one that holds the running text."""
        fields = as_list(reading.text_field) or [_guess_text_field(self._prose_words, self._where)]
        missing = list(filterfalse(self.has_text_in, fields))
        missing += filterfalse(self.has_field, reading.fields or ())
        if missing:
            known = _listed(self._prose_words)
            raise InputError(f"{self._where} has no field `{missing[0]}`; {known}")
        return fields

    def short_fields(self, text_fields: list[str]) -> list[str]:
        """Those around the text that describe it, such as its date, the nearest first."""
        lengths: dict[str, list[int]] = defaultdict(list)
        for record in self._records:
            for values in _documents(record, text_fields, self._where):
                holders = values[0].holders
                for name in _names_in(holders):
                    lengths[name] += map(len, _nearest(name, holders))
        taken = {"url", "", *text_fields, *(name.rpartition(".")[2] for name in text_fields)}
        return [
            name
            for name, sizes in lengths.items()
            if name not in taken and any(sizes) and median(sizes) <= _LONGEST_LABEL
        ]


def _names_in(holders: tuple[dict, ...]) -> Iterator[str]:
    """Of plain values and lists of them, in these objects or in an object directly inside them."""

    def is_plain(value: Any) -> bool:
        items = value if isinstance(value, list) else [value]
        return not any(isinstance(item, dict | list) for item in items)

    for holder in reversed(holders):
        for key, value in holder.items():
            if is_plain(value):
                yield key
            elif isinstance(value, dict) and not any(value is other for other in holders):
                yield from (f"{key}.{inner}" for inner in value if is_plain(value[inner]))


def _guess_text_field(prose_words: Counter[str], where: str) -> str:
    most = max(prose_words.values(), default=0)
    if "text" in prose_words and prose_words["text"] >= _NAMED_TEXT_SHARE * most:
        return "text"
    known = _listed(prose_words)
    if not most:
        raise NotCorpus(
            f"{where} has no field of running text ({known}). If it has, set `text_field`"
        )
    if most < _CLEAR_SHARE * prose_words.total():
        raise InputError(f"{where}: which field is the text? Set `text_field`; {known}")
    return max(prose_words, key=prose_words.__getitem__)


def _listed(prose_words: Counter[str]) -> str:
    names = [name for name, _ in prose_words.most_common(_LISTED_FIELDS)]
    return f"its fields are {', '.join(names)}"


def _values(
    value: Any, where: str, path: str = "", holders: tuple[dict, ...] = ()
) -> Iterator[FieldValue]:
    """Every string of a record. A list of strings counts as one, with a line for each."""
    if len(holders) > _DEEPEST:
        raise InputError(f"{where}: a record is nested more than {_DEEPEST} deep")
    if isinstance(value, str):
        yield FieldValue(path or "text", value, holders)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _values(inner, where, f"{path}.{key}".lstrip("."), (*holders, value))
    elif isinstance(value, list) and value and all(isinstance(item, str) for item in value):
        yield FieldValue(path or "text", "\n".join(value), holders)
    elif isinstance(value, list):
        for inner in value:
            # An empty holder stands for the item, so that lists count towards the depth.
            yield from _values(inner, where, path, (*holders, {}))


def _nearest(name: str, holders: tuple[dict, ...]) -> list[str]:
    """The field in the innermost object that has it, by a name or a dotted path.

    A list gives each of its members.
    """
    for holder in reversed(holders):
        path = [name] if name in holder else name.split(".")
        if members := _members(holder, path):
            return members
    return []


def _members(value: Any, path: list[str]) -> list[str]:
    if isinstance(value, list):
        return [member for item in value for member in _members(item, path)]
    if path:
        return _members(value.get(path[0]), path[1:]) if isinstance(value, dict) else []
    return [] if value is None else [str(value).encode(errors="replace").decode()]


def _lines(text: str, where: str, drops: Drops) -> list[str]:
    if not _HTML.search(text):
        text = unescape(_INLINE_MARKUP.sub("", text)).replace("&nbsp;", " ")
        return [line for line in text.split("\n") if line.strip()]
    with as_format(where, "HTML in a field"):
        blocks = markup.paragraphs(markup.parsed(text))
    return [block.text for block in without_asides(blocks, drops)]
