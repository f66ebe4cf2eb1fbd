"""What each artefact of a run was made from, kept in the run's folder `provenance/`."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import xxhash

from dmhr.core.files import StrPath, read_json, write_json, write_text
from dmhr.core.storage import fingerprint
from dmhr.errors import InputError

FOLDER = "provenance"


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
        marker = self.run / FOLDER / "experiment.txt"
        if not marker.exists():
            return
        kind, _, name = marker.read_text(encoding="utf-8").removesuffix("\n").partition(" ")
        if kind == "preset":
            free = experiment == name
        else:
            own = self.run.parents[1] / name
            free = not own.is_file() or (isinstance(experiment, Path) and own.samefile(experiment))
        if not free:
            raise InputError(
                f"{self.run} holds the results of the {kind} {name}, and not of {experiment}: "
                f"give one of them another name, or delete {self.run}"
            )

    def claim(self, experiment: Path | str) -> None:
        kind = "file" if isinstance(experiment, Path) else "preset"
        write_text(self.run / FOLDER / "experiment.txt", f"{kind} {experiment}\n")
