"""Which fields of a file of records are its text, and which others are worth keeping."""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from dmhr.config.formats import RECORDS, format_of, is_member
from dmhr.config.sources import ReadOptions
from dmhr.core.streams import members
from dmhr.corpus.drops import Drops
from dmhr.corpus.readers.options import as_list
from dmhr.corpus.readers.record_files import records_of
from dmhr.corpus.readers.records import SAMPLE_RECORDS, RecordSample
from dmhr.errors import NotCorpus


class RecordFields(NamedTuple):
    text: tuple[str, ...]  # empty if the members of an archive differ
    others: tuple[str, ...]


def record_fields(file: str, reading: ReadOptions) -> RecordFields | None:
    """Of the fields that the user named, those that this file has. Else they are found in it.

    None if the file has no records with text.
    """
    choices = []
    with suppress(NotCorpus):
        for member in members(file, lambda name: is_member(name, reading.format, reading.members)):
            kind = format_of(member.name or file, reading.format)
            if kind in RECORDS:
                records = islice(records_of(member, kind, reading.codec, Drops()), SAMPLE_RECORDS)
                sample = RecordSample([record for _, record in records], member.where)
                with suppress(NotCorpus):
                    choices.append(_fields_of(sample, reading))
    return in_common(choices) if choices else None


def _fields_of(sample: RecordSample, reading: ReadOptions) -> RecordFields:
    text = list(filter(sample.has_text_in, as_list(reading.text_field)))
    text = text or sample.text_fields(ReadOptions())
    others = filter(sample.has_field, reading.fields or sample.short_fields(text))
    return RecordFields(tuple(text), tuple(others))


def in_common(choices: list[RecordFields]) -> RecordFields:
    """A source's fields must be in each of its files."""
    first = choices[0]
    text = first.text if all(choice.text == first.text for choice in choices) else ()
    shared = set(first.others).intersection(*(choice.others for choice in choices))
    return RecordFields(text, tuple(name for name in first.others if name in shared))
