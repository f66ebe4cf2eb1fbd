"""What the files of a new corpus hold: how to read them, how much there is, and what is kept."""

import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from dmhr.cli.init.records import RecordFields, record_fields
from dmhr.cli.init.size import LARGE, Size
from dmhr.config.formats import RECORDS, format_of
from dmhr.config.sources import ReadOptions
from dmhr.core.filenames import archive_kind
from dmhr.corpus.documents import Passage
from dmhr.corpus.drops import LEVELS, Drops
from dmhr.corpus.filters import Filters
from dmhr.corpus.judging import filter_passage
from dmhr.corpus.readers.dispatch import read_passages
from dmhr.corpus.readers.options import as_list
from dmhr.errors import InputError, WrongEncoding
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
            lines.append(f"  Warning: the models lose much, most of it as `{reason}`: {example}")
            lines.append(
                "  Try `dmhr filter FILE` with another --layout, --format or --text-field."
            )
        return lines


class ReadFile(NamedTuple):
    """A file that holds text, and how it was read."""

    path: str
    format: str
    is_encoded: bool  # it is not UTF-8
    fields: RecordFields | None


class Survey:
    def __init__(self, files: list[str], reading: ReadOptions, filters: Filters) -> None:
        """`reading.encoding` serves only the files that are not UTF-8, so it garbles none."""
        self.size = Size()
        self.read: list[ReadFile] = []
        self.unreadable: dict[str, str] = {}  # each file with the message that says why
        self.formats: dict[str, FormatSurvey] = {}
        self._filters = filters
        self._file_sample = max(_SAMPLE_CHARACTERS // len(files), _LEAST_FILE_SAMPLE)
        for file in files:
            try:
                self._add_in_either_encoding(file, reading)
            except InputError as error:
                self.unreadable[file] = str(error)

    def _add_in_either_encoding(self, file: str, reading: ReadOptions) -> None:
        try:
            self._add(file, reading.model_copy(update={"encoding": None}))
        except WrongEncoding:
            if not reading.encoding:
                raise
            self._add(file, reading)

    def _add(self, file: str, reading: ReadOptions) -> None:
        survey = FileSurvey(format_of(Path(file).name, reading.format))
        fields = None
        if survey.format in RECORDS or (survey.format != "conll" and archive_kind(file)):
            fields = record_fields(file, reading)
            chosen: dict[str, list[str] | None] = {"text_field": None, "fields": None}
            if fields:
                chosen = {"text_field": list(fields.text) or None, "fields": list(fields.others)}
            reading = reading.model_copy(update=chosen)
        if survey.format != "conll":
            self._survey_text(survey, file, reading)
        elif self.size.words < LARGE:
            _survey_parses(survey, file, reading)
        if survey.size.words or survey.format == "conll":
            self.read.append(ReadFile(file, survey.format, bool(reading.encoding), fields))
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

    def require_named_fields(self, reading: ReadOptions) -> None:
        """Each field that the user named must be in some file."""
        with_records = {file.path: file.fields for file in self.read if file.fields}
        present = {name for fields in with_records.values() for name in fields.text + fields.others}
        for name in as_list(reading.text_field) + as_list(reading.fields):
            if with_records and name not in present:
                where = next(iter(with_records)) if len(with_records) == 1 else "the corpus"
                raise InputError(f"{where} has no field `{name}`")

    def findings(self, skipped_files: list[str]) -> list[str]:
        lines, skipped = [], list(skipped_files)
        for name, survey in self.formats.items():
            lines += survey.findings(name)
            skipped += survey.drops.skipped_files()
        lines += [f"Skipped, as not corpus text: {name}" for name in skipped]
        lines += [f"Left out, as it cannot be read: {fault}" for fault in self.unreadable.values()]
        return lines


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
