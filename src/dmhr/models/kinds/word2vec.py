"""Vectors in word2vec format, for and from other programs. A name with `.bin` is binary."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import KeyedVectors

from dmhr.config.formats import is_member
from dmhr.core.files import StrPath, atomic
from dmhr.core.packages import as_format
from dmhr.core.progress import log
from dmhr.core.streams import members
from dmhr.core.text import UNIVERSAL_POS, lemma_of, normalise
from dmhr.errors import InputError
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model

# kuća_N, kuća_NOUN or kuća#Nc
_TAGGED = re.compile(rf"(.+?)(?:[_|]([A-Z]|{'|'.join(UNIVERSAL_POS)})|#([A-Z][a-z-]*))")


def _is_binary(path: StrPath) -> bool:
    return ".bin" in Path(path).suffixes


def _key(word: str) -> str:
    # The format ends a word at a space. No lemma holds a no-break space, so keys stay distinct.
    return word.replace(" ", "\u00a0")


def export_vectors(model: Model, path: StrPath, counts: list[int]) -> None:
    """The most frequent word comes first, as readers that take only the first rows expect."""
    vectors = KeyedVectors(model.matrix.shape[1])
    vectors.add_vectors(list(map(_key, model.words)), model.matrix)
    vectors.expandos["count"] = np.array(counts, np.int64)
    with atomic(path) as partial:
        vectors.save_word2vec_format(str(partial), binary=_is_binary(path))


def build(definition: dict[str, Any], given: ModelInputs) -> Model:
    """A key with a part of speech is taken whole; a bare `kuća` serves each word that it spells."""
    path, encoding = Path(given.file), definition.get("encoding", "utf-8")
    lemmas, cut = set(map(lemma_of, given.vocabulary.words)), 0
    tagged: dict[str, np.ndarray] = {}
    bare: dict[str, np.ndarray] = {}
    # Such files list frequent words first, so the first of several spellings wins.
    for key, vector in (_binary_rows if _is_binary(path) else _text_rows)(path, encoding):
        if "\ufffd" in key[:-1]:
            raise InputError(f"{path} is not {encoding} text. Set the model's `encoding`")
        if not np.isfinite(vector).all():
            raise InputError(f"{path} holds values that are not finite numbers")
        key = normalise(key).replace("\u00a0", " ")
        if key.endswith("\ufffd"):  # word2vec cuts long keys by bytes, even within a letter
            cut += 1
        elif found := _TAGGED.fullmatch(key):
            tag = found[2] or found[3]
            tagged.setdefault(f"{found[1].lower()}_{UNIVERSAL_POS.get(tag, tag[0])}", vector)
        elif key.lower() in lemmas:
            bare.setdefault(key.lower(), vector)
    vectors = {w: bare[lemma_of(w)] for w in given.vocabulary.words if lemma_of(w) in bare} | tagged
    matched = sum(word in vectors for word in given.vocabulary.words)
    if not matched:
        raise InputError(f"{path} shares no word with the corpus's vocabulary")
    share = 100 * matched / len(given.vocabulary)
    log.warning("%s has %.1f%% of the vocabulary; %d cut keys were skipped", path, share, cut)
    return Model.of(sorted(vectors), np.array([vectors[word] for word in sorted(vectors)]))


def _binary_rows(path: Path, encoding: str) -> Iterator[tuple[str, np.ndarray]]:
    with as_format(str(path), "a whole binary word2vec file"):
        vectors = KeyedVectors.load_word2vec_format(
            str(path.absolute()), binary=True, encoding=encoding, unicode_errors="replace"
        )
    return ((key, vectors[key]) for key in vectors.index_to_key if key)


def _text_rows(path: Path, encoding: str) -> Iterator[tuple[str, np.ndarray]]:
    """gensim would fill a short row, and stop at a count that is too low."""
    for member in members(path, lambda name: is_member(name, None, None) or ".vec" in name):
        count = width = number = 0
        with as_format(member.where, "a whole word2vec file (binary if named .bin)"):
            for line in io.TextIOWrapper(member.stream, encoding, "replace"):  # type: ignore[type-var]
                if not (cells := re.split("[ \t]", line.strip("\ufeff\r\n \t")))[0]:
                    continue
                if not width and len(cells) == 2 and "".join(cells).isdigit():
                    count, width = map(int, cells)
                    continue
                number, width = number + 1, width or len(cells) - 1
                if len(cells) != width + 1 or not width:
                    raise ValueError(f"row {number} has {len(cells) - 1} values, and not {width}")
                yield cells[0], np.array(cells[1:], np.float32)
            if count and count != number:
                raise ValueError(f"its first line says {count:,} rows, and it has {number:,}")
