"""Writing a file that the user named, without ever replacing what is theirs."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path

from dmhr.api.folder import is_run
from dmhr.api.run import Run
from dmhr.config.home import CACHE
from dmhr.core.files import StrPath
from dmhr.core.provenance import Provenance
from dmhr.errors import InputError


class Exports:
    """An export is known again by its checksum, so one that was edited counts as the user's.

    `corpus_places` are the folders and patterns in which the experiment looks for its texts.
    """

    def __init__(
        self, project: Path, inputs: Iterable[Path], corpus_places: Iterable[Path] = ()
    ) -> None:
        self._cache = project / CACHE
        self._inputs = {path.resolve() for path in inputs}
        self._corpus_places = list(corpus_places)

    @classmethod
    def of(cls, run: Run, decisions: Iterable[Path]) -> "Exports":
        inputs = [run.project / path for path in run.recorded.inputs]
        inputs += decisions
        if experiment_file := Provenance(run.folder.absolute()).experiment_file():
            inputs.append(experiment_file)
        return cls(run.project, inputs, [run.project / place for place in run.recorded.searched])

    @contextmanager
    def writing(self, file: StrPath) -> Iterator[Path]:
        """Yield the path to write to, if it is free or holds an earlier export."""
        target = Path(file)
        if reason := self._reason_to_refuse(target):
            raise InputError(f"{target} {reason}")
        yield target
        with suppress(OSError):  # a colleague's project may be read-only
            mark = self._mark_of(target)
            mark.parent.mkdir(parents=True, exist_ok=True)
            mark.touch()

    def _reason_to_refuse(self, target: Path) -> str | None:
        real = target.resolve()
        if real.is_dir():
            return "is a folder: name a file to write"
        if real in self._inputs:
            return "is an input of the experiment: choose another name"
        if self._cache.resolve() in real.parents or any(map(is_run, real.parents)):
            return "would be among the files that a run makes and removes: choose another folder"
        if any(_is_searched(real, place) for place in self._corpus_places):
            return "would be where the experiment looks for its corpus: choose another folder"
        if os.path.lexists(target) and not self._holds_nothing_of_the_user(target):
            return (
                "exists, and is not an unchanged export of this project: "
                "choose another name, or delete it yourself"
            )
        return None

    def _holds_nothing_of_the_user(self, target: Path) -> bool:
        return target.is_file() and (not target.stat().st_size or self._mark_of(target).exists())

    def _mark_of(self, file: Path) -> Path:
        """An empty file in the cache, named for the export's checksum."""
        with file.open("rb") as stream:
            return self._cache / "exports" / hashlib.file_digest(stream, "sha256").hexdigest()


def _is_searched(file: Path, place: Path) -> bool:
    """Whether a file is in the folder, or fits the pattern, or is in a folder that fits it."""
    # As in a run, the part that exists is taken literally, even if it is named `x[2024]`.
    base = next(path for path in [place, *place.parents] if path.exists())
    if not file.is_relative_to(base.resolve()):
        return False
    return _begins_as(file.relative_to(base.resolve()).parts, place.relative_to(base).parts)


def _begins_as(names: tuple[str, ...], patterns: tuple[str, ...]) -> bool:
    if not patterns:
        return True
    if patterns[0] == "**":  # any number of folders
        return any(_begins_as(names[skipped:], patterns[1:]) for skipped in range(len(names)))
    if not names or not fnmatchcase(names[0], patterns[0]):
        return False
    return _begins_as(names[1:], patterns[1:])
