"""Plural objects in *-ima* and *-ama*, which may be datives or instrumentals.

A tagger can only guess between *pomoći ljudima* and *upravljati ljudima*. The verb's singular
objects show which case it governs, so the plurals wait until the whole corpus has been read.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from dmhr.core import spill
from dmhr.core.spill import Growing, release_pages
from dmhr.index.placed_arcs import PlacedArcs

CASES = ("dative", "instrumental")
# A verb governs a case if it has so many singulars in it, and so many times more than in the other.
_LEAST_SINGULARS = 3
_LEAST_LEAD = 4
_WAITING_COLUMNS = ("head", "dependent", "head_place", "dependent_place")


class PluralObjects:
    """A case is a place in `CASES`."""

    def __init__(self, scratch: Path, words: int) -> None:
        self._waiting = {name: Growing(np.uint32, scratch) for name in _WAITING_COLUMNS}
        self._tagged_case = Growing(np.uint8, scratch)
        self._singulars = np.zeros((len(CASES), words), np.int64)  # for each case and verb

    def add(self, plurals: PlacedArcs, singular_verbs: np.ndarray, case: int) -> None:
        """Objects that are tagged with this case."""
        for name, waiting in self._waiting.items():
            waiting.append(getattr(plurals, name))
        self._tagged_case.append(np.full(len(plurals.head), case))
        np.add.at(self._singulars[case], singular_verbs, 1)

    def decided(self) -> Iterator[tuple[str, PlacedArcs]]:
        """All the arcs, in pieces, each with its verb's case or else with the tagger's."""
        more, fewer = self._singulars.max(axis=0), self._singulars.min(axis=0)
        governs = (more >= _LEAST_SINGULARS) & (more >= _LEAST_LEAD * fewer)
        governed_case = self._singulars.argmax(axis=0)
        columns = {name: waiting.finished() for name, waiting in self._waiting.items()}
        tagged_case = self._tagged_case.finished()
        for start in range(0, len(tagged_case), spill.STEP):
            rows = slice(start, start + spill.STEP)
            arcs = PlacedArcs(
                **{name: column[rows].astype(np.int64) for name, column in columns.items()}
            )
            cases = np.where(governs[arcs.head], governed_case[arcs.head], tagged_case[rows])
            for number, case in enumerate(CASES):
                yield case, arcs.take(cases == number)
            release_pages()
