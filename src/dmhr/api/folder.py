"""Finding a finished run, and refusing whatever in its folder does not belong to it."""

from pathlib import Path

from dmhr.config.definitions import with_members
from dmhr.core.files import StrPath, read_json
from dmhr.core.provenance import Provenance
from dmhr.core.storage import fingerprint
from dmhr.errors import InputError

# The first is written as soon as words can be looked up, and the second when all models are built.
EARLY, WHOLE = "lookups.json", "run.json"


class RunFolder:
    def __init__(self, name: StrPath | None) -> None:
        self.path = _find(name)
        self.record = _record(self.path)
        self.description = _description(self.record)
        settings = self.description["settings"]
        self.models = with_members(settings, settings["models"])
        # Runs of the first release list none.
        self._fingerprints: dict[str, str] | None = self.description.get("artefacts")

    @property
    def is_scored(self) -> bool:
        return self.record.name == WHOLE and self.has("questions")

    def has(self, name: str) -> bool:
        listed = self._fingerprints
        return (self.path / name).exists() if listed is None else name in listed

    def artefact(self, name: str) -> Path:
        path = self.path / name
        if self._fingerprints is None:
            belongs = path.exists() and Provenance(self.path).record(path) is None
        else:
            belongs = name in self._fingerprints and fingerprint(path) == self._fingerprints[name]
        if not belongs:
            raise InputError(
                f"{path} is missing, damaged, or not from the last finished run: "
                "run the experiment again"
            )
        return path

    def model(self, name: str) -> Path:
        if name not in self.models:
            more = ", and the whole run makes the rest" * (self.record.name == EARLY)
            own = ", ".join(self.models)
            raise InputError(f"{self.path} has no model `{name}`; it has {own}{more}")
        self.artefact("vocabulary")
        return self.artefact(f"models/{name}")


def _record(folder: Path) -> Path:
    """A whole run's description holds only until look-ups are made from something else."""
    early, whole = folder / EARLY, folder / WHOLE
    if not (early.is_file() and whole.is_file()):
        return early if early.is_file() else whole
    return (
        whole
        if _description(whole).get("artefacts", {}).get(EARLY) == fingerprint(early)
        else early
    )


def _description(file: Path) -> dict:
    try:
        return read_json(file)
    except ValueError as error:
        raise InputError(f"{file} is damaged: run the experiment again") from error


def _is_run(folder: Path) -> bool:
    return any((folder / name).is_file() for name in (EARLY, WHOLE))


def _find(name: StrPath | None) -> Path:
    runs = [folder for folder in sorted(Path("results").glob("*")) if _is_run(folder)]
    if name is None:
        found = [run for run in runs if not _description(_record(run))["synthetic"]] or runs
    else:
        named = Path(name), Path("results", name), Path("results", Path(name).stem)
        found = [folder for folder in named if _is_run(folder)][:1]
        if found and Path(name).is_file():
            Provenance(found[0]).require_owner(Path(name))
    if len(found) == 1:
        return found[0]
    if not runs:
        raise InputError(f"no finished experiment at {name or 'results/'}: run the workflow first")
    raise InputError(f"name one of the finished experiments: {', '.join(run.name for run in runs)}")
