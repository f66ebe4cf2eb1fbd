"""How large a corpus is, and the thresholds and dimensions that suit it."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from dmhr.config.definitions import Definition, definition_of, with_members

# From this size on the papers' own settings suit, so the rest need not be read.
LARGE = 100_000_000


class Thresholds(NamedTuple):
    vocabulary: int
    questions: int
    low: int
    high: int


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

    def fitting_dimensions(self, definition: Definition) -> int:
        """The definition's own, or fewer; 0 if not even ten fit."""
        # Heaps's law gives a low guess at the vocabulary. Halving leaves room for the filters.
        bounds = [3 * self.words**0.5]
        if len(contexts := definition.get("contexts", ())) == 1:
            bounds.append(getattr(self, contexts[0], bounds[0]))
        most = min(min(bounds) / 2, definition["dimensions"])
        steps = (definition["dimensions"], 200, 100, 50, 20, 10)
        return max((step for step in steps if step <= most), default=0)


def sized_models(settings: dict[str, Any], size: Size) -> tuple[list[str], dict[str, Definition]]:
    """The models to list, and the definitions to change.

    A paper's model keeps its meaning: LSA500D gives way to LSA50D, and is not shrunk.
    """
    models, changes = dict.fromkeys(settings["models"]), {}
    for name in with_members(settings, settings["models"]):
        definition = definition_of(settings, name)
        if "dimensions" not in definition:
            continue
        fits = size.fitting_dimensions(definition)
        if fits == definition["dimensions"]:
            continue
        if not re.fullmatch(r"(LSA|RI)\d+[DPW]", name):
            changes[name] = {"dimensions": max(fits, 10)}
            continue
        del models[name]
        smaller = re.sub(r"\d+", str(fits), name)
        if fits and smaller not in models:
            models[smaller] = None
            changes[smaller] = settings["definitions"][name] | {"dimensions": fits}
    return list(models), changes
