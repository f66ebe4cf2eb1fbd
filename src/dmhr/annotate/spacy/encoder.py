"""spaCy's `tok2vec`: each word is embedded once, and convolutions then mix in its neighbours."""

from pathlib import Path
from typing import NamedTuple

import msgpack
import numpy as np

from dmhr.annotate.spacy.attributes import attributes
from dmhr.annotate.spacy.files import Layer, layers
from dmhr.annotate.spacy.hashes import HASHES_PER_KEY, string_ids, table_rows
from dmhr.annotate.spacy.vectors import Vectors
from dmhr.kernels.layers import add_normalised_maxout, summed_rows
from dmhr.kernels.product import PackedMatrix

_MOST_WORDS = 200_000  # whose embeddings are remembered
_SPELLING_ATTRIBUTES = 4  # that `attributes` gives for a form


class _HashTable(NamedTuple):
    embeddings: np.ndarray
    seed: int

    def embed(self, ids: np.ndarray) -> np.ndarray:
        rows = table_rows(ids, self.seed, len(self.embeddings)).ravel()
        return summed_rows(self.embeddings, rows, np.arange(0, len(rows) + 1, HASHES_PER_KEY))


class _Maxout:
    """A product, the largest of each output's pieces, and layer normalisation."""

    def __init__(self, maxout: Layer, norm: Layer) -> None:
        weights = maxout.weights["W"].transpose(2, 1, 0)
        self._weights = PackedMatrix(weights.reshape(len(weights), -1))
        self._bias = maxout.weights["b"].T.copy()
        self._gain = norm.weights["G"]
        self._shift = norm.weights["b"]

    def add(self, rows: np.ndarray, target: np.ndarray) -> None:
        products = self._weights.times(rows)
        add_normalised_maxout(target, products, self._bias, self._gain, self._shift)


class Tok2Vec:
    def __init__(self, folder: Path) -> None:
        all_layers = layers(folder, "tok2vec")

        def named(name: str) -> list[Layer]:
            return [layer for layer in all_layers if layer.name == name]

        self._tables = [
            _HashTable(layer.weights["E"], msgpack.unpackb(layer.attributes["seed"]))
            for layer in named("hashembed")
        ]
        pairs = zip(named("maxout"), named("layernorm"), strict=True)
        maxouts = [_Maxout(maxout, norm) for maxout, norm in pairs]
        self._mixer = maxouts[0]
        self._convolutions = maxouts[1:]
        self._width = self._tables[0].embeddings.shape[1]
        self._vectors = Vectors(folder)
        self._narrow = PackedMatrix(named("static_vectors")[0].weights["W"].T)
        self._numbers: dict[str, int] = {}
        self._embedded = np.empty((0, self._width), np.float32)

    def encode(self, words: list[str], bounds: np.ndarray) -> np.ndarray:
        """A row for each word of these sentences. A word ends in a space if one follows it."""
        # Sentences stand between empty rows, as many as the convolutions can see.
        margin = len(self._convolutions)
        margins_before = np.repeat(np.arange(1, len(bounds)), np.diff(bounds))
        places = np.arange(len(words)) + margin * margins_before
        rows = np.zeros((len(words) + margin * len(bounds), self._width), np.float32)
        rows[places] = self._remembered(words)
        for layer in self._convolutions:
            layer.add(rows, rows[1:])  # each three rows add to the middle one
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
        spellings = [text for form in forms for text in attributes(form)]
        ids_by_table = list(string_ids(spellings).reshape(-1, _SPELLING_ATTRIBUTES).T)
        # The last two tables are for a following space, and for a token that is one.
        ids_by_table.append(np.array([word[-1] == " " for word in words]))
        ids_by_table.append(np.zeros(len(words)))
        parts = [table.embed(ids) for table, ids in zip(self._tables, ids_by_table, strict=True)]
        parts.append(self._narrow.times(self._vectors.of(forms))[:, : self._width])
        embedded = np.zeros((len(words), self._width), np.float32)
        self._mixer.add(np.hstack(parts), embedded)
        return embedded
