"""The settings of the corpus: its sources, how their files are read, and the filters."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from dmhr.config.formats import Format
from dmhr.config.specs import File, Local
from dmhr.config.values import Count, CountOrZero, Distinct, Section, Share, Text


def _one_or_more_texts(written: object) -> object:
    """Gives one error, where pydantic would give one for a string and one for a list."""
    texts = written if isinstance(written, list) else [written]
    # A table without a header has numbers for column names, and YAML reads those as integers.
    texts = [str(text) if type(text) is int else text for text in texts]
    if not texts or not all(isinstance(text, str) and text for text in texts):
        raise ValueError(f"should be a text or a list of texts, none empty, not {written!r}")
    return texts if isinstance(written, list) else texts[0]


def _valid_patterns(written: str | list[str]) -> str | list[str]:
    for pattern in [written] if isinstance(written, str) else written:
        try:
            re.compile(pattern)
        except re.error as error:
            raise ValueError(f"{pattern!r} is not a regular expression: {error}") from error
    return written


Texts = Annotated[str | list[str], BeforeValidator(_one_or_more_texts)]
Patterns = Annotated[Texts, AfterValidator(_valid_patterns)]


class ReadOptions(Section):
    """How a source's files are read. None stands for a setting that the user left out."""

    derived = {"gathered"}

    format: Format | None = None
    encoding: Text | None = None
    members: Texts | None = None
    layout: Literal["auto", "lines", "paragraphs", "document", "sentences"] | None = None
    lines_per_document: Count | None = None
    columns: list[Literal["form", "lemma", "msd", "ignore"]] | None = None
    text_field: Texts | None = None
    fields: Distinct[Text] | None = None
    remove: Patterns | None = None
    cut_short: bool = False
    unique_sentences: bool = False
    gathered: bool = False  # the files come from a folder or a pattern, so some may not be corpus

    @field_validator("columns")
    @classmethod
    def _require_form(cls, columns: list[str] | None) -> list[str] | None:
        if columns is not None and "form" not in columns:
            raise ValueError("one column must be `form`")
        return columns

    @property
    def codec(self) -> str:
        return self.encoding or "utf-8"


class Source(ReadOptions):
    derived = ReadOptions.derived | {"name", "searched", "skipped"}

    files: Annotated[list[File], Field(min_length=1)]
    exclude: list[Local] = []  # files or subfolders of its folders that are not to be read
    annotate: bool | None = None
    relemmatise: bool = False
    credit: str = ""
    name: str = Field(default="", exclude=True)  # its key in `sources`
    searched: list[str] = []  # the folders and patterns in which its files were found
    skipped: list[str] = []  # files of its folders that are not corpus

    @field_validator("files", "exclude", mode="before")
    @classmethod
    def _as_list(cls, files: object) -> object:
        return files if isinstance(files, list) else [files]

    @property
    def reading(self) -> ReadOptions:
        """The read options alone, so that a new file or credit does not rerun other files' jobs."""
        return ReadOptions(**{key: getattr(self, key) for key in ReadOptions.model_fields})


FilterName = Literal[
    "forum_or_blog",
    "short_document",
    "no_diacritics",
    "no_croatian_word",
    "serbian",
    "short_sentence",
    "symbols",
    "missing_diacritics",
    "foreign_words",
    "garbled",
    "other_language",
    "copy",
]


class FilterSettings(Section):
    disabled: Distinct[FilterName]
    min_document_words: CountOrZero
    max_serbian_rate: Share
    min_sentence_words: CountOrZero
    max_foreign_share: Share
    max_sentence_tokens: Annotated[int, Field(ge=1, le=2000)]
    max_token_characters: Annotated[int, Field(ge=1, le=500)]
