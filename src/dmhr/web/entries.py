"""A word's overview as the page's script reads it, whether served or stored in the offline file.

Sketch rows and neighbours are lists, since the offline file holds hundreds of thousands of them.
"""

from typing import Any

from dmhr.api.overview import NearWord, NeighboursByModel, Overview
from dmhr.index.sketch import SketchRow
from dmhr.models.relatives.kinds import SIMILAR


def packed_overview(overview: Overview) -> dict[str, Any]:
    return {
        "count": overview.occurrences,
        "forms": overview.forms,
        "twins": overview.twins,
        "sketch": [_packed_row(row) for row in overview.sketch],
        "questions": [question._asdict() for question in overview.questions],
    }


def packed_neighbours(by_model: NeighboursByModel) -> dict[str, list[list[str | float]]]:
    return {model: list(map(_packed_near, neighbours)) for model, neighbours in by_model.items()}


def _packed_near(near: NearWord) -> list[str | float]:
    """A neighbour without a kind counts as similar."""
    # To two decimals. `round(similarity, 2)` takes several times as long.
    packed: list[str | float] = [near.word, round(100 * near.similarity) / 100]
    if near.kind and near.kind != SIMILAR:
        packed.append(near.kind)
    return packed


def _packed_row(row: SketchRow) -> list[str | float]:
    """`unpackedRow` in word.js names these again."""
    logdice = round(float(row.logdice), 1)
    return [row.relation, row.word, int(row.frequency), logdice, row.phrase, row.example]
