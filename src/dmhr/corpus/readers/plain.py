"""Plain text, in the layouts in which people keep it."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse, groupby, pairwise
from statistics import median

from dmhr.corpus.documents import PASSAGE_CHARACTERS, Paragraph
from dmhr.corpus.readers.hyphens import joined

_SAMPLE_CHARACTERS = 50_000
_SENTENCE_END = re.compile(r"[.!?…:][\"'»«”“’)]*\s*$")
_LABEL = re.compile(r"^(\S{0,80}\d)\t")  # a line's number or id, before a tab
_LABELLED_SHARE = 0.9
_LONGEST_BLANK = 8  # a longer line is not searched for byte order marks

_NARROWEST_WRAP, _WIDEST_WRAP = 30, 135
# As shares of the width: a line that looks wrapped, and one that has no room for another word.
_LONG_LINE, _FULL_LINE = 0.7, 0.85
_FEWEST_SPACED_PARAGRAPHS = 5
_PARAGRAPH_WORDS = 150  # blocks that are typically longer are documents
_STANZA_LINES, _VERSE_CHARACTERS = 14, 50


def read_text(
    lines: Iterable[str], name: str, layout: str = "auto", lines_per_document: int | None = None
) -> Iterator[Paragraph]:
    lines = (line for line in lines if line)
    sample = _sample(lines)
    lines = chain(sample, lines)
    if labels := _labels(sample):
        lines = (_LABEL.sub("", line) for line in lines)
        if layout == "auto":
            # Bare numbers mark a collection of unrelated sentences, as Leipzig's are.
            layout = "sentences" if all(map(str.isdigit, labels)) else "lines"
    if lines_per_document:
        for number, line in enumerate(filterfalse(_is_blank, lines)):
            yield Paragraph(f"{name}/{number // lines_per_document + 1}", "", line)
    elif layout == "sentences":
        for number, line in enumerate(filterfalse(_is_blank, lines), 1):
            yield Paragraph(f"{name}/{number}", "", line, alone=True)
    else:
        yield from _read_blocks(lines, name, layout, sample)


def _read_blocks(
    lines: Iterable[str], name: str, layout: str, sample: list[str]
) -> Iterator[Paragraph]:
    """The layouts in which a blank line ends a document or a paragraph."""
    width = _wrap_width(sample)
    if layout == "auto" and _is_verse(sample):
        layout, width = "paragraphs", 0
    elif layout == "auto":
        layout = "paragraphs" if width or _has_spaced_paragraphs(sample) else "lines"
    for number, block in enumerate(_blocks(lines), 1):
        document = f"{name}/{number}" if layout == "lines" else f"{name}/1"
        texts = _unwrapped(block, width) if layout == "paragraphs" else block
        for text in texts:
            yield Paragraph(document, "", text)


def _is_blank(line: str) -> bool:
    if line.isspace():
        return True
    return len(line) <= _LONGEST_BLANK and not line.replace("\ufeff", "").strip()


def _blocks(lines: Iterable[str]) -> Iterator[Iterator[str]]:
    return (block for blank, block in groupby(lines, _is_blank) if not blank)


def _sample(lines: Iterator[str]) -> list[str]:
    sample, size = [], 0
    while size < _SAMPLE_CHARACTERS and (line := next(lines, "")):
        sample.append(line)
        size += len(line)
    return sample


def _labels(sample: list[str]) -> list[str]:
    """The labels that start the lines, if nearly all lines have one."""
    filled = list(filterfalse(_is_blank, sample))
    labels = [match[1] for line in filled if (match := _LABEL.match(line))]
    return labels if len(filled) > 1 and len(labels) > _LABELLED_SHARE * len(filled) else []


def _margin(lines: Iterable[str]) -> int:
    """The length that nine lines in ten stay within."""
    lengths = sorted(map(len, lines))
    return lengths[len(lengths) * 9 // 10] if lengths else 0


def _wrap_width(sample: list[str]) -> int:
    """The column at which over a third of the lines were broken in mid-sentence, or else 0."""
    pairs = [pair for block in _blocks(sample) for pair in pairwise(map(str.rstrip, block))]
    width = _margin(line for line, _ in pairs)

    def is_broken(line: str, following: str) -> bool:
        runs_on = following.lstrip()[:1].islower() and not _SENTENCE_END.search(line)
        return len(line) > _LONG_LINE * width and runs_on

    broken = [line for line, following in pairs if is_broken(line, following)]
    is_wrapped = _NARROWEST_WRAP <= width <= _WIDEST_WRAP and 3 * len(broken) > len(pairs)
    return width if is_wrapped else 0


def _has_spaced_paragraphs(sample: list[str]) -> bool:
    """Whether blank lines stand between paragraphs: many short blocks, two in three of one line."""
    blocks = [list(block) for block in _blocks(sample)]
    single_lines = [block for block in blocks if len(block) == 1]
    return (
        len(blocks) >= _FEWEST_SPACED_PARAGRAPHS
        and 3 * len(single_lines) >= 2 * len(blocks)
        and median(len("".join(block).split()) for block in blocks) < _PARAGRAPH_WORDS
    )


def _is_verse(sample: list[str]) -> bool:
    """Whether blank lines stand between stanzas: blocks of short lines, most of which run on."""
    blocks = [list(map(str.strip, block)) for block in _blocks(sample)]
    inner_lines = [line for block in blocks for line in block[:-1]]
    running_on = list(filterfalse(_SENTENCE_END.search, inner_lines))
    return (
        1 < len(blocks) <= len(inner_lines)
        and median(map(len, blocks)) <= _STANZA_LINES
        and median(map(len, inner_lines)) < _VERSE_CHARACTERS
        and 2 * len(running_on) > len(inner_lines)
    )


def unwrap(lines: list[str]) -> Iterator[str]:
    """The paragraphs of lines that were broken at a margin."""
    width = _margin(filter(None, lines))
    for block in _blocks(lines):
        yield from _unwrapped(block, width)


def _unwrapped(block: Iterable[str], width: int) -> Iterator[str]:
    """Join a block's lines. A short line that ends a sentence also ends a paragraph."""
    held: list[str] = []
    size = 0
    for line in map(str.strip, block):
        if held and (mended := joined(held[-1], line)):
            held[-1] = mended
        elif held:
            next_word = line.partition(" ")[0]
            had_room = len(held[-1]) + len(next_word) < _FULL_LINE * width
            if size > PASSAGE_CHARACTERS or (had_room and _SENTENCE_END.search(held[-1])):
                yield "".join(held)
                held, size = [], 0
            else:
                held.append(" ")
        held.append(line)
        size += len(line)
    yield "".join(held)


def read_tokenised(lines: Iterable[str]) -> Iterator[Paragraph]:
    return (Paragraph(None, "", line, marked=False) for line in lines if line.strip())
