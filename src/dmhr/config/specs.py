"""A file in the settings: a local path, a download, or a file of the synthetic sample.

A setting is a file if its field has the type `File`, or `Local` for one that is never downloaded.
Nothing else lists them: that type has it anchored, checked, hashed and protected from exports.
"""

import os
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import Annotated, Any, TypeVar
from urllib.parse import unquote, urlsplit

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, RootModel, field_validator

from dmhr.config.home import CACHE
from dmhr.config.values import CountOrZero, Section, Url


class Local(RootModel[str]):
    """Written as a plain path. It may be a folder."""

    model_config = ConfigDict(frozen=True)

    @field_validator("root")
    @classmethod
    def _refuse_empty(cls, path: str) -> str:
        # pydantic's own `min_length` would also refuse a file name that is not UTF-8.
        if not path:
            raise ValueError("should not be empty")
        return path

    @property
    def path(self) -> str:
        return self.root

    @property
    def components(self) -> tuple[str, ...]:
        return PurePath(os.path.abspath(self.path)).parts[1:]

    @property
    def bytes(self) -> int:
        return os.path.getsize(self.path)


class Download(Section):
    url: Url
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    bytes: CountOrZero = 0
    credit: str = ""

    @property
    def components(self) -> tuple[str, ...]:
        url_path = unquote(urlsplit(self.url).path)
        return (self.sha256[:12], *url_path.strip("/").split("/"))

    @property
    def cached(self) -> str:
        return f"{CACHE}/downloads/{self.sha256}/{self.components[-1]}"


class Generated(Section):
    generated: str  # the name of a file that the rule `generate_sample` writes

    @property
    def components(self) -> tuple[str, ...]:
        return (self.generated,)

    @property
    def bytes(self) -> int:
        return 0  # not known before the sample is written


FileSpec = Local | Download | Generated


def _file_spec(written: object) -> FileSpec:
    """Choosing the type first gives one error, where pydantic would give one for each type."""
    if isinstance(written, FileSpec):
        return written
    if isinstance(written, str):
        return Local(written)
    if not isinstance(written, dict):
        raise ValueError(f"should be a path, or a `url` with its `sha256`, not {written!r}")
    if "generated" in written:
        return Generated.model_validate(written)
    return Download.model_validate(written)


File = Annotated[FileSpec, BeforeValidator(_file_spec)]


def files_in(setting: object, key: str = "") -> Iterator[tuple[str, FileSpec]]:
    """Every file in a setting or below it, with its dotted key."""
    prefix = f"{key}." if key else ""
    if isinstance(setting, FileSpec):
        yield key, setting
    elif isinstance(setting, BaseModel):
        for name, value in setting:
            yield from files_in(value, prefix + name)
    elif isinstance(setting, dict):
        for name, value in setting.items():
            yield from files_in(value, f"{prefix}{name}")
    elif isinstance(setting, list):
        for item in setting:
            yield from files_in(item, key)


def anchored(written: object, checked: Any, folder: Path) -> Any:
    """What an experiment file says, with its paths starting from that file's folder.

    `checked` is the same setting in the typed model, which tells paths from other strings.
    """
    if isinstance(checked, list) and not isinstance(written, list):
        checked = checked[0]  # a source's only file needs no brackets
    if isinstance(written, dict):
        fields = dict(checked)  # of a section or a mapping
        return {name: anchored(value, fields[name], folder) for name, value in written.items()}
    if isinstance(written, list):
        pairs = zip(written, checked, strict=True)
        return [anchored(item, checked_item, folder) for item, checked_item in pairs]
    if isinstance(written, str) and isinstance(checked, Local):
        return str(folder / Path(written).expanduser())
    return written


_Section = TypeVar("_Section", bound=Section)


def without_files(section: _Section) -> _Section:
    """For a job that gets the files as inputs, so that moving one does not rerun it."""
    cleared = {name: None for name, value in section if isinstance(value, FileSpec)}
    return section.model_copy(update=cleared)
