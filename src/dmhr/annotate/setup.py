"""What every annotator offers, and what it declares in its own `<name>/setup.py`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Protocol

from dmhr.annotate.conllu import Sentence
from dmhr.config.settings import Settings
from dmhr.config.specs import Download, FileSpec

# Gives a value that changes exactly when a file's content does.
Identity = Callable[[FileSpec | None], str | None]
# The keyword arguments of an annotator's class.
AnnotatorOptions = dict[str, str | bool]


class Annotator(Protocol):
    def annotate(self, sentences: list[Sentence]) -> list[Sentence]:
        """Predict lemmas, tags and trees for sentences that have only ids and forms."""

    def parse(self, sentences: list[Sentence]) -> list[Sentence]:
        """Predict trees for sentences that have lemmas and tags."""


@dataclass(frozen=True)
class Setup:
    """Where an annotator's files are, what it needs to run, and what decides its parses."""

    name: str
    # Cached parses are reused until this, the options, a library's version or a file changes.
    # Change it whenever the code gives other parses.
    parse_version: str
    libraries: tuple[str, ...]
    folder: str
    files: list[str]
    content: str | None = None  # of a folder that is the user's, and that no rule makes
    options: AnnotatorOptions = field(default_factory=dict)
    reads_spaces: bool = False  # its decisions depend on whether a space follows a token
    environment: str = "workflow"  # in envs/
    mem_mb: int = 800
    gpu: bool = False
    credits: list[str] = field(default_factory=list)
    note: str = ""  # stands beside its scores on the test sets

    @property
    def module(self) -> str:
        return f"dmhr.annotate.{self.name}.inference"

    def load(self) -> Annotator:
        return load_annotator(self.name, self.folder, self.options)


def set_up(settings: Settings, identity: Identity) -> Setup:
    name = settings.annotator.name
    return import_module(f"dmhr.annotate.{name}.setup").set_up(settings, identity)


def load_annotator(name: str, folder: str | Path, options: AnnotatorOptions) -> Annotator:
    # Imported on use, since each has an environment of its own.
    return import_module(f"dmhr.annotate.{name}.inference").Annotator(Path(folder), **options)


def training_data(settings: Settings) -> dict[str, FileSpec | None]:
    return {"treebank": settings.annotator.treebank, "lexicon": settings.annotator.lexicon}


def training_identities(settings: Settings, identity: Identity) -> dict[str, str | None]:
    return {name: identity(spec) for name, spec in training_data(settings).items()}


def training_credits(settings: Settings) -> list[str]:
    return [spec.credit for spec in training_data(settings).values() if isinstance(spec, Download)]
