"""Files that must be read in different ways become different sources."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from dmhr.cli.init.records import RecordFields, in_common
from dmhr.cli.init.survey import ReadFile
from dmhr.cli.reading import one_or_several
from dmhr.config.formats import RECORDS, format_of
from dmhr.config.loading import Layer
from dmhr.core.filenames import archive_kind
from dmhr.corpus.readers.options import as_list
from dmhr.runner.parts import ONLY_FOR

_MOST_FOUND_FIELDS = 12  # a concordance has a column for each


class WrittenSource(NamedTuple):
    files: list[Path]
    options: Layer


class _Kind(NamedTuple):
    """Files of one kind are never parted, even if some have fields that others lack."""

    is_encoded: bool
    format: str
    text_fields: tuple[str, ...] | None

    @classmethod
    def of(cls, file: ReadFile) -> "_Kind":
        return cls(file.is_encoded, file.format, file.fields.text if file.fields else None)


class _Way(NamedTuple):
    """What the files of one source share."""

    is_encoded: bool
    fields: RecordFields | None


class SourcePlan:
    def __init__(self, corpus: list[Path], files: list[ReadFile], options: Layer) -> None:
        """`corpus` is as it was typed, and `files` has its files that hold text."""
        self._options = options
        self._unkept_fields: dict[str, None] = {}
        groups = self._grouped(files)
        self.sources: dict[str, WrittenSource] = {}
        for number, (way, paths) in enumerate(groups.items(), 1):
            if len(groups) == 1:
                source = WrittenSource(corpus, self._options_for(way))
            else:
                source = WrittenSource(
                    list(map(Path, paths)), _fitting(self._options_for(way), paths)
                )
            self.sources["corpus" if number == 1 else f"corpus-{number}"] = source

    def _grouped(self, files: list[ReadFile]) -> dict[_Way, list[str]]:
        shared = self._shared_fields(files)
        groups = defaultdict(list)
        for file in sorted(files, key=lambda file: file.is_encoded):
            # Other formats ignore the settings of records, so they can join any one kind of them.
            kinds = {
                fields for kind, fields in shared.items() if kind.is_encoded == file.is_encoded
            }
            only_kind = next(iter(kinds)) if len(kinds) == 1 else None
            groups[_Way(file.is_encoded, shared.get(_Kind.of(file), only_kind))].append(file.path)
        return groups

    def _shared_fields(self, files: list[ReadFile]) -> dict[_Kind, RecordFields]:
        alike = defaultdict(list)
        for file in files:
            if file.fields:
                alike[_Kind.of(file)].append(file.fields)
        shared = {}
        for kind, choices in alike.items():
            fields = in_common(choices)
            if "fields" not in self._options:
                fields = fields._replace(others=fields.others[:_MOST_FOUND_FIELDS])
            for choice in choices:
                unkept = (name for name in choice.others if name not in fields.others)
                self._unkept_fields |= dict.fromkeys(unkept)
            shared[kind] = fields
        return shared

    def _options_for(self, way: _Way) -> Layer:
        options = dict(self._options)
        if not way.is_encoded:
            options.pop("encoding", None)
        if way.fields:
            options.pop("fields", None)
            options.pop("text_field", None)
            if way.fields.text:
                options["text_field"] = one_or_several(list(way.fields.text))
            if way.fields.others:
                options["fields"] = list(way.fields.others)
        return options

    def findings(self) -> list[str]:
        lines = []
        for name, source in self.sources.items():
            where = f" of the source {name}" if len(self.sources) > 1 else ""
            if text := source.options.get("text_field"):
                lines.append(f"The text{where} is in {_listed(as_list(text))}.")
            if others := source.options.get("fields"):
                lines.append(f"Each document{where} keeps {_listed(others)}.")
        if self._unkept_fields:
            lines.append(
                "Not kept, since there are too many or only some files have them: "
                f"{_listed(list(self._unkept_fields))}."
            )
        return lines


def _fitting(options: Layer, files: list[str]) -> Layer:
    """The options that apply to the formats of these files. An archive may hold records."""
    formats = {format_of(file, options.get("format")) for file in files}
    if any(map(archive_kind, files)):
        formats |= RECORDS
    return {
        key: value
        for key, value in options.items()
        if key not in ONLY_FOR or ONLY_FOR[key] & formats
    }


def _listed(fields: list[str]) -> str:
    noun = "field" if len(fields) == 1 else "fields"
    return f"the {noun} {', '.join(f'`{name}`' for name in fields)}"
