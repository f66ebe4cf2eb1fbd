"""Copying a run's tables and figures to `results/published`, beside whatever the user keeps there.

A record in the folder has the checksum of each file that was published. Only a file that still
matches it is ever replaced or removed.
"""

import hashlib
import os
import shutil
from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

from dmhr.core.files import atomic, write_text
from dmhr.core.progress import log
from dmhr.errors import InputError
from dmhr.report.labels import ABOUT_OPENING

RECORD = ".published.sha256"


class FileVersion(NamedTuple):
    name: str  # within the published folder, such as tables/accuracy.tsv
    checksum: str


def publish(files: list[Path], published: Path) -> None:
    """Put the files in the place of those published before. Nothing changes if one is refused."""
    sources = {f"{file.parent.name}/{file.name}": file for file in files}
    new = {FileVersion(name, _checksum(file)) for name, file in sources.items()}
    present = _versions_in(published)
    replaceable = _published_earlier(published, present, sources) | (present & new)
    replaceable_names = {version.name for version in replaceable}

    in_the_way = [
        name
        for name in sources
        if os.path.lexists(published / name) and name not in replaceable_names
    ]
    if in_the_way:
        raise InputError(
            f"{published} has files that `publish` did not write, or that were edited since: "
            f"{', '.join(in_the_way)}. Move or delete them, and publish again"
        )

    # With both runs on record, publishing can be repeated if it is cut short.
    _write_record(published, replaceable | new)
    for name, file in sources.items():
        with atomic(published / name) as partial:
            shutil.copyfile(file, partial)
    for name in replaceable_names - sources.keys():
        (published / name).unlink()
    _write_record(published, new)

    if others := sorted(version.name for version in present - replaceable):
        log.warning("These are not from this run, and stay as they are: %s", ", ".join(others))


def _published_earlier(
    published: Path, present: set[FileVersion], run_names: Container[str]
) -> set[FileVersion]:
    """Those of the `present` files that are as `publish` left them."""
    if (published / RECORD).is_file():
        return present & _read_record(published)
    # A folder from before the record is known by its note, and its files by their names.
    note = published / "tables/ABOUT.txt"
    if note.is_file() and note.read_bytes().startswith(ABOUT_OPENING.encode()):
        return {version for version in present if version.name in run_names}
    return set()


def _versions_in(published: Path) -> set[FileVersion]:
    return {
        FileVersion(file.relative_to(published).as_posix(), _checksum(file))
        for folder in ("tables", "figures")
        for file in (published / folder).glob("[!.]*")
        if file.is_file() and not file.is_symlink()
    }


def _checksum(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _read_record(published: Path) -> set[FileVersion]:
    versions = set()
    for line in (published / RECORD).read_text(encoding="utf-8").splitlines():
        checksum, _, name = line.partition("  ")
        versions.add(FileVersion(name, checksum))
    return versions


def _write_record(published: Path, versions: set[FileVersion]) -> None:
    """The layout is that of `sha256sum`."""
    lines = [f"{version.checksum}  {version.name}\n" for version in sorted(versions)]
    write_text(published / RECORD, "".join(lines))
