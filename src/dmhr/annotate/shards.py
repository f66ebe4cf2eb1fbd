"""Annotate a shard block by block, and keep every block, so that no work is ever repeated."""

import hashlib
import json
import os
import uuid
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.metadata import version
from pathlib import Path

import zstandard

from dmhr.annotate.capitals import in_ordinary_case
from dmhr.annotate.conllu import FORM, ID, LEMMA, MISC, Sentence, format_sentences, parse_sentences
from dmhr.annotate.lemmas.homographs import decide_homographs, may_have_homographs
from dmhr.annotate.setup import Annotator, Setup
from dmhr.config.fingerprints import FileHashes
from dmhr.core.files import StrPath, atomic
from dmhr.core.progress import Progress, log
from dmhr.core.text import GLUED
from dmhr.corpus.blocks import SEARCH_ONLY
from dmhr.errors import InputError

_SEARCH_ONLY_SENTENCES = 1000  # annotated at once
_SENTENCE_END = "\n\n"


def annotator_key(setup: Setup, hashes: FileHashes) -> str:
    """A hash of all that decides a parse, apart from the text."""
    try:
        library_versions = [version(library) for library in setup.libraries]
    except ModuleNotFoundError as error:
        raise InputError(f"{error.name} is not installed: see docs/annotators.md") from error
    parts = [setup.name, setup.options, setup.parse_version, *library_versions]
    parts += map(hashes.of, setup.files)
    hashes.save()  # so that the next shard need not read the files
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


class BlockStore:
    """Annotated blocks without their comments, by a hash of their words and the annotator."""

    def __init__(self, folder: StrPath, key: str) -> None:
        self.folder = Path(folder, key[:16])

    def path(self, words: list[Sentence]) -> Path:
        name = hashlib.sha256(format_sentences(words).encode()).hexdigest()[:32]
        return self.folder / name[:2] / f"{name}.conllu.zst"

    def read(self, path: Path) -> str | None:
        try:
            return zstandard.decompress(path.read_bytes()).decode()
        except FileNotFoundError:
            return None
        except zstandard.ZstdError:
            log.warning("%s is damaged, so its block is parsed again", path)
            return None

    def write(self, path: Path, conllu: str) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Jobs on several machines may finish the same block at once.
        partial = path.with_name(f".{os.getpid()}-{uuid.uuid4().hex}")
        partial.write_bytes(_compressed(conllu))
        partial.replace(path)


def annotate_shard(
    blocks: Iterable[str],
    output: StrPath,
    load: Callable[[], Annotator],
    store: BlockStore,
    tokens: int | None = None,
    reads_spaces: bool = False,
) -> tuple[int, int]:
    """Return how many blocks were parsed, and how many reused.

    `load` is called at most once, and not at all if the store has every block.
    """
    load = cache(load)
    progress = Progress("Annotating", "tokens", tokens)
    parsed = reused = 0
    with atomic(output) as partial, partial.open("wb") as file:
        for block in blocks:
            sentences = parse_sentences(block)
            finished = [""] * len(sentences)
            for places in _stored_together(sentences):
                words = bare_words([sentences[place] for place in places], reads_spaces)
                path = store.path(words)
                if (annotated := store.read(path)) is None:
                    annotated = format_sentences(load().annotate(words))
                    store.write(path, annotated)
                    parsed += 1
                else:
                    reused += 1
                parses = annotated.split(_SENTENCE_END)[:-1]
                for place, bare, parse in zip(places, words, parses, strict=True):
                    finished[place] = _finished(sentences[place], bare, parse)
            file.write(_compressed("".join(finished)))
            progress.advance(sum(len(sentence.rows) for sentence in sentences))
        if not file.tell():
            file.write(_compressed(""))  # zero bytes are not a valid zstd file
    progress.report()
    log.info("%d blocks parsed, %d reused", parsed, reused)
    return parsed, reused


def _stored_together(sentences: list[Sentence]) -> Iterator[list[int]]:
    """The places of the kept sentences, whose parse is stored apart, and then of the others."""
    kept: list[int] = []
    search_only: list[int] = []
    for place, sentence in enumerate(sentences):
        is_marked = any(comment.startswith(SEARCH_ONLY) for comment in sentence.comments)
        (search_only if is_marked else kept).append(place)
    if kept:
        yield kept
    for start in range(0, len(search_only), _SEARCH_ONLY_SENTENCES):
        yield search_only[start : start + _SEARCH_ONLY_SENTENCES]


def bare_words(sentences: list[Sentence], with_spaces: bool) -> list[Sentence]:
    """What the annotator reads, and nothing else that would make a stored block useless."""
    return [Sentence([], _bare_rows(sentence, with_spaces)) for sentence in sentences]


def _bare_rows(sentence: Sentence, with_spaces: bool) -> list[list[str]]:
    rows = sentence.rows if with_spaces else [row[:MISC] + ["_"] for row in sentence.rows]
    written = sentence.column(FORM)
    ordinary = in_ordinary_case(written)
    if ordinary == written:
        return rows
    return [[row[ID], form] + row[LEMMA:] for row, form in zip(rows, ordinary, strict=True)]


def completed(originals: list[Sentence], annotated: list[Sentence]) -> list[Sentence]:
    """Give the annotated sentences the originals' forms, spacing and comments, and `# text`.

    Lemmas that only the tree can tell are decided here, after the cache of parses.
    """
    for original, sentence in zip(originals, annotated, strict=True):
        for row, as_given in zip(sentence.rows, original.rows, strict=True):
            row[FORM], row[MISC] = as_given[FORM], as_given[MISC]
        sentence.comments = original.comments + [_text_comment(original)]
        decide_homographs(sentence)
    return annotated


def _finished(original: Sentence, bare: Sentence, parse: str) -> str:
    """The completed sentence as CoNLL-U. Most need only their comments before the stored text."""
    text = _text_comment(original)
    was_read_as_written = bare.rows is original.rows  # with its capitals and its spaces
    if was_read_as_written and not may_have_homographs(text):
        return "\n".join([*original.comments, text, parse]) + _SENTENCE_END
    return format_sentences(completed([original], parse_sentences(parse)))


def _text_comment(sentence: Sentence) -> str:
    words = [row[FORM] if row[MISC] == GLUED else f"{row[FORM]} " for row in sentence.rows]
    return "# text = " + "".join(words).rstrip()


def _compressed(conllu: str) -> bytes:
    return zstandard.ZstdCompressor(write_checksum=True).compress(conllu.encode())
