"""What the models say of words: their neighbours, and how alike two of them are."""

from typing import NamedTuple

from dmhr.api.models import Models
from dmhr.api.run import Run
from dmhr.api.words import Resolved
from dmhr.models.neighbours import nearest
from dmhr.models.relatives.kinds import IN_ORDER_SHOWN, kind_of


class Neighbour(NamedTuple):
    word: str
    similarity: float
    occurrences: int
    kind: str  # similar, family or opposite


class Neighbourhood(NamedTuple):
    """A word's neighbours, and a description of the model that found them."""

    of: Resolved
    model: str
    neighbours: list[Neighbour]
    shows_kinds: bool  # only a model of headwords sets the family and the opposites apart

    @property
    def columns(self) -> list[str]:
        columns = ["word", "similarity", "count"]
        return [*columns, "kind"] if self.shows_kinds else columns

    @property
    def rows(self) -> list[tuple]:
        return [neighbour[: len(self.columns)] for neighbour in self.neighbours]


class Similarities:
    def __init__(self, run: Run, models: Models) -> None:
        self._run = run
        self._models = models

    def neighbours(self, word: str, name: str | None, top: int, names: bool) -> list[Neighbour]:
        """The `top` nearest words, the nearest first.

        A model of headwords is for lexicographers, so there the family and the opposites come last.
        """
        model = self._models.for_words([word], name)
        vocabulary = self._run.vocabulary_of(model.column)
        left_out = frozenset() if names else vocabulary.names
        ((_, nearest_words),) = nearest(model, [word], top, left_out)
        neighbours = [
            Neighbour(other, similarity, vocabulary.count_of(other), kind_of(word, other))
            for other, similarity in nearest_words
        ]
        if model.column == "headword":
            neighbours.sort(key=lambda neighbour: IN_ORDER_SHOWN.index(neighbour.kind))
        return neighbours

    def between(self, first: str, second: str, name: str | None) -> float:
        model = self._models.for_words([first, second], name)
        return float(model.compare(model.rows([first]), model.rows([second]))[0, 0])
