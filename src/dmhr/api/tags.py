"""MULTEXT-East tags in words. A tag's first letter is its class, and each later one a feature."""

from typing import NamedTuple

Feature = dict[str, str]  # each letter that may stand in one place of a tag, and its meaning

_GENDER = {"m": "masculine", "f": "feminine", "n": "neuter"}
_NUMBER = {"s": "singular", "p": "plural"}
_CASE = {
    "n": "nominative",
    "g": "genitive",
    "d": "dative",
    "a": "accusative",
    "v": "vocative",
    "l": "locative",
    "i": "instrumental",
}
_ANIMACY = {"y": "animate", "n": "inanimate"}
_PERSON = {"1": "first person", "2": "second person", "3": "third person"}
_DEGREE = {"p": "positive", "c": "comparative", "s": "superlative"}
_DEFINITENESS = {"y": "definite", "n": "indefinite"}
_VERB_FORM = {
    "n": "infinitive",
    "p": "participle",
    "r": "present",
    "f": "future",
    "m": "imperative",
    "a": "aorist",
    "e": "imperfect",
}
_NUMERAL_TYPE = {"c": "cardinal", "o": "ordinal", "m": "multiple", "s": "special"}
_GOVERNED_CASE = {letter: f"with the {case}" for letter, case in _CASE.items()}


class _WordClass(NamedTuple):
    name: str
    kinds: Feature  # by the tag's second letter. A kind's name stands for the class's.
    features: tuple[Feature, ...] = ()


_CLASSES = {
    "N": _WordClass(
        "noun", {"c": "common noun", "p": "proper noun"}, (_GENDER, _NUMBER, _CASE, _ANIMACY)
    ),
    "V": _WordClass(
        "verb",
        {"m": "main verb", "a": "auxiliary verb", "c": "copula verb"},
        (_VERB_FORM, _PERSON, _NUMBER, _GENDER),
    ),
    "A": _WordClass(
        "adjective",
        {"g": "general adjective", "s": "possessive adjective", "p": "participle as adjective"},
        (_DEGREE, _GENDER, _NUMBER, _CASE, _DEFINITENESS, _ANIMACY),
    ),
    "P": _WordClass(
        "pronoun",
        {
            "p": "personal pronoun",
            "d": "demonstrative pronoun",
            "i": "indefinite pronoun",
            "s": "possessive pronoun",
            "q": "interrogative pronoun",
            "r": "relative pronoun",
            "x": "reflexive pronoun",
        },
        (_PERSON, _GENDER, _NUMBER, _CASE, _ANIMACY),
    ),
    "R": _WordClass("adverb", {"g": "general adverb", "r": "participle as adverb"}, (_DEGREE,)),
    "S": _WordClass(
        "preposition", {letter: f"preposition {case}" for letter, case in _GOVERNED_CASE.items()}
    ),
    "C": _WordClass(
        "conjunction", {"c": "coordinating conjunction", "s": "subordinating conjunction"}
    ),
    "M": _WordClass(
        "numeral",
        {"d": "numeral in digits", "r": "Roman numeral", "l": "numeral in letters"},
        (_NUMERAL_TYPE, _GENDER, _NUMBER, _CASE, _ANIMACY),
    ),
    "Q": _WordClass(
        "particle",
        {
            "z": "negative particle",
            "q": "interrogative particle",
            "o": "modal particle",
            "r": "affirmative particle",
        },
    ),
    "I": _WordClass("interjection", {}),
    "Y": _WordClass("abbreviation", {}),
    "X": _WordClass(
        "other token",
        {
            "f": "foreign word",
            "w": "web address",
            "e": "emoticon",
            "h": "hashtag",
            "a": "@-mention",
        },
    ),
    "Z": _WordClass("punctuation", {}),
}
_NOT_MARKED = "-"


def explain_tag(tag: str) -> str:
    """`Ncfsg` is a "common noun, feminine, singular, genitive". An unknown tag gives "".

    The tags of a phrase stand between spaces, and their explanations between plus signs.
    """
    explanations = [_explained(one_tag) for one_tag in tag.split()]
    return " + ".join(explanations) if all(explanations) else ""


def _explained(tag: str) -> str:
    word_class = _CLASSES.get(tag[0])
    if word_class is None:
        return ""
    kind, letters = tag[1:2], tag[2:]
    if len(letters) > len(word_class.features):
        return ""
    meanings = [word_class.name if kind in ("", _NOT_MARKED) else word_class.kinds.get(kind, "")]
    for letter, feature in zip(letters, word_class.features, strict=False):
        if letter != _NOT_MARKED:
            meanings.append(feature.get(letter, ""))
    return ", ".join(meanings) if all(meanings) else ""
