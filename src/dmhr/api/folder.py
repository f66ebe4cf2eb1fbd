"""Finding a run, and refusing whatever in its folder does not belong to it."""

from pathlib import Path
from typing import Any, NamedTuple

from dmhr.config.recorded import RecordedSettings
from dmhr.core.files import StrPath, read_json
from dmhr.core.provenance import Provenance
from dmhr.core.storage import fingerprint
from dmhr.errors import InputError

# The records of a run: when its corpus is indexed, when the best model is built, and when all are.
CORPUS_RECORD, EARLY_RECORD, WHOLE_RECORD = "corpus.json", "lookups.json", "run.json"
_RECORDS = (CORPUS_RECORD, EARLY_RECORD, WHOLE_RECORD)


class NotOfThisRun(InputError):
    """An artefact is not the one that the run's record lists."""


class _FileState(NamedTuple):
    """What changes when a file or folder is written again. It costs less than a fingerprint."""

    inode: int
    modified: int


class RunFolder:
    def __init__(self, name: StrPath | None) -> None:
        self.path = _find_run(name)
        self._record_states = self._states_of_records()
        self.record = _latest_record(self.path)
        # Tells this run from any other run of the same experiment.
        self.version = fingerprint(self.record)
        self.description = _read_record(self.record)
        self.recorded = RecordedSettings.of(self.description)
        # Runs of the first release list none.
        self._fingerprints: dict[str, str] | None = self.description.get("artefacts")
        self._opened: dict[str, _FileState | None] = {}

    @property
    def is_scored(self) -> bool:
        return self.record.name == WHOLE_RECORD and self.has("questions")

    @property
    def awaits_models(self) -> bool:
        """Whether the run has got only as far as its corpus."""
        return self.record.name == CORPUS_RECORD

    def require_models(self) -> None:
        if self.awaits_models:
            raise InputError(
                f"this needs the models of {self.path}, which are not built yet: wait for the run, "
                "or start it again. Concordances and sketches can be used already"
            )

    def has(self, name: str) -> bool:
        if self._fingerprints is None:
            return (self.path / name).exists()
        return name in self._fingerprints

    def artefact(self, name: str) -> Path:
        """The path of an artefact, once it is known to be this run's."""
        if not self.has(name):
            self.require_models()
        path = self.path / name
        state = _state_of(path)
        if not self._belongs(name):
            raise NotOfThisRun(
                f"{path} is missing, damaged, or not from the last finished run: "
                "run the experiment again"
            )
        self._opened[name] = state
        return path

    def model(self, name: str) -> Path:
        self.require_models()
        if name not in self.recorded.built:
            built = ", ".join(self.recorded.built)
            problem = f"{self.path} has no model `{name}`; it has {built}"
            if self.record.name == EARLY_RECORD:
                problem += ", and the whole run makes the rest"
            raise InputError(problem)
        self.artefact("vocabulary")
        return self.artefact(f"models/{name}")

    def require_unchanged(self) -> None:
        """Artefacts are read bit by bit, so a reader that lives long asks after each answer."""
        for name, state in list(self._opened.items()):
            if _state_of(self.path / name) != state:
                self.artefact(name)

    def is_superseded(self) -> bool:
        """Whether this run has got further, or another has taken its place, since it was opened."""
        if self._states_of_records() == self._record_states or not is_run(self.path):
            return False
        return fingerprint(_latest_record(self.path)) != self.version

    def _belongs(self, name: str) -> bool:
        path = self.path / name
        if self._fingerprints is None:
            # Only later releases record provenance, so a record means that a new run has begun.
            return path.exists() and Provenance(self.path).record(path) is None
        return name in self._fingerprints and fingerprint(path) == self._fingerprints[name]

    def _states_of_records(self) -> list[_FileState | None]:
        return [_state_of(self.path / name) for name in _RECORDS]


def is_run(folder: Path) -> bool:
    return any((folder / name).is_file() for name in _RECORDS)


def run_named(name: StrPath) -> Path | None:
    """`name` is a results folder, a name under results/, or an experiment's file."""
    candidates = Path(name), Path("results", name), Path("results", Path(name).stem)
    folder = next(filter(is_run, candidates), None)
    if folder and Path(name).is_file():
        Provenance(folder).require_owner(Path(name))
    return folder


def _find_run(name: StrPath | None) -> Path:
    runs = [folder for folder in sorted(Path("results").glob("*")) if is_run(folder)]
    folder = _only_real_run(runs) if name is None else run_named(name)
    if folder:
        return folder
    if not runs:
        raise InputError(
            f"no finished experiment at {name or 'results/'}: run the workflow first, or if it is "
            "running, wait until it has indexed the corpus"
        )
    raise InputError(f"name one of the finished experiments: {', '.join(run.name for run in runs)}")


def _only_real_run(runs: list[Path]) -> Path | None:
    """Synthetic runs count only where there is no other."""
    real = [run for run in runs if not _read_record(_latest_record(run))["synthetic"]]
    candidates = real or runs
    return candidates[0] if len(candidates) == 1 else None


def _latest_record(folder: Path) -> Path:
    """A record with models holds only until the corpus is indexed differently."""
    corpus, with_models = folder / CORPUS_RECORD, _latest_record_with_models(folder)
    if not corpus.is_file():
        return with_models
    if not with_models.is_file():
        return corpus
    listed = _read_record(with_models).get("artefacts", {})
    has_same_corpus = _read_record(corpus)["artefacts"].items() <= listed.items()
    return with_models if has_same_corpus else corpus


def _latest_record_with_models(folder: Path) -> Path:
    """A whole run's record holds only until look-ups are made from something else."""
    early, whole = folder / EARLY_RECORD, folder / WHOLE_RECORD
    if not early.is_file():
        return whole
    if not whole.is_file():
        return early
    follows_early = _read_record(whole).get("artefacts", {}).get(EARLY_RECORD) == fingerprint(early)
    return whole if follows_early else early


def _read_record(file: Path) -> dict[str, Any]:
    try:
        return read_json(file)
    except ValueError as error:
        raise InputError(f"{file} is damaged: run the experiment again") from error


def _state_of(path: Path) -> _FileState | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return _FileState(status.st_ino, status.st_mtime_ns)
