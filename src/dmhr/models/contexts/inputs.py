"""What a context counter may read. Each `contexts/<type>.py` has `count(inputs, ...)`."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from dmhr.core.files import StrPath
from dmhr.models.contexts.counts import write_counts
from dmhr.tokens.vocabulary.words import Vocabulary

if TYPE_CHECKING:  # look-ups import this module, and must not wait for pydantic
    from dmhr.config.models import ContextDefinition


class ContextInputs:
    """The vocabulary, a scratch folder, and the paths that were declared as `needs`."""

    stream: StrPath
    tuples: StrPath
    tensor: StrPath
    tokens: list[str]
    contexts: list[str]

    def __init__(self, vocabulary: Vocabulary, scratch: Path, **paths: Any) -> None:
        self.vocabulary, self.scratch = vocabulary, scratch
        vars(self).update(paths)

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"`{name}` is not among this job's `needs` in config/kinds.py")


def count_contexts(inputs: ContextInputs, definition: "ContextDefinition", path: StrPath) -> None:
    # Loaded by name, so that a change to one counter reruns no other.
    counter = import_module(f"dmhr.models.contexts.{definition.type}")
    write_counts(counter.count(inputs, **definition.options), path, len(inputs.vocabulary))
