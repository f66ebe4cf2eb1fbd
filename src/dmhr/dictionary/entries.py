"""Words, parts of speech and synset ids, as lexicographers write them."""

import re
import unicodedata

from dmhr.config.fingerprints import digest
from dmhr.core.spreadsheet import Sheet, filled_cells
from dmhr.core.text import normalise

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
_POS_BY_NAME = {name: pos for pos, names in _POS_NAMES.items() for name in names.split()}
# Dictionaries mark tone and length on vowels and r. The acute of ć is part of the letter.
_ACCENT = re.compile("(?<=[aeiour])[\u0300-\u0302\u0304\u030f\u0311]+")
# A homograph's number, a remark in brackets, or the optional `se` of a verb.
_REMARK = re.compile(r"[¹²³⁴-⁹]|\([^()]*\)")
_ADVERB = re.compile(r"(r|adv|adverb|pril|prilog)\b", re.IGNORECASE)
_SUFFIX = re.compile(r"(.+)_([NAVR?])", re.IGNORECASE)
# A column without a title is of a kind if more than this share of its cells are.
_MOST_CELLS = 0.7

# The first digit of the ids that are made here. Princeton's start with 0 or 1.
READ_SYNSET, NEW_SYNSET = "8", "9"
SYNSET_ID = re.compile(r"\d{8}-[nvasrxu]", re.IGNORECASE)
ILI_ID = re.compile(r"i\d+")
_ID_DIGITS = 7


def pos_named(cell: str) -> str | None:
    """N, A, V or OTHER; UNKNOWN for an empty cell; None for what is not a part of speech."""
    names = cell.lower().replace(".", " ").split()
    return _POS_BY_NAME.get(names[0]) if names else UNKNOWN


def without_suffix(cell: str) -> str:
    """`Kuća_N` is `Kuća`."""
    match = _SUFFIX.fullmatch(cell)
    return match[1] if match else cell


def lemma_in(cell: str) -> str:
    """As the corpus spells it: `Téžak¹ (pren.)` is `težak`."""
    bare = _REMARK.sub("", without_suffix(normalise(cell))).lower()
    plain = _ACCENT.sub("", unicodedata.normalize("NFD", bare))
    return " ".join(unicodedata.normalize("NFC", plain).replace("_", " ").split())


def shared_pos(pos_cell: str, words: list[str]) -> str:
    """The part of speech that a row's cell for it and its words' suffixes (`kuća_N`) agree on."""
    suffixes = [match[2] for word in words if (match := _SUFFIX.fullmatch(word))]
    named = {pos_named(name) or OTHER for name in [pos_cell, *suffixes] if name != UNKNOWN}
    named.discard(UNKNOWN)
    if not named:
        return UNKNOWN
    return named.pop() if len(named) == 1 else OTHER


def wordnet_pos(pos_cell: str, words: list[str]) -> str:
    """The same as a wordnet's letter: n, a, v, r, x for any other, and u for unknown."""
    pos = shared_pos(pos_cell, words)
    if pos == UNKNOWN:
        return "u"
    is_adverb = _ADVERB.match(pos_cell) or any(word.upper().endswith("_R") for word in words)
    return "r" if pos == OTHER and is_adverb else pos.lower()


def synset_id(first_digit: str, letter: str, content: object, taken: dict[str, object]) -> str:
    """An id made from the content, so that it outlasts edits to other synsets.

    `taken` has the content of each id so far, and gets the new one.
    """
    number = int(digest(content), 16)
    while True:
        name = f"{first_digit}{number % 10**_ID_DIGITS:0{_ID_DIGITS}}-{letter}"
        if taken.setdefault(name, content) == content:
            return name
        number += 1


def row_synset_id(
    letter: str, members: list[str], glosses: list[str], taken: dict[str, object]
) -> str:
    """The id of a table's row. Stored decisions name these, so the recipe must never change."""
    return synset_id(READ_SYNSET, letter, (members, glosses), taken)


def plain_id(written: str) -> str:
    """A satellite, as in `01387319-s`, is an adjective."""
    return written.lower().replace("-s", "-a")


def is_princetons(synset: str) -> bool:
    return synset.startswith(("0", "1"))


def is_made_by_reviewers(synset: str) -> bool:
    return synset.startswith(NEW_SYNSET)


def is_named_by_content(synset: str) -> bool:
    return synset.startswith(READ_SYNSET)


def unusable(lemma: str, pos: str) -> str | None:
    """Why no model can have a row for this entry."""
    if pos == OTHER:
        return "other part of speech"
    if re.fullmatch(r"\S+ se", lemma):
        return "reflexive"
    if " " in lemma:
        return "several words"
    return None if lemma else "malformed"


def pos_column(sheet: Sheet) -> int | None:
    """The column with that title or, without a header, the one that holds parts of speech."""
    if sheet.fields:
        return next(iter(sheet.columns("pos")), None)
    for column in range(sheet.width):
        values = sheet.values(column)
        named = [value for value in values if " " not in value and pos_named(value)]
        if len(named) > _MOST_CELLS * len(values):
            return column
    return None


def is_numbering(sheet: Sheet, column: int) -> bool:
    values = [row.cells[column] for row in sheet.rows if len(filled_cells(row)) > 1]
    numbers = [value for value in values if re.fullmatch(r"\d+\.?", value)]
    return len(numbers) > _MOST_CELLS * len(values)
