"""The formats of web corpora. Their tags are read line by line: they are often not valid XML."""

import html
import json
import re
from collections.abc import Iterable, Iterator

from dmhr.corpus.documents import PASSAGE_CHARACTERS, Paragraph
from dmhr.corpus.drops import Drops
from dmhr.errors import InputError

_TAG = re.compile(r"\s*<([/?!]?[A-Za-z][\w.:-]*)(?=[\s/>])")
_URL = re.compile(r'\surl="([^"]*)"')
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
_INLINE_TAG = re.compile(r"</?(?:p|doc|text|corpus)(?:\s[^<>]*)?>")
_DOCUMENT_TAGS = ("doc", "text")
HRWAC_COLUMNS = ("form", "ignore", "lemma", "msd")


class _Malformed:
    """Counts the lines that are skipped. A file made mostly of them is in another format."""

    def __init__(self, where: str, expected: str, drops: Drops) -> None:
        self.where, self.expected, self.drops = where, expected, drops
        self.count = self.first = 0

    def add(self, name: str, number: int, line: str) -> None:
        self.count += 1
        self.first = self.first or number
        self.drops.skip_line("malformed_line", f"{name}, line {number}: {line[:200]!a}")
        if self.count % 10_000 == 0:
            self.check(number - self.count)

    def check(self, good: int) -> None:
        if self.count > good:
            raise InputError(
                f"{self.where}: most lines, from line {self.first} on, are not {self.expected}"
            )


def _unescape(text: str) -> str:
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text) if "&" in text else text


def _url(tag: str) -> str:
    return _unescape(match[1]) if (match := _URL.search(tag)) else ""


def read_jsonl(lines: Iterable[str], name: str, where: str, drops: Drops) -> Iterator[Paragraph]:
    malformed = _Malformed(where, "JSON objects with a `text`. Check the source's `format`", drops)
    good = 0
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line, strict=False)
            texts = record["text"].split("\n")
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            if not line.endswith("\n") and good:
                raise InputError(f"{where} is cut short in line {number}") from None
            malformed.add(name, number, line)
            continue
        good += 1
        url = str(record.get("url") or "")
        for text in [text for text in texts if text.strip()] or [""]:
            yield Paragraph(f"{name}/{number}", url, text)
    malformed.check(good)


def read_prevertical(lines: Iterable[str], name: str, where: str) -> Iterator[Paragraph]:
    number, url, size = 0, "", 0
    held: list[str] = []
    inside = False
    for line in lines:
        match = _TAG.match(line)
        tag = match[1] if match else ""
        if held and (tag.lstrip("/") in ("p", *_DOCUMENT_TAGS) or size > PASSAGE_CHARACTERS):
            yield Paragraph(f"{name}/{number}", url, _unescape(" ".join(held)))
            held, size = [], 0
        if tag in _DOCUMENT_TAGS:
            number, url, inside = number + 1, _url(line), not line.rstrip().endswith("/>")
        elif tag[1:] in _DOCUMENT_TAGS:
            inside = False
        elif not (tag and line.rstrip().endswith(">") and line.count("<") == 1):
            text = _INLINE_TAG.sub(" ", line) if "<" in line else line
            if text.strip():
                if not number:
                    raise InputError(f"{where}: text before any <doc>. Check the source's `format`")
                held.append(text)
                size += len(text)
    if inside:
        raise InputError(f"{where} is cut short: its last document is not closed")


def read_vertical(
    lines: Iterable[str], name: str, where: str, columns: list[str] | None, drops: Drops
) -> Iterator[Paragraph]:
    """Paragraphs: lines of form, lemma, MSD and a mark for no space; a blank line ends a sentence.

    A paragraph's document is its own URL, else the element around it, else None.
    """
    layout = list(columns or HRWAC_COLUMNS)
    width, form = len(layout), layout.index("form")
    tagged = "lemma" in layout and "msd" in layout
    lemma, msd = (layout.index("lemma"), layout.index("msd")) if tagged else (form, form)
    expected = f"{width} columns ({', '.join(layout)}). Set the source's `columns` or `format`"
    malformed = _Malformed(where, expected, drops)
    sentences: list[str] = []
    tokens: list[str] = []
    good = documents = size = 0
    outer: str | None = None
    outer_url = url = ""
    marked = broken = False

    def paragraph() -> Paragraph:
        text = _unescape("\n\n".join(sentences))
        return Paragraph(url or outer, url or outer_url, text, marked)

    for number, line in enumerate(_ended(lines), 1):
        if line == "<g/>\n":
            if tokens and tokens[-1].endswith("\t"):
                tokens[-1] += "g"
            continue
        fields = line.rstrip("\n").split("\t")
        match = _TAG.match(line) if len(fields) == 1 and line[:1] == "<" else None
        if not match and line.strip():
            if len(fields) != width:
                malformed.add(name, number, line)
                broken = True
            elif len(tokens) < 100_000:  # far beyond the sentence limit, which will drop it
                good += 1
                tags = f"{fields[lemma]}\t{fields[msd]}" if tagged else "_\t_"
                tokens.append(f"{fields[form]}\t{tags}\t")
            continue
        tag = match[1] if match else "/s"
        structure = tag.lstrip("/")
        if structure not in ("s", "p", *_DOCUMENT_TAGS):
            continue
        if tokens and not broken:
            sentences.append("\n".join(tokens))
            size += len(sentences[-1])
        tokens, broken = [], False
        if sentences and (structure != "s" or size > PASSAGE_CHARACTERS):
            yield paragraph()
            sentences, size = [], 0
        if structure == "p":
            marked, url = tag == "p", _url(line)
        elif structure != "s":
            documents += tag == structure
            outer, outer_url = f"{name}/{documents}" if tag == structure else None, _url(line)
    malformed.check(good)
    if marked or outer:
        raise InputError(f"{where} is cut short: its last paragraph or document is not closed")
    if sentences:
        yield paragraph()


def _ended(lines: Iterable[str]) -> Iterator[str]:
    yield from lines
    yield "\n"
