"""Vectors in word2vec format, for and from other programs. A name with `.bin` is binary."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors

from dmhr.config.formats import is_member
from dmhr.config.models import ImportedDefinition
from dmhr.core.files import StrPath, atomic
from dmhr.core.packages import as_format
from dmhr.core.progress import log
from dmhr.core.streams import members
from dmhr.core.text import UNIVERSAL_POS, lemma_of, normalise
from dmhr.errors import InputError
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model

# kuća_N, kuća_NOUN or kuća#Nc
_TAGGED = re.compile(
    rf"(?P<lemma>.+?)(?:[_|](?P<pos>[A-Z]|{'|'.join(UNIVERSAL_POS)})|#(?P<msd>[A-Z][a-z-]*))"
)
_NO_BREAK_SPACE = "\u00a0"
_UNDECODABLE = "\ufffd"  # stands for bytes that are no letter in the file's encoding

KeyedRows = Iterator[tuple[str, np.ndarray]]


@dataclass
class _FileVectors:
    by_word: dict[str, np.ndarray] = field(default_factory=dict)  # keys with a part of speech
    by_lemma: dict[str, np.ndarray] = field(default_factory=dict)  # keys without one
    cut_keys: int = 0


def _is_binary(path: StrPath) -> bool:
    return ".bin" in Path(path).suffixes


def _key(word: str) -> str:
    # The format ends a word at a space. No lemma holds a no-break space, so keys stay distinct.
    return word.replace(" ", _NO_BREAK_SPACE)


def export_vectors(model: Model, path: StrPath, counts: list[int]) -> None:
    """The most frequent word comes first, as readers that take only the first rows expect."""
    vectors = KeyedVectors(model.matrix.shape[1])
    vectors.add_vectors([_key(word) for word in model.words], model.matrix)
    vectors.expandos["count"] = np.array(counts, np.int64)
    with atomic(path) as partial:
        vectors.save_word2vec_format(str(partial), binary=_is_binary(path))


def build(definition: ImportedDefinition, inputs: ModelInputs) -> Model:
    """A key with a part of speech is taken whole; a bare `kuća` serves each word that it spells."""
    path, vocabulary = Path(inputs.file), inputs.vocabulary
    lemmas = {lemma_of(word).lower() for word in vocabulary.words}
    read = _read(path, definition.encoding, lemmas, vocabulary.names)
    vectors = dict(read.by_word)
    for word in vocabulary.words:
        lemma = lemma_of(word).lower()
        if word not in vectors and lemma in read.by_lemma:
            vectors[word] = read.by_lemma[lemma]

    matched = len(vectors.keys() & vocabulary.words)
    if not matched:
        raise InputError(f"{path} shares no word with the corpus's vocabulary")
    share = 100 * matched / len(vocabulary)
    log.warning(
        "%s has %.1f%% of the vocabulary; %d cut keys were skipped", path, share, read.cut_keys
    )
    words = sorted(vectors)
    return Model.of(words, np.array([vectors[word] for word in words]))


def _read(path: Path, encoding: str, lemmas: set[str], names: frozenset[str]) -> _FileVectors:
    """The vectors of all keys with a part of speech, and of the bare keys among `lemmas`.

    Only a key that is among the `names` keeps its capitals.
    """
    read = _FileVectors()
    rows = _binary_rows(path, encoding) if _is_binary(path) else _text_rows(path, encoding)
    # Such files list frequent words first, so the first of several spellings wins.
    for key, vector in rows:
        if _UNDECODABLE in key[:-1]:
            raise InputError(f"{path} is not {encoding} text. Set the model's `encoding`")
        if not np.isfinite(vector).all():
            raise InputError(f"{path} holds values that are not finite numbers")
        key = normalise(key).replace(_NO_BREAK_SPACE, " ")
        if key.endswith(_UNDECODABLE):  # word2vec cuts long keys by bytes, even within a letter
            read.cut_keys += 1
        elif tagged := _TAGGED.fullmatch(key):
            tag = tagged["pos"] or tagged["msd"]
            pos = UNIVERSAL_POS.get(tag, tag[0])
            word = f"{tagged['lemma']}_{pos}"
            if word not in names:
                word = f"{tagged['lemma'].lower()}_{pos}"
            read.by_word.setdefault(word, vector)
        elif key.lower() in lemmas:
            read.by_lemma.setdefault(key.lower(), vector)
    return read


def _binary_rows(path: Path, encoding: str) -> KeyedRows:
    with as_format(str(path), "a whole binary word2vec file"):
        vectors = KeyedVectors.load_word2vec_format(
            str(path.absolute()), binary=True, encoding=encoding, unicode_errors="replace"
        )
    return ((key, vectors[key]) for key in vectors.index_to_key if key)


def _text_rows(path: Path, encoding: str) -> KeyedRows:
    """Not read by gensim, which would fill a short row, and stop at a count that is too low."""
    for member in members(path, lambda name: is_member(name, None, None) or ".vec" in name):
        with as_format(member.where, "a whole word2vec file (binary if named .bin)"):
            lines = io.TextIOWrapper(member.stream, encoding, "replace")  # type: ignore[type-var]
            yield from _parse(lines)


def _parse(lines: Iterable[str]) -> KeyedRows:
    """The first line may give the numbers of rows and of dimensions."""
    stated_rows = dimensions = rows = 0
    for line in lines:
        key, *values = re.split("[ \t]", line.strip("\ufeff\r\n \t"))
        if not key:
            continue
        if not dimensions and len(values) == 1 and (key + values[0]).isdigit():
            stated_rows, dimensions = int(key), int(values[0])
            continue
        rows += 1
        dimensions = dimensions or len(values)
        if len(values) != dimensions or not dimensions:
            raise ValueError(f"row {rows} has {len(values)} values, and not {dimensions}")
        yield key, np.array(values, np.float32)
    if stated_rows and stated_rows != rows:
        raise ValueError(f"its first line says {stated_rows:,} rows, and it has {rows:,}")
