"""Plain text, in the layouts in which people keep it."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse, groupby, pairwise
from statistics import median

from dmhr.corpus.documents import PASSAGE_CHARACTERS, Paragraph
from dmhr.corpus.readers.hyphens import joined

_SAMPLE_CHARACTERS = 50_000
_SENTENCE_END = re.compile(r"[.!?…:][\"'»«”“’)]*\s*$")
_WIDEST_WRAP = 135
_LABEL = re.compile(r"^(\S{0,80}\d)\t")


def read_text(
    lines: Iterable[str], name: str, layout: str = "auto", lines_per_document: int | None = None
) -> Iterator[Paragraph]:
    lines = (line for line in lines if line)
    sample = _sample(lines)
    lines = chain(sample, lines)
    labels = [_LABEL.match(line) for line in sample if not _is_blank(line)]
    if len(labels) > 1 and sum(map(bool, labels)) > 0.9 * len(labels):
        # Bare numbers mark a collection of unrelated sentences, as Leipzig's are.
        if layout == "auto":
            layout = "sentences" if all(m[1].isdigit() for m in labels if m) else "lines"
        lines = (_LABEL.sub("", line) for line in lines)
    if layout == "sentences" and not lines_per_document:
        for number, line in enumerate(filterfalse(_is_blank, lines), 1):
            yield Paragraph(f"{name}/{number}", "", line, alone=True)
        return
    if lines_per_document:
        filled = (line for line in lines if not _is_blank(line))
        for number, line in enumerate(filled):
            yield Paragraph(f"{name}/{number // lines_per_document + 1}", "", line)
        return
    width = _wrap_width(sample)
    if layout == "auto" and _is_verse(sample):
        layout, width = "paragraphs", 0
    elif layout == "auto":
        layout = "paragraphs" if width or _has_spaced_paragraphs(sample) else "lines"
    if layout == "lines":
        for number, block in enumerate(_blocks(lines), 1):
            yield from (Paragraph(f"{name}/{number}", "", line) for line in block)
    else:
        for block in _blocks(lines):
            texts = block if layout == "document" else _unwrapped(block, width)
            yield from (Paragraph(f"{name}/1", "", text) for text in texts)


def _is_blank(line: str) -> bool:
    return line.isspace() or (len(line) < 9 and not line.replace("\ufeff", "").strip())


def _blocks(lines: Iterable[str]) -> Iterator[Iterator[str]]:
    return (block for blank, block in groupby(lines, _is_blank) if not blank)


def _sample(lines: Iterator[str]) -> list[str]:
    sample, size = [], 0
    while size < _SAMPLE_CHARACTERS and (line := next(lines, "")):
        sample.append(line)
        size += len(line)
    return sample


def _wrap_width(sample: list[str]) -> int:
    """The column at which lines were broken in mid-sentence; 0 if they were not."""
    pairs = [pair for block in _blocks(sample) for pair in pairwise(map(str.rstrip, block))]
    lengths = sorted(len(line) for line, _ in pairs)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    broken = sum(
        len(line) > 0.7 * width and after.lstrip()[:1].islower() and not _SENTENCE_END.search(line)
        for line, after in pairs
    )
    return width if 30 <= width <= _WIDEST_WRAP and 3 * broken > len(pairs) else 0


def _has_spaced_paragraphs(sample: list[str]) -> bool:
    """Whether blank lines stand between paragraphs: blocks are many, short, and single lines."""
    blocks = [list(block) for block in _blocks(sample)]
    return (
        len(blocks) >= 5
        and 3 * sum(len(block) == 1 for block in blocks) >= 2 * len(blocks)
        and median(len("".join(block).split()) for block in blocks) < 150
    )


def _is_verse(sample: list[str]) -> bool:
    """Whether blank lines stand between stanzas: blocks of short lines that run on."""
    blocks = [list(map(str.strip, block)) for block in _blocks(sample)]
    inner = [line for block in blocks for line in block[:-1]]
    return (
        1 < len(blocks) <= len(inner)
        and median(map(len, blocks)) <= 14
        and median(map(len, inner)) < 50
        and 2 * sum(not _SENTENCE_END.search(line) for line in inner) > len(inner)
    )


def unwrap(lines: list[str]) -> Iterator[str]:
    """The paragraphs of lines that were broken at a margin."""
    lengths = sorted(map(len, lines))
    for block in _blocks(lines):
        yield from _unwrapped(block, lengths[len(lengths) * 9 // 10])


def _unwrapped(block: Iterable[str], width: int) -> Iterator[str]:
    """Join a block's lines. A short line that ends a sentence also ends a paragraph."""
    held: list[str] = []
    size = 0
    for line in map(str.strip, block):
        if held and (mended := joined(held[-1], line)):
            held[-1] = mended
        elif held:
            # The line was not full if the next word would have fitted on it.
            room = len(held[-1]) + len(line.partition(" ")[0]) < 0.85 * width
            if size > PASSAGE_CHARACTERS or (room and _SENTENCE_END.search(held[-1])):
                yield "".join(held)
                held, size = [], 0
            else:
                held.append(" ")
        held.append(line)
        size += len(line)
    yield "".join(held)


def read_tokenised(lines: Iterable[str]) -> Iterator[Paragraph]:
    return (Paragraph(None, "", line, False) for line in lines if line.strip())
