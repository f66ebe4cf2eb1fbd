"""Writing a file that the user named, without ever replacing what is theirs."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dmhr.api.run import Run
from dmhr.config.home import CACHE
from dmhr.core.files import StrPath
from dmhr.errors import InputError


class Exports:
    """An export is known again by its checksum, so one that was edited counts as the user's."""

    def __init__(self, project: Path, inputs: Iterable[Path]) -> None:
        self._checksums = project / CACHE / "exports"
        self._inputs = {path.resolve() for path in inputs}

    @classmethod
    def of(cls, run: Run, decisions: Iterable[Path]) -> "Exports":
        return cls(run.project, [*(run.project / path for path in run.recorded.inputs), *decisions])

    @contextmanager
    def writing(self, file: StrPath) -> Iterator[Path]:
        """Yield the path to write to, if it is free or holds an earlier export."""
        target = Path(file)
        self._require_replaceable(target)
        yield target
        with suppress(OSError):  # a colleague's project may be read-only
            self._checksums.mkdir(parents=True, exist_ok=True)
            self._mark_of(target).touch()

    def _require_replaceable(self, target: Path) -> None:
        if target.is_dir():
            raise InputError(f"{target} is a folder: name a file to write")
        if target.resolve() in self._inputs:
            raise InputError(f"{target} is an input of the experiment: choose another name")
        if target.exists() and not self._holds_nothing_of_the_user(target):
            raise InputError(
                f"{target} exists, and is not an unchanged export of this project: "
                "choose another name, or delete it yourself"
            )

    def _holds_nothing_of_the_user(self, target: Path) -> bool:
        return target.is_file() and (not target.stat().st_size or self._mark_of(target).exists())

    def _mark_of(self, file: Path) -> Path:
        with file.open("rb") as stream:
            return self._checksums / hashlib.file_digest(stream, "sha256").hexdigest()
