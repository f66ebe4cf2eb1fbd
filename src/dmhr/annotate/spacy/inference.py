"""Annotation with a spaCy pipeline: the decisions that spaCy makes, several times as fast."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from dmhr.annotate.conllu import DEPREL, FORM, HEAD, ID, MISC, Sentence
from dmhr.annotate.spacy.edit_trees import EditTrees
from dmhr.annotate.spacy.encoder import Tok2Vec
from dmhr.annotate.spacy.files import layers, require_usual_wiring
from dmhr.annotate.spacy.parser import ArcEagerParser
from dmhr.core.arrays import offsets, row_ranges
from dmhr.core.files import read_json
from dmhr.core.text import GLUED
from dmhr.errors import InputError
from dmhr.kernels.product import PackedMatrix

_BATCH_TOKENS = 2000  # bounds the arrays, and changes no result


class _Classifier:
    def __init__(self, folder: Path, part: str) -> None:
        (layer,) = layers(folder, part)
        self._weights = PackedMatrix(np.vstack([layer.weights["W"].T, layer.weights["b"]]))

    def __call__(self, rows_and_one: np.ndarray) -> list[int]:
        return self._weights.times(rows_and_one).argmax(axis=1).tolist()


@contextmanager
def _without_collection() -> Iterator[None]:
    """Rows form no cycles, and searching them for some would take a fifth of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Annotator:
    def __init__(self, folder: Path) -> None:
        require_usual_wiring(folder)
        try:
            self._encoder, self._parser = Tok2Vec(folder), ArcEagerParser(folder)
            parts = ("tagger", "morphologizer", "lemmatizer")
            self._classifiers = [_Classifier(folder, part) for part in parts]
            self._lemma = lru_cache(500_000)(EditTrees(folder).lemma)
            self._tags = read_json(folder / "tagger" / "cfg")["labels"]
            labels = read_json(folder / "morphologizer" / "cfg")["labels_morph"]
            self._universal = list(map(_upos_and_features, labels))
        except (OSError, ValueError, KeyError) as error:
            raise InputError(f"{folder} cannot be loaded as a spaCy pipeline: {error}") from error

    def annotate(self, sentences: list[Sentence]) -> list[Sentence]:
        given = [row for sentence in sentences for row in sentence.rows]
        bounds = offsets(np.array([len(sentence.rows) for sentence in sentences], np.int64))
        rows: list[list[str]] = []
        with _without_collection():
            for first, last in row_ranges(bounds, _BATCH_TOKENS):
                start, end = bounds[first], bounds[last]
                rows += self._rows(given[start:end], bounds[first : last + 1] - start)
        spans = zip(sentences, pairwise(bounds.tolist()), strict=True)
        return [Sentence(list(old.comments), rows[start:end]) for old, (start, end) in spans]

    def parse(self, sentences: list[Sentence]) -> list[Sentence]:
        """The parser reads no tags, so it finds the same trees with any."""
        parsed = self.annotate(sentences)
        for given, sentence in zip(sentences, parsed, strict=True):
            for old, row in zip(given.rows, sentence.rows, strict=True):
                row[:HEAD], row[DEPREL + 1 :] = old[:HEAD], old[DEPREL + 1 :]
        return parsed

    def _rows(self, given: list[list[str]], bounds: np.ndarray) -> list[list[str]]:
        words = [row[FORM] if row[MISC] == GLUED else f"{row[FORM]} " for row in given]
        encoded = self._encoder.encode(words, bounds)
        with_one = np.hstack([encoded, np.ones((len(encoded), 1), np.float32)])
        choices = [classify(with_one) for classify in self._classifiers]
        lemma, tags, universal = self._lemma, self._tags, self._universal
        return [
            [
                *(row[ID], row[FORM], lemma(rule, row[FORM]), universal[kind][0], tags[tag]),
                *(universal[kind][1], str(head), label, "_", row[MISC]),
            ]
            for row, tag, kind, rule, head, label in zip(
                given, *choices, *self._parser(encoded, bounds), strict=True
            )
        ]


def _upos_and_features(label: str) -> tuple[str, str]:
    """UD sorts features without regard to case, and spaCy with."""
    features = dict(feature.split("=") for feature in label.split("|"))
    upos = features.pop("POS")
    return upos, "|".join(f"{k}={features[k]}" for k in sorted(features, key=str.lower)) or "_"
