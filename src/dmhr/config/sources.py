"""A source of the corpus: its files, and how they are read."""

from dataclasses import dataclass
from typing import Any

from dmhr.config.specs import FileSpec, file_spec


@dataclass(frozen=True)
class ReadOptions:
    """None stands for a setting that the user left out."""

    format: str | None = None
    encoding: str | None = None
    members: str | None = None
    layout: str | None = None
    lines_per_document: int | None = None
    columns: list[str] | None = None
    text_field: str | None = None
    fields: list[str] | None = None
    remove: str | None = None
    cut_short: bool = False
    unique_sentences: bool = False
    gathered: bool = False  # the files come from a folder or a pattern, so some may not be corpus

    @property
    def codec(self) -> str:
        return self.encoding or "utf-8"


@dataclass(frozen=True)
class Source:
    name: str
    files: list[FileSpec]
    reading: ReadOptions
    annotate: bool | None = None
    relemmatise: bool = False
    credit: str = ""
    skipped: tuple[str, ...] = ()  # files of its folders that are not corpus

    @classmethod
    def of(cls, name: str, written: dict[str, Any]) -> "Source":
        """Every other key belongs to `ReadOptions`, so that none can be lost."""
        rest = dict(written)
        files = [file_spec(spec) for spec in rest.pop("files")]
        keys = ("annotate", "relemmatise", "credit", "skipped")
        own = {key: rest.pop(key) for key in keys if key in rest}
        return cls(name, files, ReadOptions(**rest), **own)
