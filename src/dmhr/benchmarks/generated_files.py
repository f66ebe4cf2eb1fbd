"""A generated corpus on disk, as parsed, plain or vertical text."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import zstandard

from dmhr.benchmarks.generated_text import (
    LEMMA_ENDINGS,
    POS,
    SLOTS,
    Chunk,
    Slot,
    concatenated,
    planted_wordnet,
    random_chunk,
)
from dmhr.core.files import StrPath, atomic, write_text
from dmhr.core.hashing import mix
from dmhr.core.progress import Progress

FILE_TOKENS = 12_000_000
CHUNK_TOKENS = 1_000_000


def write_parsed_corpus(folder: StrPath, tokens: int, seed: int) -> list[Path]:
    """Write `part-NNN.conllu.zst` files and `dictionary.tab`. Returns the corpus's files."""
    return _write(Path(folder), tokens, seed, "conllu", _as_conllu)


def write_raw_corpus(folder: StrPath, tokens: int, seed: int) -> list[Path]:
    """The same text as `part-NNN.txt.zst`: a paragraph a line, a blank line between documents."""
    return _write(Path(folder), tokens, seed, "txt", _as_text)


def write_vertical_corpus(folder: StrPath, tokens: int, seed: int) -> list[Path]:
    """The same text as `part-NNN.vert.zst`, laid out like hrWaC: shuffled paragraphs with URLs."""
    return _write(Path(folder), tokens, seed, "vert", _as_vertical)


def _write(
    folder: Path, tokens: int, seed: int, suffix: str, render: Callable[[Chunk, str], pa.Array]
) -> list[Path]:
    """The corpus ends with the first whole sentence that reaches `tokens`."""
    write_text(folder / "dictionary.tab", planted_wordnet())
    progress = Progress("Generating", "tokens", tokens)
    paths = []
    for part, first in enumerate(range(0, tokens, FILE_TOKENS)):
        paths.append(folder / f"part-{part:03}.{suffix}.zst")
        last = min(first + FILE_TOKENS, tokens)
        with (
            atomic(paths[-1]) as partial,
            zstandard.open(partial, "wb", zstandard.ZstdCompressor(level=1)) as stream,
        ):
            for start in range(first, last, CHUNK_TOKENS):
                size = min(start + CHUNK_TOKENS, last) - int(progress.done)
                if size > 0:
                    chunk = random_chunk(np.random.default_rng([seed, start]), size)
                    text = render(chunk, f"{seed}-{start}-")
                    end = np.frombuffer(text.buffers()[1], np.int32)[len(text)]
                    stream.write(text.buffers()[2][:end])
                    progress.advance(len(text))
    return paths


def _as_conllu(chunk: Chunk, id_prefix: str) -> pa.Array:
    def line_end(s: Slot) -> str:
        end = "\n\n" if s.form == "." else "\n"
        return f"{_lemma(s)}\t{s.tag[0]}\t{s.tag}\t_\t{s.head}\t{s.label}\t_\t_{end}"

    documents = chunk.opens == 3
    headers = [f"# newdoc id = {id_prefix}{n}\n# newpar\n" for n in range(documents.sum())]
    header = chunk.opens + np.where(documents, np.cumsum(documents) - 1, 0)
    return concatenated(
        pa.array(["", "", "# newpar\n", *headers]).take(header),
        _by_slot(chunk, lambda s: f"{s.position}\t"),
        chunk.stem,
        _by_slot(chunk, lambda s: f"{s.form}\t"),
        chunk.stem,
        _by_slot(chunk, line_end),
    )


def _as_text(chunk: Chunk, id_prefix: str) -> pa.Array:
    forms = concatenated(chunk.stem, _by_slot(chunk, lambda s: s.form))
    opening = pa.array(chunk.opens > 0)
    forms = pc.replace_with_mask(forms, opening, pc.utf8_capitalize(forms.filter(opening)))
    next_opens = np.append(chunk.opens[1:], 3)
    before_punctuation = np.roll(np.array([s.tag == "Z" for s in SLOTS])[chunk.slot], -1)
    gaps = pa.array([" ", " ", "\n", "\n\n", ""]).take(np.where(before_punctuation, 4, next_opens))
    return concatenated(forms, gaps)


def _as_vertical(chunk: Chunk, id_prefix: str) -> pa.Array:
    paragraphs = chunk.opens >= 2
    documents = np.cumsum(chunk.opens == 3)[paragraphs]
    headers = [f'<p url="https://example.org/{id_prefix}{n}">\n<s>\n' for n in documents]
    header = np.where(paragraphs, np.cumsum(paragraphs) + 1, chunk.opens)
    endings = pa.array(["", "</s>\n", "</s>\n</p>\n"])
    form = concatenated(chunk.stem, _by_slot(chunk, lambda s: f"{s.form}\t"))
    lines = concatenated(
        pa.array(["", "<s>\n", *headers]).take(header),
        form,
        form,
        chunk.stem,
        _by_slot(chunk, lambda s: f"{_lemma(s)}\t{s.tag}\n"),
        endings.take(np.append(chunk.opens[1:], 2).clip(max=2)),
    )
    return lines.take(np.argsort(mix(np.cumsum(paragraphs).astype(np.uint64)), kind="stable"))


def _by_slot(chunk: Chunk, text: Callable[[Slot], str]) -> pa.Array:
    return pa.array([text(slot) for slot in SLOTS]).take(chunk.slot)


def _lemma(slot: Slot) -> str:
    """A real word's lemma, or the ending of an invented one's."""
    return slot.lemma or LEMMA_ENDINGS[POS.index(slot.tag[0])].as_py()
