"""The words most like a word, among those of its part of speech."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

import numpy as np

from dmhr.core.arrays import offsets, stable_order
from dmhr.models.model import Model

NO_WORD = -1
# Similarities are ranked in whole millionths, so that rounding errors decide no order.
_MILLION = 1_000_000
_ROW_BITS = 32
_LAST_ROW = 2**_ROW_BITS - 1
_SIMILARITIES_AT_ONCE = 16_000_000
_MOST_TARGETS_AT_ONCE = 1024
_ENTRIES_AT_ONCE = 24_000_000  # of a strip's own words
# A sample of the similarities gives a floor under the best, at a fraction of the cost of all.
_GROUPS_PER_NEIGHBOUR, _LARGEST_GROUP = 8, 16


class NearestRows(NamedTuple):
    """A line for each target, the best first. One with too few ends in `NO_WORD` and 0."""

    rows: np.ndarray
    similarities: np.ndarray


class Strip(NamedTuple):
    """Some of a list's words, against themselves and all that follow them in the list."""

    places: slice
    similarities: np.ndarray


def nearest(
    model: Model, words: list[str], top: int, names: Collection[str] = ()
) -> Iterator[tuple[str, list[tuple[str, float]]]]:
    """Each modelled word with its neighbours and their similarities, best first.

    `names` are neighbours only of one another.
    """
    rows = model.rows(words)
    rows = rows[rows >= 0]
    rows = rows[np.argsort(model.pos[rows], kind="stable")]
    found = nearest_rows(model, rows, top, names=names)
    lines = zip(rows.tolist(), found.rows.tolist(), found.similarities.tolist(), strict=True)
    for row, others, similarities in lines:
        neighbours = [model.words[other] for other in others if other != NO_WORD]
        yield model.words[row], list(zip(neighbours, similarities, strict=False))


def nearest_rows(
    model: Model,
    targets: np.ndarray,
    top: int,
    *,
    names: Collection[str] = (),
    only_targets: bool = False,
) -> NearestRows:
    """The same by rows. With `only_targets`, no other word is anyone's neighbour."""
    distinct, line_of_target = np.unique(targets, return_inverse=True)
    is_name = np.zeros(len(model.words), bool)
    name_rows = model.rows(names)
    is_name[name_rows[name_rows >= 0]] = True
    keys = np.zeros((len(distinct), min(top, len(model.words))), np.int64)
    for pos, of_names in set(zip(model.pos[distinct], is_name[distinct], strict=True)):
        is_candidate = model.pos.view(np.uint32) == ord(pos)  # quicker than as text
        if not of_names:
            is_candidate[is_name] = False
        lines = np.flatnonzero(is_candidate[distinct] & (is_name[distinct] == of_names))
        lines = lines[longest_first(model, distinct[lines])]
        is_candidate[distinct[lines]] = False
        others = distinct[is_candidate[distinct]] if only_targets else np.flatnonzero(is_candidate)
        keys[lines] = _best_keys(model, distinct[lines], others, keys.shape[1])
    keys = keys[line_of_target, ::-1]
    rows = np.where(keys > 0, _LAST_ROW - (keys & _LAST_ROW), NO_WORD)
    return NearestRows(rows, (keys >> _ROW_BITS) / _MILLION)


def longest_first(model: Model, rows: np.ndarray) -> np.ndarray:
    """The best order for `strips`, since a sparse product costs by the entries on its right."""
    return np.argsort(-_entries(model, rows), kind="stable")


def _entries(model: Model, rows: np.ndarray) -> np.ndarray:
    if model.is_dense:
        return np.full(len(rows), model.matrix.shape[1])
    return model.matrix.indptr[rows + 1] - model.matrix.indptr[rows]


def strips(model: Model, rows: np.ndarray, count: int) -> Iterator[Strip]:
    """The similarities of the first `count` rows to all, with each pair's computed once."""
    start, entries_before = 0, offsets(_entries(model, rows[:count]))
    while start < count:
        end = min(
            start + _MOST_TARGETS_AT_ONCE,
            start + _SIMILARITIES_AT_ONCE // (len(rows) - start) + 1,
            int(entries_before.searchsorted(entries_before[start] + _ENTRIES_AT_ONCE)),
            count,
        )
        yield Strip(slice(start, end), model.compare(rows[start:end], rows[start:]))
        start = end


def _best_keys(model: Model, targets: np.ndarray, others: np.ndarray, top: int) -> np.ndarray:
    """For each target, the keys of its nearest among the targets and the others, the best last.

    A key has the rounded similarity above the row, and of two equals the lower row wins.
    """
    rows, count = np.concatenate([targets, others]), len(targets)
    keys = np.zeros((count, top), np.int64)
    for places, similarities in strips(model, rows, count):
        np.fill_diagonal(similarities, 0)
        keys[places] = _with_better(keys[places], similarities, rows[places.start :])
        if places.stop < count:
            later = slice(places.stop, count)
            if model.similarity == "frequency":  # the one measure that is not symmetric
                mirrored = model.compare(rows[later], rows[places])
            else:
                mirrored = similarities[:, len(similarities) : count - places.start].T
            keys[later] = _with_better(keys[later], mirrored, rows[places])
    return keys


def _with_better(keys: np.ndarray, similarities: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Each line's best keys, once its similarities to these rows are counted in."""
    top = keys.shape[1]
    least = np.maximum(keys[:, 0] >> _ROW_BITS, _MILLION * _floors(similarities, top))
    is_contender = similarities >= (np.maximum(least - 1, 0.5) / _MILLION)[:, None]
    # The matrix may be transposed, and is read in the order in which it lies in memory.
    layout: Literal["C", "F"] = "F" if np.isfortran(is_contender) else "C"
    contenders = np.flatnonzero(is_contender.ravel(layout))
    lines, columns = np.unravel_index(contenders, is_contender.shape, layout)
    millionths = np.rint(similarities[lines, columns] * _MILLION).astype(np.int64)
    new_keys = millionths << _ROW_BITS | _LAST_ROW - rows[columns]

    by_line = stable_order(lines)
    lines = lines[by_line]
    places = top + np.arange(len(lines)) - np.searchsorted(lines, lines)
    merged = np.zeros((len(keys), places.max(initial=top) + 1), np.int64)
    merged[:, :top] = keys
    merged[lines, places] = new_keys[by_line]
    merged.sort(axis=1)
    return merged[:, -top:]


def _floors(scores: np.ndarray, top: int) -> np.ndarray:
    """For each line, a value that its `top` best reach. It is found among the maxima of groups."""
    lines, columns = scores.shape
    if columns <= top:
        return np.zeros(lines)
    groups = min(_GROUPS_PER_NEIGHBOUR * top, columns)
    size = min(columns // groups, _LARGEST_GROUP)
    grouped = scores[:, : size * groups].reshape(lines, size, groups)
    return np.partition(np.ascontiguousarray(grouped.max(axis=1)), -top)[:, -top]


def among(model: Model, words: list[str]) -> Model:
    """The model with these words alone, as far as it has them."""
    rows = np.unique(model.rows(words))
    rows = rows[rows >= 0]
    matrix = model.matrix[rows]
    present = [model.words[row] for row in rows.tolist()]
    return Model(present, matrix, model.norms[rows], model.similarity, model.column)
