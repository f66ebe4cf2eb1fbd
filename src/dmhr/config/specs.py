"""File specs: a local path, a download `{url, sha256}`, or sample data `{generated: name}`."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import unquote, urlsplit

from dmhr.config.home import CACHE
from dmhr.errors import InputError


@dataclass(frozen=True)
class Local:
    path: str

    @property
    def components(self) -> tuple[str, ...]:
        return PurePath(os.path.abspath(self.path)).parts[1:]

    @property
    def bytes(self) -> int:
        return os.path.getsize(self.path)


@dataclass(frozen=True)
class Download:
    url: str
    sha256: str
    bytes: int = 0
    credit: str = ""

    @property
    def components(self) -> tuple[str, ...]:
        return (self.sha256[:12], *unquote(urlsplit(self.url).path).strip("/").split("/"))

    @property
    def cached(self) -> str:
        return f"{CACHE}/downloads/{self.sha256}/{self.components[-1]}"


@dataclass(frozen=True)
class Generated:
    generated: str
    bytes = 0  # not known before the sample is written

    @property
    def components(self) -> tuple[str, ...]:
        return (self.generated,)


FileSpec = Local | Download | Generated


def file_spec(written: str | dict[str, Any]) -> FileSpec:
    if isinstance(written, str):
        return Local(written)
    return Generated(**written) if "generated" in written else Download(**written)


def optional_spec(written: str | dict[str, Any] | None) -> FileSpec | None:
    return file_spec(written) if written else None


# Every setting that holds file specs; `*` is any key or list item.
_PLACES = (
    "sources.*.files",
    "sources.*.files.*",
    "annotator.treebank",
    "annotator.lexicon",
    "annotator.test_sets.*",
    "annotator.classla.folder",
    "annotator.spacy.folder",
    "lemmas.corrections",
    "lemmas.test_set",
    "dictionary.file",
    "questions.file",
    "questions.exclusions",
    "tasks.word_pairs.*",
    "tasks.synonyms.*",
    "tasks.analogies",
    "definitions.*.file",
    "definitions.*.folder",
)


def is_spec(value: Any) -> bool:
    return isinstance(value, dict) and ("url" in value or "generated" in value)


def _slots(node: Any, keys: list[str]) -> Iterator[tuple[Any, Any]]:
    if is_spec(node) or not isinstance(node, dict | list):
        return
    present = range(len(node)) if isinstance(node, list) else list(node)
    for key in present:
        if keys[0] not in ("*", key):
            continue
        if keys[1:]:
            yield from _slots(node[key], keys[1:])
        elif isinstance(node[key], str) or is_spec(node[key]):
            yield node, key


def _all_slots(settings: dict[str, Any]) -> list[tuple[str, Any, Any]]:
    return [(place, *slot) for place in _PLACES for slot in _slots(settings, place.split("."))]


def all_specs(settings: dict[str, Any]) -> list[FileSpec]:
    return [file_spec(holder[key]) for _, holder, key in _all_slots(settings)]


def other_files(settings: dict[str, Any]) -> set[str]:
    """The real paths of the local files that the settings name outside `sources`."""
    written = [holder[key] for place, holder, key in _all_slots(settings) if "sources" not in place]
    return {os.path.realpath(path) for path in written if isinstance(path, str)}


def anchor_paths(settings: dict[str, Any], folder: Path) -> None:
    """Paths in an experiment file start from that file's folder."""
    for _, holder, key in _all_slots(settings):
        if isinstance(holder[key], str):
            holder[key] = str(folder / Path(holder[key]).expanduser())


def require_files(settings: dict[str, Any], origin: Path) -> None:
    for place, holder, key in _all_slots(settings):
        if isinstance(holder[key], str) and not os.path.exists(holder[key]):
            raise InputError(f"{origin}: `{place}`: no such file: {holder[key]}")
