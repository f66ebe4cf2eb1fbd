"""What every annotator offers, and where each one is."""

from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from dmhr.annotate.conllu import Sentence


class Annotator(Protocol):
    def annotate(self, sentences: list[Sentence]) -> list[Sentence]:
        """Predict lemmas, tags and trees for sentences that have only ids and forms."""

    def parse(self, sentences: list[Sentence]) -> list[Sentence]:
        """Predict trees for sentences that have lemmas and tags."""


class Engine(NamedTuple):
    module: str  # imported on use, since each has an environment of its own
    libraries: tuple[str, ...]


ENGINES = {
    "udpipe": Engine("dmhr.annotate.udpipe.inference", ("ufal.udpipe",)),
    "classla": Engine("dmhr.annotate.classla.inference", ("classla", "torch")),
}


def load_annotator(name: str, folder: str | Path, options: dict[str, Any]) -> Annotator:
    return import_module(ENGINES[name].module).Annotator(Path(folder), **options)
