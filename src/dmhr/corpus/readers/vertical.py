"""Vertical text: a token on each line, with its lemma and tag."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import mode

from dmhr.config.sources import ReadOptions
from dmhr.core.text import UNIVERSAL_POS
from dmhr.corpus.documents import PASSAGE_CHARACTERS, Paragraph
from dmhr.corpus.drops import Drops
from dmhr.corpus.readers.malformed import Malformed
from dmhr.corpus.readers.tags import TAG, attribute, fields_in, unescape
from dmhr.errors import InputError

_UNITS = {
    "s": "sentence",
    "sentence": "sentence",
    "p": "paragraph",
    "paragraph": "paragraph",
    "doc": "document",
    "text": "document",
    "speech": "document",
    "article": "document",
}
_HRWAC_COLUMNS = ["form", "ignore", "lemma", "msd"]
_SAMPLE_LINES = 2000
_MOST_TOKENS = 100_000  # held of a sentence; far beyond the sentence limit, which will drop it
_CROATIAN_OR_UNNAMED = re.compile("$|hr|hbs|sh|cro", re.IGNORECASE)
# Sketch Engine's lempos has the part of speech after the lemma: knjiga-n.
_LEMPOS = re.compile(r".+-[a-z]")
_MSD = re.compile(r"[NVARPSCMQIYXZ][a-z0-9-]*")
_UNIVERSAL_TAGS = UNIVERSAL_POS | {"NOUN": "Nc", "PROPN": "Np", "VERB": "Vm", "AUX": "Va"}


def read_vertical(
    lines: Iterable[str], name: str, where: str, reading: ReadOptions, drops: Drops
) -> Iterator[Paragraph]:
    """Paragraphs: lines of form, lemma, MSD and a mark for no space; a blank line ends a sentence.

    A paragraph's document is its own URL, else the element around it, else None.
    """
    lines = iter(lines)
    head = list(islice(lines, _SAMPLE_LINES))
    sample = [line.rstrip("\n").split("\t") for line in head if "\t" in line]
    columns = reading.columns or _recognise_columns(sample)
    width, as_token = len(columns), _token_writer(columns, sample)
    expected = f"{width} columns ({', '.join(columns)}). Set the source's `columns` or `format`"
    malformed = Malformed(where, expected, drops)
    structure = _Structure(name, reading.fields or ())
    tokens: list[str] = []
    good_lines = 0
    has_malformed_line = False  # such a sentence is left out
    for number, line in enumerate(chain(head, lines, ["\n"]), 1):
        if line == "<g/>\n":
            if tokens and tokens[-1].endswith("\t"):
                tokens[-1] += "g"
            continue
        cells = line.rstrip("\n").split("\t")
        match = TAG.match(line) if len(cells) == 1 and line[:1] == "<" else None
        if not match and line.strip():
            if len(cells) != width:
                malformed.add(name, number, line)
                has_malformed_line = True
            elif len(tokens) < _MOST_TOKENS:
                good_lines += 1
                tokens.append(as_token(cells))
            continue
        tag = match[1] if match else "/s"  # a blank line ends a sentence too
        unit = _UNITS.get(tag.lstrip("/"))
        if not unit:
            continue
        if tokens and not has_malformed_line:
            structure.add_sentence("\n".join(tokens))
        tokens, has_malformed_line = [], False
        if unit != "sentence" or structure.size > PASSAGE_CHARACTERS:
            yield from structure.take_paragraph()
            structure.follow(unit, line, opens=not tag.startswith("/"))
    malformed.check(good_lines)
    if structure.in_paragraph or structure.document:
        raise InputError(f"{where} is cut short: its last paragraph or document is not closed")
    yield from structure.take_paragraph()


class _Structure:
    """The document and the paragraph that are open, and the sentences read in them."""

    def __init__(self, name: str, field_names: Sequence[str]) -> None:
        self.document: str | None = None
        self.in_paragraph = False
        self.size = 0
        self._name = name
        self._documents = 0
        self._sentences: list[str] = []
        self._field_names = field_names
        self._document_tag = self._paragraph_tag = ""

    def add_sentence(self, sentence: str) -> None:
        self._sentences.append(sentence)
        self.size += len(sentence)

    def follow(self, unit: str, tag: str, opens: bool) -> None:
        """A closing tag has no attributes, so it clears those of the opening one."""
        if unit == "paragraph":
            self.in_paragraph = opens
            self._paragraph_tag = tag
        elif unit == "document":
            self._document_tag = tag
            self.document = None
            if opens:
                self._documents += 1
                self.document = f"{self._name}/{self._documents}"

    def take_paragraph(self) -> Iterator[Paragraph]:
        """The sentences so far, if there are any."""
        if not self._sentences:
            return
        paragraph_url = attribute(self._paragraph_tag, "url")
        language = attribute(self._paragraph_tag, "lang") or attribute(self._document_tag, "lang")
        yield Paragraph(
            document=paragraph_url or self.document,
            url=paragraph_url or attribute(self._document_tag, "url"),
            text=unescape("\n\n".join(self._sentences)),
            marked=self.in_paragraph,
            foreign=not _CROATIAN_OR_UNNAMED.match(language),
            fields=fields_in(self._document_tag + self._paragraph_tag, self._field_names),
        )
        self._sentences, self.size = [], 0


def _recognise_columns(rows: list[list[str]]) -> list[str]:
    """The last column that begins like the form has the lemma, and the first of tags the tag."""
    if not rows:
        return _HRWAC_COLUMNS
    width = mode(map(len, rows))
    rows = [row for row in rows if len(row) == width]

    def columns_where(fits: Callable[[str, str], object]) -> list[int]:
        """Those in which most cells fit their row's form."""
        return [
            column
            for column in range(1, width)
            if _mostly([fits(row[0], row[column]) for row in rows])
        ]

    lemma_columns = columns_where(lambda form, cell: form[:2].lower() == cell[:2].lower())
    tag_columns = columns_where(lambda form, cell: _MSD.fullmatch(cell))
    tag_columns = tag_columns or columns_where(lambda form, cell: cell in UNIVERSAL_POS)
    tag_columns = [column for column in tag_columns if column not in lemma_columns]
    if not lemma_columns or not tag_columns:
        return _HRWAC_COLUMNS
    names = {0: "form", lemma_columns[-1]: "lemma", tag_columns[0]: "msd"}
    return [names.get(column, "ignore") for column in range(width)]


def _token_writer(columns: Sequence[str], sample: list[list[str]]) -> Callable[[list[str]], str]:
    """A function from a line's cells to its form, lemma and MSD, each followed by a tab."""
    form = columns.index("form")
    if "lemma" not in columns or "msd" not in columns:
        return lambda cells: f"{cells[form]}\t_\t_\t"
    lemma, msd = columns.index("lemma"), columns.index("msd")
    is_lempos = _mostly(
        [_LEMPOS.fullmatch(row[lemma]) for row in sample if len(row) == len(columns)]
    )
    lemma_end = -len("-n") if is_lempos else None

    def as_token(cells: list[str]) -> str:
        tag = _UNIVERSAL_TAGS.get(cells[msd], cells[msd])
        return f"{cells[form]}\t{cells[lemma][:lemma_end]}\t{tag}\t"

    return as_token


def _mostly(outcomes: Sequence[object]) -> bool:
    return sum(map(bool, outcomes)) > len(outcomes) / 2
