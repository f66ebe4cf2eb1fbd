"""Vectors in word2vec format, for and from other programs. A name with `.bin` is binary."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import KeyedVectors

from dmhr.core.files import StrPath, atomic
from dmhr.core.text import lemma_of, normalise
from dmhr.errors import InputError
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model


def _is_binary(path: StrPath) -> bool:
    return ".bin" in Path(path).suffixes


def _key(word: str) -> str:
    # The format ends a word at a space. No lemma holds a no-break space, so keys stay distinct.
    return word.replace(" ", "\u00a0")


def export_vectors(model: Model, path: StrPath) -> None:
    vectors = KeyedVectors(model.matrix.shape[1])
    vectors.add_vectors(list(map(_key, model.words)), model.matrix)
    vectors.allocate_vecattrs(["count"], [np.int64])
    with atomic(path) as partial:
        vectors.save_word2vec_format(str(partial), binary=_is_binary(path))


def build(definition: dict[str, Any], given: ModelInputs) -> Model:
    """Keys such as `kuća_N` are taken whole; a bare `kuća` serves each word that it spells."""
    path, encoding = Path(given.file), definition.get("encoding", "utf-8")
    try:
        vectors = KeyedVectors.load_word2vec_format(
            str(path.absolute()), binary=_is_binary(path), encoding=encoding
        )
    except (ValueError, EOFError) as error:
        raise InputError(
            f"{path} is not a whole word2vec file in {encoding} (binary if named .bin): {error}"
        ) from error
    if not np.isfinite(vectors.vectors).all():
        raise InputError(f"{path} holds values that are not finite numbers")
    tagged: dict[str, int] = {}
    bare: dict[str, int] = {}
    # Such files list frequent words first, so the first of several spellings wins.
    for row, key in enumerate(vectors.index_to_key):
        key = normalise(key or "").replace("\u00a0", " ")
        if re.fullmatch(r".+_[A-Z]", key):
            tagged.setdefault(key[:-2].lower() + key[-2:], row)
        else:
            bare.setdefault(key.lower(), row)
    found = {w: bare[lemma_of(w)] for w in given.vocabulary.words if lemma_of(w) in bare} | tagged
    if not found:
        raise InputError(f"{path} shares no word with the corpus's vocabulary")
    words = sorted(found)
    return Model.of(words, vectors.vectors[[found[word] for word in words]])
