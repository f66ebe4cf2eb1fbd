"""How large a corpus is, and the thresholds and dimensions that suit it."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from dmhr.config.models import CountsDefinition, Definition, EmbeddingDefinition
from dmhr.config.settings import Settings

# From this size on the papers' own settings suit, so the rest need not be read.
LARGE = 100_000_000
_SMALLER_DIMENSIONS = (200, 100, 50, 20, 10)
_NAMES_ITS_DIMENSIONS = re.compile(r"(LSA|RI)\d+[DPW]")


class Thresholds(NamedTuple):
    """The least counts of a word: for a vector, for a question, and for each frequency band."""

    vocabulary: int
    questions: int
    low: int
    high: int


# By the least number of words in the corpus.
_THRESHOLDS = {
    0: Thresholds(2, 3, 3, 20),
    200_000: Thresholds(3, 5, 5, 50),
    1_000_000: Thresholds(5, 20, 20, 200),
    20_000_000: Thresholds(20, 40, 40, 400),
    LARGE: Thresholds(50, 50, 100, 1000),
}


@dataclass
class Size:
    words: int = 0
    paragraphs: int = 0
    documents: int = 0

    def add(self, other: "Size") -> None:
        self.words += other.words
        self.paragraphs += other.paragraphs
        self.documents += other.documents

    @property
    def thresholds(self) -> Thresholds:
        return _THRESHOLDS[max(least for least in _THRESHOLDS if least <= self.words)]

    def fitting_dimensions(self, wanted: int, contexts: list[str]) -> int:
        """As many as are wanted, or fewer; 0 if not even ten fit."""
        # Heaps's law gives a low guess at the vocabulary.
        rank = 3 * self.words**0.5
        if contexts == ["documents"]:
            rank = min(rank, self.documents)
        elif contexts == ["paragraphs"]:
            rank = min(rank, self.paragraphs)
        most = min(rank / 2, wanted)  # halving leaves room for the filters
        return max((step for step in (wanted, *_SMALLER_DIMENSIONS) if step <= most), default=0)


class SizedModels(NamedTuple):
    listed: list[str]
    definitions: dict[str, dict[str, object]]  # new or changed ones, as they are to be written


def sized_models(settings: Settings, models: list[str], size: Size) -> SizedModels:
    """The models, with no more dimensions than the corpus can fill.

    A paper's model keeps its meaning: LSA500D gives way to LSA50D, and is not shrunk.
    """
    sized = SizedModels(listed=list(models), definitions={})
    for name in settings.with_members(models):
        definition = settings.definitions[name]
        wanted = _dimensions(definition)
        fitting = size.fitting_dimensions(wanted, definition.context_names)
        if fitting == wanted:
            continue
        if not _NAMES_ITS_DIMENSIONS.fullmatch(name):
            sized.definitions[name] = {"dimensions": max(fitting, min(_SMALLER_DIMENSIONS))}
            continue
        sized.listed.remove(name)
        smaller = re.sub(r"\d+", str(fitting), name)
        if fitting and smaller not in sized.listed:
            sized.listed.append(smaller)
            written = definition.model_dump(exclude_unset=True)
            sized.definitions[smaller] = written | {"dimensions": fitting}
    return sized


def _dimensions(definition: Definition) -> int:
    """0 for a model that has no such setting."""
    if isinstance(definition, EmbeddingDefinition):
        return definition.dimensions
    if isinstance(definition, CountsDefinition) and definition.reduction != "none":
        return definition.dimensions
    return 0
