"""What a context counter may read. Each `contexts/<type>.py` has `count(given, ...)`."""

from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

from dmhr.core.files import StrPath
from dmhr.models.contexts.counts import write_counts
from dmhr.tokens.vocabulary.words import Vocabulary


@dataclass
class Corpus:
    vocabulary: Vocabulary
    scratch: Path
    stream: StrPath = ""
    tuples: StrPath = ""
    tensor: StrPath = ""
    tokens: list[str] = field(default_factory=list)


def count_contexts(given: ContextInputs, definition: dict[str, Any], path: StrPath) -> None:
    options = dict(definition)
    # Loaded by name, so that a change to one counter reruns no other.
    counter = import_module(f"dmhr.models.contexts.{options.pop('type')}")
    write_counts(counter.count(given, **options), path, len(given.vocabulary))
