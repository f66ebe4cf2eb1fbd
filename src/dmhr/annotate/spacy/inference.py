"""Annotation with a spaCy pipeline: the decisions that spaCy makes, several times as fast."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import chain, pairwise
from operator import itemgetter
from pathlib import Path

import numpy as np

from dmhr.annotate.conllu import DEPS, FORM, HEAD, ID, MISC, Sentence
from dmhr.annotate.spacy.edit_trees import EditTrees
from dmhr.annotate.spacy.encoder import Tok2Vec
from dmhr.annotate.spacy.files import layers, require_usual_wiring
from dmhr.annotate.spacy.parser import ArcEagerParser
from dmhr.annotate.spacy.pieces import pieces_of
from dmhr.core.arrays import offsets, row_ranges
from dmhr.core.files import read_json
from dmhr.core.memo import Memo
from dmhr.core.text import GLUED
from dmhr.errors import InputError
from dmhr.kernels.layers import summed_rows
from dmhr.kernels.product import PackedMatrix

_BATCH_TOKENS = 2000  # bounds the arrays, and changes no result
_CACHED_LEMMAS = 500_000


class _Classifier:
    def __init__(self, folder: Path, part: str) -> None:
        (layer,) = layers(folder, part)
        # The bias is a last row of weights, which a last column of ones in the input picks up.
        self._weights = PackedMatrix(np.vstack([layer.weights["W"].T, layer.weights["b"]]))

    def __call__(self, states_and_one: np.ndarray) -> np.ndarray:
        return self._weights.times(states_and_one).argmax(axis=1)


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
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
            self._encoder = Tok2Vec(folder)
            self._parser = ArcEagerParser(folder)
            self._tagger = _Classifier(folder, "tagger")
            self._morphologiser = _Classifier(folder, "morphologizer")
            self._lemmatiser = _Classifier(folder, "lemmatizer")
            # What the classes of those three stand for.
            self._msds = np.array(read_json(folder / "tagger" / "cfg")["labels"], object)
            labels = read_json(folder / "morphologizer" / "cfg")["labels_morph"]
            self._upos_and_features = np.array(list(map(_upos_and_features, labels)), object)
            self._lemma_by_rule = lru_cache(_CACHED_LEMMAS)(EditTrees(folder).lemma)
        except (OSError, ValueError, KeyError) as error:
            raise InputError(f"{folder} cannot be loaded as a spaCy pipeline: {error}") from error

    def annotate(self, sentences: list[Sentence]) -> list[Sentence]:
        bare_rows = [row for sentence in sentences for row in sentence.rows]
        bounds = offsets(np.array([len(sentence.rows) for sentence in sentences], np.int64))
        rows: list[list[str]] = []
        with _without_garbage_collection():
            for first_sentence, end_sentence in row_ranges(bounds, _BATCH_TOKENS):
                start, end = bounds[first_sentence], bounds[end_sentence]
                bounds_in_batch = bounds[first_sentence : end_sentence + 1] - start
                rows += self._annotated_rows(bare_rows[start:end], bounds_in_batch)
        return [
            Sentence(list(sentence.comments), rows[start:end])
            for sentence, (start, end) in zip(sentences, pairwise(bounds.tolist()), strict=True)
        ]

    def parse(self, sentences: list[Sentence]) -> list[Sentence]:
        """The parser reads no tags, so it finds the same trees with any."""
        parsed = self.annotate(sentences)
        for tagged, sentence in zip(sentences, parsed, strict=True):
            for tagged_row, row in zip(tagged.rows, sentence.rows, strict=True):
                row[:HEAD] = tagged_row[:HEAD]
                row[DEPS:] = tagged_row[DEPS:]
        return parsed

    def _annotated_rows(self, bare_rows: list[list[str]], bounds: np.ndarray) -> list[list[str]]:
        """`bounds` has the first row of each sentence, and then the number of rows."""
        ids, forms, spacing = (list(map(itemgetter(at), bare_rows)) for at in (ID, FORM, MISC))
        states = self._token_states(forms, spacing, bounds)
        states_and_one = np.hstack([states, np.ones((len(states), 1), np.float32)])
        msds = self._msds[self._tagger(states_and_one)].tolist()
        upos, features = self._upos_and_features[self._morphologiser(states_and_one)].T.tolist()
        lemmas = map(self._lemma_by_rule, self._lemmatiser(states_and_one).tolist(), forms)
        heads, labels = self._parser(states, bounds)
        columns = ids, forms, lemmas, upos, msds, features, map(_numeral, heads), labels
        return list(map(list, zip(*columns, ["_"] * len(ids), spacing, strict=True)))

    def _token_states(self, forms: list[str], spacing: list[str], bounds: np.ndarray) -> np.ndarray:
        """The encoder reads each token's pieces, and the token gets the mean of their states."""
        # The network also reads whether a space follows a word.
        words = [
            form if misc == GLUED else f"{form} " for form, misc in zip(forms, spacing, strict=True)
        ]
        pieces = [
            [word] if form.isalpha() else _SPACED_PIECES[word]
            for form, word in zip(forms, words, strict=True)
        ]
        piece_counts = np.fromiter(map(len, pieces), np.int64, len(pieces))
        starts = offsets(piece_counts)
        piece_states = self._encoder.encode(list(chain.from_iterable(pieces)), starts[bounds])
        states = summed_rows(piece_states, np.arange(len(piece_states)), starts)
        states /= piece_counts[:, None].astype(np.float32)
        return states


def _spaced_pieces(word: str) -> list[str]:
    """A space at the word's end goes to its last piece."""
    pieces = pieces_of(word.removesuffix(" "))
    if word.endswith(" "):
        pieces[-1] += " "
    return pieces


_SPACED_PIECES = Memo(_spaced_pieces)
_numeral = cache(str)


def _upos_and_features(label: str) -> tuple[str, str]:
    """UD sorts features without regard to case, and spaCy with."""
    features = dict(feature.split("=") for feature in label.split("|"))
    upos = features.pop("POS")
    names = sorted(features, key=str.lower)
    return upos, "|".join(f"{name}={features[name]}" for name in names) or "_"
