"""What each artefact of a run was made from, kept in the run's folder `provenance/`."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import xxhash

from dmhr.core.files import StrPath, read_json, write_json, write_text
from dmhr.core.storage import fingerprint
from dmhr.errors import InputError

FOLDER = "provenance"
# Names the experiment whose results the run's folder holds.
CLAIM = f"{FOLDER}/experiment.txt"
# The last run's `mirror`. It is in no record, since a new one must not rerun any job.
_MIRROR = f"{FOLDER}/mirror.txt"


@dataclass(frozen=True)
class Record:
    recipe: str  # a hash of the job's code, libraries, settings and source files
    inputs: dict[str, str | None]  # the version of each artefact that the job read
    content: str | None  # the artefact's own fingerprint


class Provenance:
    """Paths are given as the workflow has them: inside `run`, or else from the working folder."""

    def __init__(self, run: StrPath) -> None:
        self.run = Path(run)

    def holds(self, path: StrPath) -> bool:
        return Path(path).is_relative_to(self.run)

    def beside(self, path: StrPath, ending: str) -> Path:
        name = str(path).removeprefix(f"{self.run}/").lstrip("/")
        return self.run / FOLDER / f"{name}.{ending}"

    def record(self, path: StrPath) -> Record | None:
        try:
            return Record(**read_json(self.beside(path, "json")))
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def version(self, path: StrPath) -> str | None:
        """Changes whenever the artefact or anything upstream of it was made differently."""
        record = self.record(path)
        return xxhash.xxh3_64_hexdigest(json.dumps(asdict(record)).encode()) if record else None

    def forget(self, path: StrPath) -> None:
        self.beside(path, "json").unlink(missing_ok=True)

    def write(self, path: StrPath, recipe: str, inputs: dict[str, str | None]) -> None:
        write_json(self.beside(path, "json"), asdict(Record(recipe, inputs, fingerprint(path))))

    def require_owner(self, experiment: Path | str) -> None:
        """Refuse results of another experiment: a preset's name, or a file that still exists."""
        kind, name = self._owner()
        if kind and not self._may_use(experiment, kind, name):
            raise InputError(
                f"{self.run} holds the results of the {kind} {name}, and not of {experiment}: "
                f"give one of them another name, or delete {self.run}"
            )

    def experiment_file(self) -> Path | None:
        """The user's file that these are the results of. A preset has none."""
        kind, name = self._owner()
        return self.run.parents[1] / name if kind == "file" else None

    def _owner(self) -> tuple[str, str]:
        """`preset` or `file`, and its name. Both are empty if nothing has claimed the run."""
        marker = self.run / CLAIM
        claim = marker.read_text(encoding="utf-8").removesuffix("\n") if marker.exists() else ""
        kind, _, name = claim.partition(" ")
        return kind, name

    def _may_use(self, experiment: Path | str, owner_kind: str, owner: str) -> bool:
        if owner_kind == "preset":
            return experiment == owner
        owner_file = self.run.parents[1] / owner
        if not owner_file.is_file():
            return True
        return isinstance(experiment, Path) and owner_file.samefile(experiment)

    def mirror(self) -> str | None:
        """The one that the last run was given, for downloads that are needed only later."""
        note = self.run / _MIRROR
        return (note.read_text(encoding="utf-8") or None) if note.exists() else None

    def claim(self, experiment: Path | str, mirror: str | None) -> None:
        kind = "file" if isinstance(experiment, Path) else "preset"
        write_text(self.run / CLAIM, f"{kind} {experiment}\n")
        write_text(self.run / _MIRROR, mirror or "")
