"""spaCy's `tok2vec`: each word is embedded once, and convolutions then mix in its neighbours."""

from pathlib import Path

import msgpack
import numpy as np
from numba import njit

from dmhr.annotate.spacy.attributes import attributes
from dmhr.annotate.spacy.files import Layer, layers
from dmhr.annotate.spacy.hashes import string_ids, table_rows
from dmhr.annotate.spacy.vectors import Vectors, summed_rows
from dmhr.kernels.product import PackedMatrix

_MOST_WORDS = 200_000  # whose embeddings are remembered


class _Maxout:
    """A product, the largest of each output's pieces, and layer normalisation."""

    def __init__(self, maxout: Layer, norm: Layer) -> None:
        weights = maxout.weights["W"].transpose(2, 1, 0)
        self._weights = PackedMatrix(weights.reshape(len(weights), -1))
        self._after = maxout.weights["b"].T.copy(), norm.weights["G"], norm.weights["b"]

    def add(self, rows: np.ndarray, target: np.ndarray) -> None:
        _add_normalised(target, self._weights.times(rows), *self._after)


class Tok2Vec:
    def __init__(self, folder: Path) -> None:
        found = layers(folder, "tok2vec")

        def named(name: str) -> list[Layer]:
            return [layer for layer in found if layer.name == name]

        self._tables = [
            (layer.weights["E"], msgpack.unpackb(layer.attributes["seed"]))
            for layer in named("hashembed")
        ]
        pairs = zip(named("maxout"), named("layernorm"), strict=True)
        self._mixer, *self._convolutions = (_Maxout(*pair) for pair in pairs)
        self._width = self._tables[0][0].shape[1]
        self._vectors = Vectors(folder)
        self._narrow = PackedMatrix(named("static_vectors")[0].weights["W"].T)
        self._numbers: dict[str, int] = {}
        self._embedded = np.empty((0, self._width), np.float32)

    def encode(self, words: list[str], bounds: np.ndarray) -> np.ndarray:
        """A row for each word of these sentences. A word ends in a space if one follows it."""
        # Sentences stand between empty rows, as many as the convolutions can see.
        margin, lengths = len(self._convolutions), np.diff(bounds)
        places = np.arange(len(words)) + margin * np.repeat(np.arange(1, len(bounds)), lengths)
        rows = np.zeros((len(words) + margin * len(bounds), self._width), np.float32)
        rows[places] = self._remembered(words)
        for layer in self._convolutions:
            layer.add(rows, rows[1:])
        return rows[places]

    def _remembered(self, words: list[str]) -> np.ndarray:
        numbers = self._numbers
        if len(numbers) + len(words) > len(self._embedded):
            numbers.clear()
            self._embedded = np.empty((_MOST_WORDS + len(words), self._width), np.float32)
        if new := [word for word in dict.fromkeys(words) if word not in numbers]:
            first, last = len(numbers), len(numbers) + len(new)
            self._embedded[first:last] = self._embed(new)
            numbers.update(zip(new, range(first, last), strict=True))
        return self._embedded[list(map(numbers.__getitem__, words))]

    def _embed(self, words: list[str]) -> np.ndarray:
        forms = [word.removesuffix(" ") for word in words]
        spelling = string_ids([text for form in forms for text in attributes(form)]).reshape(-1, 4)
        # The last two tables are for a following space, and for a token that is one.
        columns = *spelling.T, np.array([word[-1] == " " for word in words]), np.zeros(len(words))
        bounds, parts = np.arange(0, 4 * len(words) + 1, 4), []
        for ids, (table, seed) in zip(columns, self._tables, strict=True):
            parts.append(summed_rows(table, table_rows(ids, seed, len(table)).ravel(), bounds))
        parts.append(self._narrow.times(self._vectors.of(forms))[:, : self._width])
        embedded = np.zeros((len(words), self._width), np.float32)
        self._mixer.add(np.hstack(parts), embedded)
        return embedded


@njit(cache=True, nogil=True, fastmath=True)
def _add_normalised(
    target: np.ndarray,
    products: np.ndarray,
    bias: np.ndarray,
    gain: np.ndarray,
    shift: np.ndarray,
) -> None:
    pieces, width = bias.shape
    best = np.empty(width, np.float32)
    for number in range(len(products)):
        own, row = products[number][: pieces * width].reshape(pieces, width), target[number]
        for column in range(width):
            best[column] = own[0, column] + bias[0, column]
        for piece in range(1, pieces):
            for column in range(width):
                best[column] = max(best[column], own[piece, column] + bias[piece, column])
        mean = spread = np.float32(0)
        for column in range(width):
            mean += best[column]
        mean /= np.float32(width)
        for column in range(width):
            spread += (best[column] - mean) * (best[column] - mean)
        scale = np.float32(1) / np.sqrt(spread / np.float32(width) + np.float32(1e-8))
        for column in range(width):
            row[column] += (best[column] - mean) * scale * gain[column] + shift[column]
