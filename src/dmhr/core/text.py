"""One spelling for text that looks the same."""

import re
import unicodedata
from collections.abc import Iterable

# Soft hyphen, zero-width and direction marks, word joiners, variation selectors, the BOM.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069"
    "\ufe00-\ufe0f\ufeff]"
)
# The one-letter digraphs (dž, lj, nj, dz) and typographic ligatures. NFKC on the whole text
# would also turn "m²" into "m2" and "…" into three tokens.
_JOINED_LETTERS = re.compile("[\u01c4-\u01cc\u01f1-\u01f3\ufb00-\ufb06]")
# Within a word, these stand for the plain apostrophe and hyphen: `rek’o`, `HDZ‑a`, `HDZ–a`.
_APOSTROPHE = re.compile(r"[’‘ʼ´](?<=[^\W\d_].)(?=[^\W\d_])")
_HYPHEN = re.compile(r"[\u2010\u2011]|–(?<=[A-ZČĆĐŠŽ]{2}–)(?=j?(?:[aeiu]|[oe]m|[oe]v[a-z]*)\b)")
UNIVERSAL_POS = {
    "NOUN": "N", "PROPN": "N", "VERB": "V", "AUX": "V", "ADJ": "A", "ADV": "R",
    "PRON": "P", "DET": "P", "ADP": "S", "CCONJ": "C", "SCONJ": "C", "NUM": "M",
    "PART": "Q", "INTJ": "I", "PUNCT": "Z", "SYM": "Z", "X": "X",
}  # fmt: skip
# The letters that end a word, as `N` ends `kuća_N`. They are those of MULTEXT-East.
WORD_CLASSES = "NAVRPSCMQIYXZ"
# CoNLL-U's mark for a token that no space follows.
GLUED = "SpaceAfter=No"


def as_written(forms: Iterable[str], glued: Iterable[bool]) -> str:
    pairs = zip(forms, glued, strict=True)
    return "".join(form if is_glued else f"{form} " for form, is_glued in pairs).rstrip()


def normalise(text: str, keep_marks: bool = False) -> str:
    """Compose accents, split digraphs, drop invisible characters, and make words' marks plain."""
    if text.isascii():
        return text
    text = _INVISIBLE.sub("", text)
    text = _JOINED_LETTERS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    text = unicodedata.normalize("NFC", text)
    # Unicode calls the apostrophe ʼ a letter.
    if not keep_marks and (not text.isalpha() or "ʼ" in text):
        text = _HYPHEN.sub("-", _APOSTROPHE.sub("'", text))
    # The Icelandic eth is a common stand-in for đ, and looks the same as a capital.
    return text.replace("\u00d0", "Đ").replace("\u00f0", "đ")


def counted(number: int, noun: str) -> str:
    """`1 line`, or `1,200 lines`."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def make_word(lemma: str, pos: str) -> str:
    """A model's word: the lower-cased lemma with its coarse part of speech, as in `kuća_N`."""
    return f"{' '.join(normalise(lemma).lower().split())}_{pos}"


def lemma_of(word: str) -> str:
    return word[:-2]


def pos_of(word: str) -> str:
    return word[-1]


def is_name(headword: str) -> bool:
    """Only a name's headword has a capital: `Most_N`, `HDZ_N`, `Markov_A`."""
    lemma = lemma_of(headword)
    return lemma != lemma.lower()


def is_reflexive(word: str) -> bool:
    return word.endswith(" se_V")


def plain_verb(word: str) -> str:
    return word.replace(" se_V", "_V")
