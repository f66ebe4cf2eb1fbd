"""From the lines of the pages to paragraphs, without page furniture and footnotes."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise
from statistics import median

from dmhr.core.packages import MOST_MB
from dmhr.core.streams import Member, whole
from dmhr.corpus.readers.plain import unwrap
from dmhr.corpus.readers.text_blocks import TextBlock, aside
from dmhr.corpus.readers.works.pdf.printed import INITIAL_SIZE, PrintedLine
from dmhr.errors import NotCorpus

_EDGE_LINES = 2  # at the top and at the bottom of a page, where headers and footers stand
_FEWEST_FURNISHED_PAGES = 3
_SAME_SIZE = 0.94  # the least ratio of two sizes of type that pass for one
_WIDE_SPACING = 1.3  # as a multiple of the usual distance between lines
_SHORT_LINE = 0.8  # as a share of the usual line
_OPENING_MARK = re.compile(r"\d+|[*†‡]+")
_NUMBER_AT_AN_END = re.compile(r"^\d{1,5}(?= |$)|(?<= )\d{1,5}$")
_CONTENTS_LINE = re.compile(r"(?:\. ?){5}\s*(?:\d+|[ivxIVX]+)$")
_WORDS_OF_ONE_LETTER = "AIKOSU"


def read_pdf(member: Member, encoding: str) -> Iterator[TextBlock]:
    # Most corpora need no PDF library.
    from dmhr.corpus.readers.works.pdf.pages import pages_of

    pages = _without_furniture(pages_of(whole(member, MOST_MB)))
    if not any(line.text for line in chain.from_iterable(pages)):
        raise NotCorpus(f"{member.where} has no text, as a scan has none: run OCR on it first")
    body: list[PrintedLine] = []
    notes: list[PrintedLine] = []
    for page in pages:
        start = _start_of_notes(page, notes[-1] if notes else None)
        notes = page[start:]
        yield from map(aside, unwrap(_note_texts(notes)))
        for line in page[:start]:
            if _CONTENTS_LINE.search(line.text):
                yield aside(line.text)
            elif line.text:
                body.append(line)
    yield from map(TextBlock, unwrap(_with_blank_lines(_with_initials(body))))


def _without_furniture(pages: list[list[PrintedLine]]) -> list[list[PrintedLine]]:
    """Page numbers, and lines that stand at the edge of many pages, would split sentences."""

    def letters(line: PrintedLine) -> str:
        return re.sub(r"^[ivx]{1,6}$|[\d\W]+", "", line.text)

    pages_with: Counter[str] = Counter()
    for page in pages:
        edges = page[:_EDGE_LINES] + page[-_EDGE_LINES:]
        pages_with.update({letters(line) for line in edges if not line.opening_mark})
    many = max(_FEWEST_FURNISHED_PAGES, len(pages) / 3)
    furniture = {text for text, count in pages_with.items() if count >= many}
    furniture.add("")  # all that is left of a page number
    kept = []
    for page in _without_numbered_heads(pages):
        body = range(_EDGE_LINES, len(page) - _EDGE_LINES)
        kept.append(
            [
                line
                for place, line in enumerate(page)
                if place in body or letters(line) not in furniture
            ]
        )
    return kept


def _without_numbered_heads(pages: list[list[PrintedLine]]) -> list[list[PrintedLine]]:
    """A chapter's running head is on few pages, but it starts or ends with the page's number."""

    def offsets(line: PrintedLine, page_index: int) -> set[int]:
        return {int(number) - page_index for number in _NUMBER_AT_AN_END.findall(line.text)}

    lines_with: Counter[int] = Counter()
    for index, page in enumerate(pages):
        if page:
            lines_with.update(offsets(page[0], index))
    offset, count = max(lines_with.items(), key=lambda item: item[1], default=(0, 0))
    if count < max(_FEWEST_FURNISHED_PAGES, len(pages) / 3):
        return pages
    return [
        page[1:] if page and offset in offsets(page[0], index) else page
        for index, page in enumerate(pages)
    ]


def _is_smaller(line: PrintedLine, other: PrintedLine) -> bool:
    return line.size < _SAME_SIZE * other.size


def _start_of_notes(page: list[PrintedLine], last_note: PrintedLine | None) -> int:
    """The first line that starts with a mark from the text above, with only small type after it.

    `last_note` is the last line of the notes on the page before, which may go on here.
    """
    start = len(page)
    line_with_mark: dict[str, PrintedLine] = {}
    for place, line in enumerate(page):
        typed_mark = _OPENING_MARK.match(line.text)
        marked = line_with_mark.get(line.opening_mark or (typed_mark[0] if typed_mark else ""))
        is_note = marked and (line.opening_mark or _is_smaller(line, marked))
        if is_note and not any(_is_smaller(line, later) for later in page[place:]):
            start = place
            break
        line_with_mark |= dict.fromkeys(line.marks, line)
    if last_note and not last_note.text.endswith("."):
        larger = [place for place in range(start) if _is_smaller(last_note, page[place])]
        start = larger[-1] + 1 if larger else start
    return start


def _note_texts(notes: list[PrintedLine]) -> list[str]:
    """With a blank line before each note."""
    texts = []
    for line in notes:
        texts += ["", line.text] if line.opening_mark else [line.text]
    return texts


def _with_initials(lines: list[PrintedLine]) -> list[PrintedLine]:
    """A dropped capital goes to the line beside it."""
    joined: list[PrintedLine] = []
    for line in lines:
        if joined and _is_initial_of(joined[-1], line):
            line = line._replace(initial=joined.pop().text)
        joined.append(line)
    if not any(line.initial for line in joined):
        return joined
    words = Counter(re.findall(r"\w+", " ".join(line.text for line in joined).lower()))
    return [_with_initial(line, words) if line.initial else line for line in joined]


def _is_initial_of(capital: PrintedLine, line: PrintedLine) -> bool:
    is_large = capital.size > INITIAL_SIZE * line.size
    return len(capital.text) == 1 and is_large and line.baseline >= capital.baseline


def _with_initial(line: PrintedLine, words: Counter[str]) -> PrintedLine:
    """In `U selu` the capital is a word. Only the file's other words can show that."""
    rest = re.split(r"\W", line.text.lower())[0]
    is_a_word = words[rest] > 1 and not words[line.initial.lower() + rest]
    space = " " if line.initial in _WORDS_OF_ONE_LETTER and is_a_word else ""
    return line._replace(text=line.initial + space + line.text)


def _with_blank_lines(lines: list[PrintedLine]) -> list[str]:
    """The texts, with a blank line where the type or the spacing shows that a block ends."""
    if len(lines) < 2:
        return [line.text for line in lines]
    usual_spacing = median(above.baseline - below.baseline for above, below in pairwise(lines))
    usual_length = median(len(line.text) for line in lines)
    texts = [lines[0].text]
    for above, below in pairwise(lines):
        changes_size = _is_smaller(above, below) or _is_smaller(below, above)
        is_set_off = above.baseline - below.baseline > _WIDE_SPACING * usual_spacing > 0
        may_be_last = len(above.text) < _SHORT_LINE * usual_length or above.text[-1] in ".!?"
        ends_block = changes_size or (may_be_last and (is_set_off or above.font != below.font))
        if ends_block and not below.text[0].islower():
            texts.append("")
        texts.append(below.text)
    return texts
