"""What the models say of words: their neighbours, and how alike two of them are."""

from typing import NamedTuple

from dmhr.api.models import Models
from dmhr.api.run import Run
from dmhr.api.words import Resolved
from dmhr.models.neighbours import nearest

NEIGHBOUR_COLUMNS = ["word", "similarity", "count"]


class Neighbour(NamedTuple):
    word: str
    similarity: float
    occurrences: int


class Neighbourhood(NamedTuple):
    """A word's neighbours, the nearest first, and a description of the model that found them."""

    of: Resolved
    model: str
    neighbours: list[Neighbour]


class Similarities:
    def __init__(self, run: Run, models: Models) -> None:
        self._run = run
        self._models = models

    def neighbours(self, word: str, name: str | None, top: int, names: bool) -> list[Neighbour]:
        model = self._models.for_words([word], name)
        vocabulary = self._run.vocabulary_of(model.column)
        left_out = frozenset() if names else vocabulary.names
        ((_, nearest_words),) = nearest(model, [word], top, left_out)
        return [
            Neighbour(other, similarity, vocabulary.count_of(other))
            for other, similarity in nearest_words
        ]

    def between(self, first: str, second: str, name: str | None) -> float:
        model = self._models.for_words([first, second], name)
        return float(model.compare(model.rows([first]), model.rows([second]))[0, 0])
