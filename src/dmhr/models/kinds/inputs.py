"""What a model's builder may read. Each `kinds/<module>.py` has `build(definition, inputs)`."""

from importlib import import_module
from pathlib import Path
from typing import Any

from dmhr.config.models import Definition, MatrixDefinition
from dmhr.core.files import StrPath
from dmhr.core.storage import available
from dmhr.errors import Unavailable
from dmhr.models.contexts.counts import Counts
from dmhr.models.contexts.inputs import ContextInputs
from dmhr.models.model import Model
from dmhr.models.weighting import WeightedMatrix
from dmhr.tokens.vocabulary.words import Vocabulary


class ModelInputs(ContextInputs):
    """Note what is absent: no model sees the dictionary or the questions."""

    decomposition: StrPath
    file: StrPath
    word_map: StrPath
    members: list[str]
    forms: StrPath
    pipeline: list[str]  # spaCy's files, the first at the top of its folder
    labse: StrPath  # the converted network
    content: str | None  # the identity of the definition's own file or folder

    def __init__(
        self, vocabulary: Vocabulary, seed: int, scratch: Path, threads: int = 1, **paths: Any
    ) -> None:
        super().__init__(vocabulary, scratch, **paths)
        self.seed, self.threads = seed, threads

    def weighted(self, definition: MatrixDefinition) -> WeightedMatrix:
        return WeightedMatrix(available(self.contexts, Counts), self.vocabulary, definition)


def build_model(definition: Definition, inputs: ModelInputs) -> Model:
    # Loaded by name, so that a change to one builder reruns no other.
    model = import_module(definition.builder).build(definition, inputs)
    if not model.words:
        raise Unavailable("every word's vector is zero")
    model.column = inputs.vocabulary.column
    return model
