"""Vertical text: a token on each line, with its lemma and tag."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from statistics import mode

from dmhr.core.text import UNIVERSAL_POS
from dmhr.corpus.documents import PASSAGE_CHARACTERS, Paragraph
from dmhr.corpus.drops import Drops
from dmhr.corpus.readers.malformed import Malformed
from dmhr.corpus.readers.tags import TAG, attribute, unescape
from dmhr.errors import InputError

_STRUCTURES = {"s": "s", "sentence": "s", "p": "p", "paragraph": "p"}
_STRUCTURES |= dict.fromkeys(("doc", "text", "speech", "article"), "doc")
_HRWAC_COLUMNS = ["form", "ignore", "lemma", "msd"]
_CROATIAN = re.compile("$|hr|hbs|sh|cro", re.IGNORECASE)
_LEMPOS = re.compile(r".+-[a-z]")
_MSD = re.compile(r"[NVARPSCMQIYXZ][a-z0-9-]*")
_UNIVERSAL_TAGS = UNIVERSAL_POS | {"NOUN": "Nc", "PROPN": "Np", "VERB": "Vm", "AUX": "Va"}


def _layout(rows: list[list[str]]) -> list[str]:
    """The last column that begins like the form has the lemma, and the first of tags the tag."""
    width = mode(map(len, rows)) if rows else len(_HRWAC_COLUMNS)
    rows = [row for row in rows if len(row) == width]

    def columns(fits: Callable[[str, str], object]) -> list[int]:
        shares = {n: sum(bool(fits(row[0], row[n])) for row in rows) for n in range(1, width)}
        return [n for n, share in shares.items() if share > len(rows) / 2]

    lemmas = columns(lambda form, cell: form[:2].lower() == cell[:2].lower())
    tags = columns(lambda _, cell: _MSD.fullmatch(cell)) or columns(lambda _, c: c in UNIVERSAL_POS)
    if lemmas and (tags := [n for n in tags if n not in lemmas]):
        named = {0: "form", lemmas[-1]: "lemma", tags[0]: "msd"}
        return [named.get(n, "ignore") for n in range(width)]
    return _HRWAC_COLUMNS


def read_vertical(
    lines: Iterable[str], name: str, where: str, columns: list[str] | None, drops: Drops
) -> Iterator[Paragraph]:
    """Paragraphs: lines of form, lemma, MSD and a mark for no space; a blank line ends a sentence.

    A paragraph's document is its own URL, else the element around it, else None.
    """
    head = list(islice(lines := iter(lines), 2000))
    rows = [line.rstrip("\n").split("\t") for line in head if "\t" in line]
    layout = columns or _layout(rows)
    width, form = len(layout), layout.index("form")
    tagged = "lemma" in layout and "msd" in layout
    lemma, msd = (layout.index("lemma"), layout.index("msd")) if tagged else (form, form)
    rows = [row for row in rows if len(row) == width]
    # Sketch Engine's lempos has the part of speech after the lemma: knjiga-n.
    lempos = sum(bool(_LEMPOS.fullmatch(row[lemma])) for row in rows) > len(rows) / 2
    lemma_end = -2 if lempos else None
    expected = f"{width} columns ({', '.join(layout)}). Set the source's `columns` or `format`"
    malformed = Malformed(where, expected, drops)
    sentences: list[str] = []
    tokens: list[str] = []
    good = documents = size = 0
    outer: str | None = None
    outer_url = url = ""
    marked = broken = False
    language = outer_language = ""

    def paragraph() -> Paragraph:
        text = unescape("\n\n".join(sentences))
        foreign = not _CROATIAN.match(language or outer_language)
        return Paragraph(url or outer, url or outer_url, text, marked, foreign)

    for number, line in enumerate(chain(head, lines, ["\n"]), 1):
        if line == "<g/>\n":
            if tokens and tokens[-1].endswith("\t"):
                tokens[-1] += "g"
            continue
        fields = line.rstrip("\n").split("\t")
        match = TAG.match(line) if len(fields) == 1 and line[:1] == "<" else None
        if not match and line.strip():
            if len(fields) != width:
                malformed.add(name, number, line)
                broken = True
            elif len(tokens) < 100_000:  # far beyond the sentence limit, which will drop it
                good += 1
                tag = _UNIVERSAL_TAGS.get(fields[msd], fields[msd])
                tags = f"{fields[lemma][:lemma_end]}\t{tag}" if tagged else "_\t_"
                tokens.append(f"{fields[form]}\t{tags}\t")
            continue
        tag = match[1] if match else "/s"
        opens, structure = tag[0] != "/", _STRUCTURES.get(tag.lstrip("/"))
        if not structure:
            continue
        if tokens and not broken:
            sentences.append("\n".join(tokens))
            size += len(sentences[-1])
        tokens, broken = [], False
        if sentences and (structure != "s" or size > PASSAGE_CHARACTERS):
            yield paragraph()
            sentences, size = [], 0
        if structure == "p":
            marked, url, language = opens, attribute(line, "url"), attribute(line, "lang")
        elif structure != "s":
            documents += opens
            outer, outer_url = f"{name}/{documents}" if opens else None, attribute(line, "url")
            outer_language = attribute(line, "lang")
    malformed.check(good)
    if marked or outer:
        raise InputError(f"{where} is cut short: its last paragraph or document is not closed")
    if sentences:
        yield paragraph()
