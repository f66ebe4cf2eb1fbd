"""What the files of a new corpus hold: how to read them, how much there is, and what is kept."""

import tempfile
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from dmhr.cli.init.size import LARGE, Size
from dmhr.config.formats import RECORDS, format_of, is_member
from dmhr.config.sources import ReadOptions
from dmhr.core.streams import members
from dmhr.corpus.drops import LEVELS, Drops
from dmhr.corpus.filtering import filter_passage, written
from dmhr.corpus.filters import Filters
from dmhr.corpus.readers.dispatch import read_passages
from dmhr.corpus.readers.record_files import records_of
from dmhr.corpus.readers.records import text_field
from dmhr.errors import InputError, NotCorpus, WrongEncoding
from dmhr.tokens.table import encode, read_batches

_SAMPLE_CHARACTERS = 2_000_000  # put through the filters, shared among the files
_MUCH_LOST = 0.8


@dataclass
class Found:
    """Of the files of one format."""

    files: int = 0
    sentence: str = ""
    drops: Drops = field(default_factory=Drops)


class Survey:
    def __init__(self, files: list[str], reading: ReadOptions, filters: Filters) -> None:
        """`reading.encoding` serves only the files that are not UTF-8, so it garbles none."""
        self.size, self.text_fields = Size(), set[str]()
        self.encoded: list[str] = []
        self.formats: dict[str, Found] = {}
        self._filters, self._share = filters, max(_SAMPLE_CHARACTERS // len(files), 5000)
        faults = []
        for file in files:
            try:
                try:
                    self._read(file, replace(reading, encoding=None))
                except WrongEncoding:
                    if not reading.encoding:
                        raise
                    self._read(file, reading)
                    self.encoded.append(file)
            except InputError as error:
                faults.append(str(error))
        if faults:
            raise InputError("\n".join(faults))

    def _read(self, file: str, reading: ReadOptions) -> None:
        kind, size, drops = format_of(Path(file).name, reading.format), Size(), Drops()
        # Past this size, only the start of each file is tried.
        most = max(LARGE - self.size.words, 1000)
        if kind == "conll":
            sentence = _add_parsed(size, file, reading) if self.size.words < LARGE else ""
        else:
            sentence, sampled = "", 0
            for passage in read_passages(file, Path(file).name, reading, drops):
                kind = passage.format
                size.documents += passage.document is not None and not passage.first
                size.paragraphs += sum(paragraph.marked for paragraph in passage.paragraphs)
                gap = "\n" if kind == "vertical" else " "
                size.words += sum(own.text.count(gap) + 1 for own in passage.paragraphs)
                if sampled < self._share:
                    sampled += passage.size
                    kept = (own for _, own in filter_passage(passage, self._filters, drops))
                    sentence = max([sentence, *map(written, islice(kept, 5))], key=_ordinariness)
                if size.words >= most:
                    break
        if kind in RECORDS:
            self.text_fields |= _text_fields(file, reading)
        self.size.add(size)
        found = self.formats.setdefault(kind, Found())
        found.files, found.sentence = found.files + 1, found.sentence or sentence
        found.drops.update(drops)

    def findings(self, skipped: list[str]) -> str:
        lines = []
        for kind, found in self.formats.items():
            read, kept = found.drops.tokens("read"), found.drops.tokens("kept")
            share = f", of which the filters keep {kept / read:.0%}" if read else ""
            lines.append(f"{kind}: {found.files:,} file{'s' * (found.files > 1)}{share}")
            lines += [f"  {found.sentence[:200]}"] * bool(found.sentence)
            if kept < _MUCH_LOST * read:
                lost = Counter({r: found.drops.tokens(r) for r in LEVELS if LEVELS[r] != "corpus"})
                reason = lost.most_common(1)[0][0]
                lines.append(
                    f"  Warning: much is lost, most of it as `{reason}`: "
                    f"{found.drops.examples[reason][0][1][:120]}\n"
                    "  Try `dmhr filter FILE` with another --layout, --format or --text-field."
                )
            for reason in ("other_file", "empty_file"):
                skipped = [*skipped, *(text for _, text in found.drops.examples[reason])]
        lines += [f"The text is in the field `{name}`." for name in sorted(self.text_fields)]
        lines += [f"Skipped, as not corpus text: {name}" for name in skipped]
        return "\n".join(lines)


def _ordinariness(sentence: str) -> int:
    return -abs(len(sentence) - 100) if sentence else -(10**6)


def _text_fields(file: str, reading: ReadOptions) -> set[str]:
    found = set()
    for member in members(file, lambda name: is_member(name, reading.format, reading.members)):
        kind = format_of(member.name or file, reading.format)
        if kind in RECORDS:
            records = islice(records_of(member, kind, reading.codec, Drops()), 200)
            with suppress(NotCorpus):
                found.add(text_field([record for _, record in records], reading, member.where))
    return found


def _add_parsed(size: Size, file: str, reading: ReadOptions) -> str:
    """Returns the first sentence."""
    forms: list[Any] = []
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "tokens")
        size.words += encode([file], table, reading).tokens
        for batch in read_batches(table, ["document", "paragraph", "position", "form"]):
            size.documents += int(np.count_nonzero(np.unique(batch["document"])))
            size.paragraphs += int(np.count_nonzero(np.unique(batch["paragraph"])))
            starts = [*np.flatnonzero(batch["position"][:50].to_numpy() == 1), 50]
            forms = forms or batch["form"][: starts[1]].to_pylist()
    return " ".join(forms)
