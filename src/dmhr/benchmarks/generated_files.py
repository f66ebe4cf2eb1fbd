"""A generated corpus on disk, as parsed, plain or vertical text."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import zstandard

from dmhr.benchmarks.generated_text import (
    DOCUMENT,
    LEMMA_ENDINGS,
    PARAGRAPH,
    POS,
    SENTENCE,
    SLOTS,
    GeneratedText,
    Slot,
    concatenated,
    planted_wordnet,
    random_text,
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
    folder: Path,
    tokens: int,
    seed: int,
    suffix: str,
    render: Callable[[GeneratedText, str], pa.Array],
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
                    chunk = random_text(np.random.default_rng([seed, start]), size)
                    text = render(chunk, f"{seed}-{start}-")
                    stream.write(_joined_bytes(text))
                    progress.advance(len(text))
    return paths


def _as_conllu(chunk: GeneratedText, id_prefix: str) -> pa.Array:
    def line_end(slot: Slot) -> str:
        end = "\n\n" if slot.form == "." else "\n"
        return f"{_lemma(slot)}\t{slot.tag[0]}\t{slot.tag}\t_\t{slot.head}\t{slot.label}\t_\t_{end}"

    opens_document = chunk.opens == DOCUMENT
    numbers = range(np.count_nonzero(opens_document))
    # A header for each smaller unit, and then one for each document.
    headers = ["", "", "# newpar\n"]
    headers += [f"# newdoc id = {id_prefix}{number}\n# newpar\n" for number in numbers]
    header = np.where(opens_document, DOCUMENT + np.cumsum(opens_document) - 1, chunk.opens)
    return concatenated(
        pa.array(headers).take(header),
        _by_slot(chunk, lambda slot: f"{slot.position}\t"),
        chunk.stem,
        _by_slot(chunk, lambda slot: f"{slot.form}\t"),
        chunk.stem,
        _by_slot(chunk, line_end),
    )


def _as_text(chunk: GeneratedText, id_prefix: str) -> pa.Array:
    forms = concatenated(chunk.stem, _by_slot(chunk, lambda slot: slot.form))
    opening = pa.array(chunk.opens >= SENTENCE)
    forms = pc.replace_with_mask(forms, opening, pc.utf8_capitalize(forms.filter(opening)))
    gaps = pa.array([" ", " ", "\n", "\n\n"]).take(_closes(chunk))
    is_punctuation = np.array([slot.tag == "Z" for slot in SLOTS])[chunk.slot]
    return concatenated(forms, pc.if_else(np.roll(is_punctuation, -1), "", gaps))


def _as_vertical(chunk: GeneratedText, id_prefix: str) -> pa.Array:
    opens_paragraph = chunk.opens >= PARAGRAPH
    paragraph = np.cumsum(opens_paragraph)  # of each token, from 1
    documents = np.cumsum(chunk.opens == DOCUMENT)[opens_paragraph]
    # A header for each smaller unit, and then one for each paragraph.
    headers = ["", "<s>\n"]
    headers += [f'<p url="https://example.org/{id_prefix}{number}">\n<s>\n' for number in documents]
    header = np.where(opens_paragraph, PARAGRAPH + paragraph - 1, chunk.opens)
    endings = pa.array(["", "</s>\n", "</s>\n</p>\n", "</s>\n</p>\n"])
    form = concatenated(chunk.stem, _by_slot(chunk, lambda slot: f"{slot.form}\t"))
    lines = concatenated(
        pa.array(headers).take(header),
        form,
        form,
        chunk.stem,
        _by_slot(chunk, lambda slot: f"{_lemma(slot)}\t{slot.tag}\n"),
        endings.take(_closes(chunk)),
    )
    paragraphs_shuffled = np.argsort(mix(paragraph.astype(np.uint64)), kind="stable")
    return lines.take(paragraphs_shuffled)


def _closes(chunk: GeneratedText) -> np.ndarray:
    """The largest unit that each token ends."""
    return np.append(chunk.opens[1:], DOCUMENT)


def _joined_bytes(strings: pa.Array) -> pa.Buffer:
    """Arrow already holds them one after another, so nothing is copied."""
    _, offsets, data = strings.buffers()
    return data[: np.frombuffer(offsets, np.int32)[len(strings)]]


def _by_slot(chunk: GeneratedText, text: Callable[[Slot], str]) -> pa.Array:
    return pa.array([text(slot) for slot in SLOTS]).take(chunk.slot)


def _lemma(slot: Slot) -> str:
    """A real word's lemma, or the ending of an invented one's."""
    return slot.lemma or LEMMA_ENDINGS[POS.index(slot.tag[0])].as_py()
