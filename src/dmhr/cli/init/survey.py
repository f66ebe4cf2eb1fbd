"""What the files of a new corpus hold: how to read them, how much there is, and what is kept."""

import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa

from dmhr.cli.init.size import LARGE, Size
from dmhr.config.formats import RECORDS, format_of, is_member
from dmhr.config.sources import ReadOptions
from dmhr.core.streams import members
from dmhr.corpus.documents import Passage
from dmhr.corpus.drops import LEVELS, Drops
from dmhr.corpus.filters import Filters
from dmhr.corpus.judging import filter_passage
from dmhr.corpus.readers.dispatch import read_passages
from dmhr.corpus.readers.record_files import records_of
from dmhr.corpus.readers.records import SAMPLE_RECORDS, text_fields
from dmhr.errors import InputError, NotCorpus, WrongEncoding
from dmhr.tokens.encoding import encode
from dmhr.tokens.table import read_batches

# So much text is put through the filters, shared among the files.
_SAMPLE_CHARACTERS, _LEAST_FILE_SAMPLE = 2_000_000, 5000
_START_WORDS = 1000  # read of each file, once the corpus is known to be large
_ENOUGH_KEPT = 0.8
_CANDIDATE_SENTENCES = 5  # of each passage, for the one that is shown
_ORDINARY_CHARACTERS = 100
_SHOWN_CHARACTERS, _SHOWN_DROPPED_CHARACTERS, _SHOWN_TOKENS = 200, 120, 50


@dataclass
class FileSurvey:
    format: str
    size: Size = field(default_factory=Size)
    sentence: str = ""
    drops: Drops = field(default_factory=Drops)


@dataclass
class FormatSurvey:
    """Of all the files of one format."""

    files: int = 0
    sentence: str = ""
    drops: Drops = field(default_factory=Drops)

    def add(self, file: FileSurvey) -> None:
        self.files += 1
        self.sentence = self.sentence or file.sentence
        self.drops.update(file.drops)

    def findings(self, name: str) -> list[str]:
        read, kept = self.drops.tokens("read"), self.drops.tokens("kept")
        heading = f"{name}: 1 file" if self.files == 1 else f"{name}: {self.files:,} files"
        if read:
            heading += f", of which the filters keep {kept / read:.0%}"
        lines = [heading]
        if self.sentence:
            lines.append(f"  {self.sentence[:_SHOWN_CHARACTERS]}")
        if kept < _ENOUGH_KEPT * read:
            reasons = [reason for reason, level in LEVELS.items() if level != "corpus"]
            reason = max(reasons, key=self.drops.tokens)
            example = self.drops.texts(reason)[0][:_SHOWN_DROPPED_CHARACTERS]
            lines.append(f"  Warning: much is lost, most of it as `{reason}`: {example}")
            lines.append(
                "  Try `dmhr filter FILE` with another --layout, --format or --text-field."
            )
        return lines


class Survey:
    def __init__(self, files: list[str], reading: ReadOptions, filters: Filters) -> None:
        """`reading.encoding` serves only the files that are not UTF-8, so it garbles none."""
        self.size = Size()
        self.text_fields: set[tuple[str, ...]] = set()  # those of each file of records
        self.not_utf8: list[str] = []
        self.formats: dict[str, FormatSurvey] = {}
        self._filters = filters
        self._file_sample = max(_SAMPLE_CHARACTERS // len(files), _LEAST_FILE_SAMPLE)
        faults = []
        for file in files:
            try:
                self._add_in_either_encoding(file, reading)
            except InputError as error:
                faults.append(str(error))
        if faults:
            raise InputError("\n".join(faults))

    def _add_in_either_encoding(self, file: str, reading: ReadOptions) -> None:
        try:
            self._add(file, reading.model_copy(update={"encoding": None}))
        except WrongEncoding:
            if not reading.encoding:
                raise
            self._add(file, reading)
            self.not_utf8.append(file)

    def _add(self, file: str, reading: ReadOptions) -> None:
        survey = FileSurvey(format_of(Path(file).name, reading.format))
        if survey.format != "conll":
            self._survey_text(survey, file, reading)
        elif self.size.words < LARGE:
            _survey_parses(survey, file, reading)
        if survey.format in RECORDS:
            self.text_fields |= _text_fields(file, reading)
        self.size.add(survey.size)
        self.formats.setdefault(survey.format, FormatSurvey()).add(survey)

    def _survey_text(self, survey: FileSurvey, file: str, reading: ReadOptions) -> None:
        enough_words = max(LARGE - self.size.words, _START_WORDS)
        sampled = 0
        for passage in read_passages(file, Path(file).name, reading, survey.drops):
            survey.format = passage.format  # an archive's name does not tell
            survey.size.add(_size_of(passage))
            if sampled < self._file_sample:
                sampled += passage.size
                kept = filter_passage(passage, self._filters, survey.drops).kept
                candidates = [placed.sentence.written() for placed in kept[:_CANDIDATE_SENTENCES]]
                survey.sentence = _most_ordinary([survey.sentence, *candidates])
            if survey.size.words >= enough_words:
                break

    def findings(self, skipped_files: list[str]) -> str:
        lines, skipped = [], list(skipped_files)
        for name, survey in self.formats.items():
            lines += survey.findings(name)
            skipped += survey.drops.skipped_files()
        for fields in sorted(self.text_fields):
            noun = "field" if len(fields) == 1 else "fields"
            lines.append(f"The text is in the {noun} `{'` and `'.join(fields)}`.")
        lines += [f"Skipped, as not corpus text: {name}" for name in skipped]
        return "\n".join(lines)


def _size_of(passage: Passage) -> Size:
    between_words = "\n" if passage.format == "vertical" else " "
    return Size(
        words=sum(paragraph.text.count(between_words) + 1 for paragraph in passage.paragraphs),
        paragraphs=sum(1 for paragraph in passage.paragraphs if paragraph.marked),
        documents=passage.documents_started,
    )


def _most_ordinary(sentences: list[str]) -> str:
    """Neither a heading nor a list, to judge by its length."""
    return min(
        filter(None, sentences),
        key=lambda sentence: abs(len(sentence) - _ORDINARY_CHARACTERS),
        default="",
    )


def _text_fields(file: str, reading: ReadOptions) -> set[tuple[str, ...]]:
    """The text fields of a file of records, or of each such member of an archive."""
    choices = set()
    for member in members(file, lambda name: is_member(name, reading.format, reading.members)):
        kind = format_of(member.name or file, reading.format)
        if kind in RECORDS:
            records = islice(records_of(member, kind, reading.codec, Drops()), SAMPLE_RECORDS)
            with suppress(NotCorpus):
                sample = [record for _, record in records]
                choices.add(tuple(text_fields(sample, reading, member.where)))
    return choices


def _survey_parses(survey: FileSurvey, file: str, reading: ReadOptions) -> None:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "tokens")
        survey.size.words = encode([file], table, reading).tokens
        for batch in read_batches(table, ["document", "paragraph", "position", "form"]):
            # Zero stands for text outside any document or paragraph.
            survey.size.documents += int(np.count_nonzero(np.unique(batch["document"])))
            survey.size.paragraphs += int(np.count_nonzero(np.unique(batch["paragraph"])))
            survey.sentence = survey.sentence or _first_sentence(batch)


def _first_sentence(batch: pa.RecordBatch) -> str:
    starts = np.flatnonzero(batch["position"][:_SHOWN_TOKENS].to_numpy() == 1)
    end = starts[1] if len(starts) > 1 else _SHOWN_TOKENS
    return " ".join(batch["form"][:end].to_pylist())
