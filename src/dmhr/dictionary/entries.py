"""Words and parts of speech as lexicographers write them."""

import re
import unicodedata

from dmhr.config.fingerprints import digest
from dmhr.core.spreadsheet import Sheet

UNKNOWN = "?"
OTHER = "X"
POS_TITLES = "u?pos(tag)?|partofspeech|(word)?class|category|vrsta(rijeci)?|kategorija"
_POS_NAMES = {
    "N": "n noun nouns propn i im imenica imenice m ž sr",
    "A": "a s adj adjective adjectives p prid pridj pridjev pridjevi",
    "V": "v verb verbs g gl glag glagol glagoli svrš nesvrš dv",
    OTHER: "r adv adverb pril prilog pron pronoun zam zamjenica num numeral br broj adp prep "
    "preposition prij prijedlog conj cconj sconj conjunction vezn veznik part particle čest "
    "čestica intj interjection uzv uzvik usklik",
}
_POS = {name: pos for pos, names in _POS_NAMES.items() for name in names.split()}
# Dictionaries mark tone and length on vowels and r. The acute of ć is part of the letter.
_ACCENT = re.compile("(?<=[aeiour])[\u0300-\u0302\u0304\u030f\u0311]+")
# A homograph's number, a remark in brackets, or the optional `se` of a verb.
_REMARK = re.compile(r"[¹²³⁴-⁹]|\([^()]*\)")
_ADVERB = re.compile(r"(r|adv|adverb|pril|prilog)\b", re.IGNORECASE)
_SUFFIX = re.compile(r"(.+)_([NAVR?])", re.IGNORECASE)


def pos_named(cell: str) -> str | None:
    """N, A, V or OTHER; UNKNOWN for an empty cell; None for what is not a part of speech."""
    names = cell.lower().replace(".", " ").split()
    return _POS.get(names[0]) if names else UNKNOWN


def as_written(cell: str) -> str:
    """Without a suffix for the part of speech."""
    return match[1] if (match := _SUFFIX.fullmatch(cell)) else cell


def lemma_in(cell: str) -> str:
    bare = _REMARK.sub("", as_written(cell)).lower()
    plain = _ACCENT.sub("", unicodedata.normalize("NFD", bare))
    return " ".join(unicodedata.normalize("NFC", plain).replace("_", " ").split())


def shared_pos(column: str, cells: list[str]) -> str:
    """The part of speech that a row's column and its words' suffixes (`kuća_N`) agree on."""
    names = [column, *(match[2] for cell in cells if (match := _SUFFIX.fullmatch(cell)))]
    found = {pos_named(name) or OTHER for name in names if name != UNKNOWN} - {UNKNOWN}
    return OTHER if len(found) > 1 else next(iter(found), UNKNOWN)


def wordnet_pos(column: str, cells: list[str]) -> str:
    """The same as a wordnet's letter: n, a, v, r, x for any other, and u for unknown."""
    pos = shared_pos(column, cells)
    adverb = _ADVERB.match(column) or any(cell.upper().endswith("_R") for cell in cells)
    return "u" if pos == UNKNOWN else "r" if pos == OTHER and adverb else pos.lower()


def synset_id(first_digit: str, letter: str, content: object, taken: dict[str, object]) -> str:
    """From its content, so that it outlasts edits elsewhere. Princeton's start with 0 or 1."""
    number = int(digest(content), 16)
    while (
        taken.setdefault(name := f"{first_digit}{number % 10**7:07}-{letter}", content) != content
    ):
        number += 1
    return name


def unusable(lemma: str, pos: str) -> str | None:
    """Why no model can have a row for this entry."""
    if pos == OTHER:
        return "other part of speech"
    if re.fullmatch(r"\S+ se", lemma):
        return "reflexive"
    return "several words" if " " in lemma else None if lemma else "malformed"


def pos_column(sheet: Sheet) -> int | None:
    """The column with that title or, without a header, the one that holds parts of speech."""
    if sheet.fields:
        return next(iter(sheet.columns("pos")), None)
    for column in range(sheet.width):
        values = sheet.values(column)
        named = sum(" " not in value and pos_named(value) is not None for value in values)
        if named > 0.7 * len(values):
            return column
    return None


def is_numbering(sheet: Sheet, column: int) -> bool:
    values = [row.cells[column] for row in sheet.rows if sum(map(bool, row.cells)) > 1]
    numbers = sum(bool(re.fullmatch(r"\d+\.?", value)) for value in values)
    return numbers > 0.7 * len(values)
